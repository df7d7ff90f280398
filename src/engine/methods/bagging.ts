// Bagging (Breiman, 1996) with an optional sampler for each bag, and out-of-bag scores.
import { note } from '../../diagnostics/diagnostic';
import { formatCount } from '../../diagnostics/wording';
import { countClasses, type ClassCounts } from '../dataset/dataset';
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
import { asMember, type TreeParams } from '../learners/trees/params';
import { addLeafValues } from '../learners/trees/partition';
import { ranges, type Range } from '../math/arrays';
import { Random } from '../math/random';
import { samplerNamed } from '../sampling/registry';
import type { Sampler } from '../sampling/sampler';
import type { Fit } from '../validation/estimator';

/** With fewer members, out-of-bag scores are too coarse to stand for the whole ensemble's. */
const MIN_MEMBERS_FOR_OUT_OF_BAG = 25;
/**
 * Without a bootstrap, each member leaves out one of several parts of the rows, so that there are still out-of-bag
 * scores. A larger ensemble has more parts, and so larger bags, while each row still gets `votes` scores.
 */
const PARTS = { least: 5, most: 10, votes: 20 };

/** A limit on a bag's size: it holds at most `rows` negatives, or `perPositive` for each positive if that is more. */
interface BagCap {
  readonly rows: number;
  readonly perPositive: number;
  /** Past this many positives, a bag's positives grow only as their square root. */
  readonly allPositivesUpTo?: number;
}

/** A bagged ensemble is defined by its sampler, its kind of tree and its number of members. */
interface Bagging {
  /** Names the members' random streams. */
  readonly id: string;
  readonly members: number;
  readonly params: TreeParams;
  readonly bootstrap: boolean;
  /** Whether each bag holds only as many negatives as positives. */
  readonly undersample?: boolean;
  /** Adds positives to each bag until the classes are equal. */
  readonly oversampling?: { readonly sampler: Sampler; readonly options: unknown };
  /** With more negatives than this allows, each bag is a smaller bootstrap. */
  readonly cap?: BagCap;
  /** The user's own limit on a bag's negatives. Unless it is 0, it replaces `cap`. */
  readonly maxRows?: number;
}

/** What a worker needs to grow any member. */
interface Work extends Pick<Bagging, 'id' | 'params' | 'bootstrap' | 'undersample'> {
  readonly trainSet: TrainSet;
  readonly table: BinnedTable;
  /** The rows of each class in a bag, before any oversampling. */
  readonly bagSize: ClassCounts;
  readonly partCount: number;
  readonly sampling?: { readonly id: string; readonly plan: unknown };
}

export async function fitBagging(trainSet: TrainSet, bagging: Bagging, executor: Executor): Promise<Fit> {
  const { id, members, params, undersample, oversampling } = bagging;
  const [table, planned] = await Promise.all([
    binnedTrainSet(trainSet, executor),
    oversampling?.sampler.plan(trainSet, oversampling.options, executor),
  ]);
  const counts = countClasses(trainSet.data.labels, trainSet.rows);
  const drawn = cappedCounts(counts, capOf(bagging));
  const sampling = oversampling && { id: oversampling.sampler.id, plan: planned?.plan };
  const bootstrap = bagging.bootstrap || drawn.negatives < counts.negatives;
  const partCount = Math.max(PARTS.least, Math.min(PARTS.most, Math.floor(members / PARTS.votes)));
  const inBag = (rows: number): number => (bootstrap ? rows : rows - Math.floor(rows / partCount));
  const bagSize = { positives: inBag(drawn.positives), negatives: inBag(drawn.negatives) };
  const work: Work = { id, params, bootstrap, undersample, trainSet, table, sampling, bagSize, partCount };

  const membersPerTask = table.codes.length < 100_000 ? 25 : 10;
  const parts = await Promise.all(
    ranges(members, membersPerTask).map((range) => executor.run(growMembers, work, range)),
  );
  const heldOut = meanOutOfBag(trainSet.rows, parts);
  const [{ balance }] = parts;
  const capped = note('bag-capped', { rows: drawn.negatives });
  return {
    model: averageOfTrees(
      table.bins,
      parts.map(({ trees }) => trees),
    ),
    // The trees that score an out-of-bag row have seen its future, so with times the inner folds are used instead.
    heldOut: members >= MIN_MEMBERS_FOR_OUT_OF_BAG && !trainSet.data.times ? () => Promise.resolve(heldOut) : undefined,
    balance,
    example: balance && (() => executor.run(drawFirstMember, work)),
    notes: [...(planned?.notes ?? []), ...(!undersample && drawn.negatives < counts.negatives ? [capped] : [])],
  };
}

/** Neither undersampling nor the user's limit leaves a bag with fewer negatives than positives. */
function capOf({ undersample, maxRows = 0, cap }: Bagging): BagCap | undefined {
  if (undersample) return { rows: 0, perPositive: 1 };
  return maxRows > 0 ? { rows: maxRows, perPositive: 1 } : cap;
}

/** How many rows of each class a bag draws under the cap. */
function cappedCounts({ positives, negatives }: ClassCounts, cap?: BagCap): ClassCounts {
  if (!cap) return { positives, negatives };
  const { rows, perPositive, allPositivesUpTo = Infinity } = cap;
  const kept = Math.min(positives, Math.round(Math.sqrt(allPositivesUpTo * positives)));
  const allowed = Math.max(rows, Math.round(perPositive * kept));
  return allowed < negatives ? { positives: kept, negatives: allowed } : { positives, negatives };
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
  const grower = new Grower(asMember(work.params), classHistograms, table.bins);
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
  const { id, trainSet, sampling, bagSize, partCount } = work;
  const random = new Random(trainSet.seed, id, member);
  const timesDrawn = work.bootstrap
    ? bootstrapCounts(trainSet.groups, random)
    : allButOnePart(
        trainSet.groups,
        member % partCount,
        partCount,
        new Random(trainSet.seed, id, 'parts', Math.floor(member / partCount)),
      );
  const bag = bagOf(trainSet, timesDrawn, bagSize, random);
  if (!sampling && !work.undersample) return { ...bag, random };

  const rows = rowsOf(bag.inBag);
  if (!sampling || bagSize.positives >= bagSize.negatives) return { ...bag, balanced: { rows }, random };
  const wanted = { ...bagSize, positives: bagSize.negatives };
  return { ...bag, balanced: samplerNamed(sampling.id).draw(trainSet, sampling.plan, rows, wanted, random), random };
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

export function maxRowsOption({ rows }: BagCap): Option<number> {
  const fallback = `${formatCount(rows)}, or more where there are many rare rows`;
  return wholeNumber(0, 0, 100_000_000, `The most common rows that one member draws; 0 means ${fallback}.`);
}
