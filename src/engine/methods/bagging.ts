import { countClasses } from '../data/dataset';
import { Random } from '../data/random';
import { balanceOf, type Resample } from '../data/resample';
import { defineTask, ranges, type Range, type Runner } from '../data/task';
import { withCommas } from '../data/text';
import type { Training } from '../data/training';
import { allButOnePart, bagOf, bootstrapCounts, type Bag } from '../learners/trees/bag';
import { binnedTraining, type Binned } from '../learners/trees/binned';
import { rowOf, rowsOf } from '../learners/trees/entries';
import { growOnResample } from '../learners/trees/grow-on-resample';
import { Grower } from '../learners/trees/grower';
import type { Growth } from '../learners/trees/growth';
import { classTally } from '../learners/trees/class-tally';
import { addLeafValues } from '../learners/trees/router';
import { averageOfTrees } from '../learners/trees/tree-model';
import { samplerNamed } from '../sampling/registry';
import type { Sampler } from '../sampling/sampler';
import type { Fit } from './method';

/** With fewer members, out-of-bag scores are too coarse to stand for the whole ensemble's. */
const MIN_MEMBERS_FOR_OUT_OF_BAG = 25;
/** Without a bootstrap, each member leaves out one row in this many, so that there are still out-of-bag scores. */
const PARTS = 5;
/** From this many rows, scoring those left out of a capped bag takes longer than growing its tree. */
const MANY_ROWS = 100_000;

/** An ensemble as sampler × tree × count. */
interface Bagging {
  /** Names the members' random streams. */
  readonly id: string;
  readonly members: number;
  readonly growth: Growth;
  readonly bootstrap: boolean;
  /** Balances each member's bag. */
  readonly balancing?: { readonly sampler: Sampler; readonly options: unknown };
  /** Past this many negatives every bag is a bootstrap of so many, or of as many as the positives if that is more. */
  readonly maxNegatives?: number;
}

/** What a worker needs to grow any member. */
interface Work extends Pick<Bagging, 'id' | 'growth' | 'bootstrap'> {
  readonly training: Training;
  readonly table: Binned;
  readonly negativeShare: number;
  readonly sampling?: { readonly id: string; readonly plan: unknown };
}

export async function fitBagging(training: Training, bagging: Bagging, run: Runner): Promise<Fit> {
  const { id, members, growth, balancing, maxNegatives = Infinity } = bagging;
  const [table, planned] = await Promise.all([
    binnedTraining(training, run),
    balancing?.sampler.plan(training, balancing.options, run),
  ]);
  const { positives, negatives } = countClasses(training.data.labels, training.rows);
  const undersamples = balancing?.sampler.direction === 'under';
  const negativesDrawn = Math.min(negatives, undersamples ? positives : Math.max(positives, maxNegatives));
  const sampling = balancing && { id: balancing.sampler.id, plan: planned?.plan };
  const bootstrap = bagging.bootstrap || negativesDrawn < negatives;
  const work: Work = { id, growth, bootstrap, training, table, sampling, negativeShare: negativesDrawn / negatives };

  const membersPerTask = table.codes.length < 100_000 ? 25 : 10;
  const parts = await Promise.all(ranges(members, membersPerTask).map((range) => run(growMembers, { work, range })));
  const heldOut = meanOutOfBag(training.rows, parts);
  const capped = `Each member drew ${withCommas(negativesDrawn)} of the common rows, not all (option maxRows).`;
  return {
    model: averageOfTrees(
      table.bins,
      parts.map(({ grove }) => grove),
    ),
    heldOut: members >= MIN_MEMBERS_FOR_OUT_OF_BAG ? () => Promise.resolve(heldOut) : undefined,
    balance: parts[0].balance,
    example: balancing && (() => run(drawFirstMember, work)),
    notes: [...(planned?.notes ?? []), ...(!undersamples && negativesDrawn < negatives ? [capped] : [])],
  };
}

const growMembers = defineTask('grow members', ({ work, range }: { work: Work; range: Range }) => {
  const { training, table } = work;
  const { labels } = training.data;
  const grower = new Grower(work.growth, classTally, table.bins);
  const totals = new Float64Array(labels.length);
  const votes = new Uint8Array(labels.length);
  let balance;
  for (let member = range.start; member < range.end; member++) {
    const { inBag, outOfBag, balanced, random } = drawMember(work, member);
    const root = balanced ? growOnResample(grower, table, labels, balanced, random) : grower.grow(table, inBag, random);
    addLeafValues(grower.grove, root, table, outOfBag, totals);
    countVotes(outOfBag, votes);
    balance ??= balanced && balanceOf(labels, balanced);
  }
  return { grove: grower.grove.build(), totals, votes, balance };
});

const drawFirstMember = defineTask('draw first member', (work: Work): Resample => {
  const { inBag, balanced } = drawMember(work, 0);
  return balanced ?? { rows: rowsOf(inBag) };
});

function drawMember(work: Work, member: number): Bag & { balanced?: Resample; random: Random } {
  const { id, training, sampling } = work;
  const random = new Random(training.seed, id, member);
  const timesDrawn = work.bootstrap
    ? bootstrapCounts(training.units, work.negativeShare, random)
    : allButOnePart(
        training.units,
        member % PARTS,
        PARTS,
        new Random(training.seed, id, 'parts', Math.floor(member / PARTS)),
      );
  const bag = bagOf(training, timesDrawn, { member, of: turnsOf(work) });
  if (!sampling) return { ...bag, random };

  const sampler = samplerNamed(sampling.id);
  const rows = rowsOf(bag.inBag);
  const { positives, negatives } = countClasses(training.data.labels, rows);
  const each = sampler.direction === 'over' ? negatives : positives;
  const wanted = { positives: each, negatives: each };
  const balanced = positives < negatives ? sampler.draw(training, sampling.plan, rows, wanted, random) : { rows };
  return { ...bag, balanced, random };
}

/** A capped bag leaves out most negatives. Taking turns, each still gets about as many votes as it would with no cap. */
function turnsOf({ training, negativeShare, sampling }: Work): number {
  return sampling || training.rows.length < MANY_ROWS ? 1 : Math.round(Math.exp(1 - negativeShare));
}

function countVotes(entries: Int32Array, votes: Uint8Array): void {
  for (let i = 0; i < entries.length; i++) votes[rowOf(entries[i])]++;
}

/** NaN for a row that every member saw. */
function meanOutOfBag(rows: Int32Array, parts: readonly { totals: Float64Array; votes: Uint8Array }[]): Float64Array {
  const means = new Float64Array(rows.length);
  const counts = new Int32Array(rows.length);
  for (const { totals, votes } of parts) {
    for (let i = 0; i < rows.length; i++) {
      means[i] += totals[rows[i]];
      counts[i] += votes[rows[i]];
    }
  }
  for (let i = 0; i < rows.length; i++) means[i] /= counts[i];
  return means;
}
