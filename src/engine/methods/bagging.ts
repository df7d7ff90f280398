// Bagging (Breiman, 1996) with an optional sampler for each bag, and out-of-bag scores.
import { note } from '../../diagnostics/diagnostic';
import { countClasses } from '../dataset/dataset';
import { balanceOf, type Balance, type Resample } from '../dataset/resample';
import type { TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { binnedTrainSet, type BinnedTable } from '../features/binner';
import { wholeNumber, type Option } from '../hyperparameters';
import { allButOnePart, bagOf, bootstrapCounts, type Bag } from '../learners/trees/bootstrap';
import { averageOfTrees, type TreeEnsemble } from '../learners/trees/ensemble';
import { rowOf, rowsOf } from '../learners/trees/entries';
import { Grower, growOnResample } from '../learners/trees/grower';
import { classHistograms } from '../learners/trees/histogram-builders';
import type { TreeParams } from '../learners/trees/params';
import { addLeafValues } from '../learners/trees/partition';
import { ranges, type Range } from '../math/arrays';
import { Random } from '../math/random';
import { samplerNamed } from '../sampling/registry';
import type { Sampler } from '../sampling/sampler';
import type { Fit } from '../validation/estimator';

/** With fewer members, out-of-bag scores are too coarse to stand for the whole ensemble's. */
const MIN_MEMBERS_FOR_OUT_OF_BAG = 25;
/** Without a bootstrap, each member leaves out one row in this many, so that there are still out-of-bag scores. */
const PARTS = 5;
/** From this many rows, scoring those left out of a capped bag takes longer than growing its tree. */
const MANY_ROWS = 100_000;

/** A bagged ensemble is defined by its sampler, its kind of tree and its number of members. */
interface Bagging {
  /** Names the members' random streams. */
  readonly id: string;
  readonly members: number;
  readonly params: TreeParams;
  readonly bootstrap: boolean;
  /** Balances each member's bag. */
  readonly balancing?: { readonly sampler: Sampler; readonly options: unknown };
  /**
   * With more negatives than this, each bag is a bootstrap of this many, or of as many as the positives if that is
   * more.
   */
  readonly maxNegatives?: number;
}

/** What a worker needs to grow any member. */
interface Work extends Pick<Bagging, 'id' | 'params' | 'bootstrap'> {
  readonly trainSet: TrainSet;
  readonly table: BinnedTable;
  readonly negativeShare: number;
  readonly sampling?: { readonly id: string; readonly plan: unknown };
}

export async function fitBagging(trainSet: TrainSet, bagging: Bagging, executor: Executor): Promise<Fit> {
  const { id, members, params, balancing, maxNegatives = Infinity } = bagging;
  const [table, planned] = await Promise.all([
    binnedTrainSet(trainSet, executor),
    balancing?.sampler.plan(trainSet, balancing.options, executor),
  ]);
  const { positives, negatives } = countClasses(trainSet.data.labels, trainSet.rows);
  const undersamples = balancing?.sampler.direction === 'under';
  const negativesDrawn = Math.min(negatives, undersamples ? positives : Math.max(positives, maxNegatives));
  const sampling = balancing && { id: balancing.sampler.id, plan: planned?.plan };
  const bootstrap = bagging.bootstrap || negativesDrawn < negatives;
  const work: Work = { id, params, bootstrap, trainSet, table, sampling, negativeShare: negativesDrawn / negatives };

  const membersPerTask = table.codes.length < 100_000 ? 25 : 10;
  const parts = await Promise.all(
    ranges(members, membersPerTask).map((range) => executor.run(growMembers, work, range)),
  );
  const heldOut = meanOutOfBag(trainSet.rows, parts);
  const capped = note('bag-capped', { rows: negativesDrawn });
  return {
    model: averageOfTrees(
      table.bins,
      parts.map(({ trees }) => trees),
    ),
    heldOut: members >= MIN_MEMBERS_FOR_OUT_OF_BAG ? () => Promise.resolve(heldOut) : undefined,
    balance: parts[0].balance,
    example: balancing && (() => executor.run(drawFirstMember, work)),
    notes: [...(planned?.notes ?? []), ...(!undersamples && negativesDrawn < negatives ? [capped] : [])],
  };
}

/** Some members' trees, with the sum and the number of their out-of-bag scores for each row of the dataset. */
interface GrownMembers {
  readonly trees: TreeEnsemble;
  readonly totals: Float64Array;
  readonly votes: Uint8Array;
  readonly balance?: Balance;
}

export function growMembers(work: Work, range: Range): GrownMembers {
  const { trainSet, table } = work;
  const { labels } = trainSet.data;
  const grower = new Grower(work.params, classHistograms, table.bins);
  const totals = new Float64Array(labels.length);
  const votes = new Uint8Array(labels.length);
  let balance;
  for (let member = range.start; member < range.end; member++) {
    const { inBag, outOfBag, balanced, random } = drawMember(work, member);
    const root = balanced ? growOnResample(grower, table, labels, balanced, random) : grower.grow(table, inBag, random);
    addLeafValues(grower.trees, root, table, outOfBag, totals);
    countVotes(outOfBag, votes);
    balance ??= balanced && balanceOf(labels, balanced);
  }
  return { trees: grower.trees.build(), totals, votes, balance };
}

export function drawFirstMember(work: Work): Resample {
  const { inBag, balanced } = drawMember(work, 0);
  return balanced ?? { rows: rowsOf(inBag) };
}

function drawMember(work: Work, member: number): Bag & { balanced?: Resample; random: Random } {
  const { id, trainSet, sampling } = work;
  const random = new Random(trainSet.seed, id, member);
  const timesDrawn = work.bootstrap
    ? bootstrapCounts(trainSet.groups, work.negativeShare, random)
    : allButOnePart(
        trainSet.groups,
        member % PARTS,
        PARTS,
        new Random(trainSet.seed, id, 'parts', Math.floor(member / PARTS)),
      );
  const bag = bagOf(trainSet, timesDrawn, { member, of: turnsOf(work) });
  if (!sampling) return { ...bag, random };

  const sampler = samplerNamed(sampling.id);
  const rows = rowsOf(bag.inBag);
  const { positives, negatives } = countClasses(trainSet.data.labels, rows);
  const each = sampler.direction === 'over' ? negatives : positives;
  const wanted = { positives: each, negatives: each };
  const balanced = positives < negatives ? sampler.draw(trainSet, sampling.plan, rows, wanted, random) : { rows };
  return { ...bag, balanced, random };
}

/**
 * How many members share the scoring of out-of-bag negatives. A capped bag leaves out most negatives, so members can
 * take turns and each row still gets about as many votes as it would with no cap.
 */
function turnsOf({ trainSet, negativeShare, sampling }: Work): number {
  return sampling || trainSet.rows.length < MANY_ROWS ? 1 : Math.round(Math.exp(1 - negativeShare));
}

function countVotes(entries: Int32Array, votes: Uint8Array): void {
  for (let i = 0; i < entries.length; i++) votes[rowOf(entries[i])]++;
}

/** Each row's mean out-of-bag score, or NaN if no member scored it. */
function meanOutOfBag(rows: Int32Array, parts: readonly GrownMembers[]): Float64Array {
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

export function membersOption(fallback = 100): Option<number> {
  return wholeNumber(fallback, 1, 10_000, 'How many trees the ensemble has.');
}

export function maxRowsOption(fallback: number): Option<number> {
  return wholeNumber(fallback, 100, 100_000_000, 'The most common rows that one member draws.');
}
