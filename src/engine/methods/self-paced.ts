// The self-paced ensemble (Liu et al., 2020).
import { countClasses, rowsOfClass } from '../dataset/dataset';
import type { TrainSet } from '../dataset/train-set';
import { binnedTrainSet, type BinnedTable } from '../features/binner';
import { averageOfTrees, type TreeEnsemble } from '../learners/trees/ensemble';
import { entriesOf, plainEntries } from '../learners/trees/entries';
import { Grower } from '../learners/trees/grower';
import { classHistograms } from '../learners/trees/histogram-builders';
import { asMember, cartParams } from '../learners/trees/params';
import { addLeafValues } from '../learners/trees/partition';
import { concat } from '../math/arrays';
import { Random } from '../math/random';
import { membersOption } from './bagging';
import type { Method } from './method';

/** Negatives are grouped into this many levels of hardness, as in the paper. */
const LEVELS = 20;

export const selfPaced: Method<{ members: number }> = {
  id: 'self-paced',
  name: 'Self-paced ensemble',
  description: 'Trees on undersamples that move from typical common rows to those that the ensemble finds hard.',
  options: { members: membersOption() },
  balances: true,
  cost: 1.2,
  tasks: [growSelfPaced],
  async fit(trainSet, { members }, executor) {
    const table = await binnedTrainSet(trainSet, executor);
    const { positives, negatives } = countClasses(trainSet.data.labels, trainSet.rows);
    return {
      model: averageOfTrees(table.bins, [await executor.run(growSelfPaced, trainSet, table, members)]),
      balance: { positives, negatives: Math.min(positives, negatives), synthetic: 0 },
    };
  },
};

/** A negative's hardness is the mean score that the trees so far give it. */
function growSelfPaced({ data: { labels }, rows, seed }: TrainSet, table: BinnedTable, members: number): TreeEnsemble {
  const random = new Random(seed, 'self-paced');
  const positives = rowsOfClass(labels, rows, 1);
  const negatives = rowsOfClass(labels, rows, 0);
  const grower = new Grower(asMember(cartParams), classHistograms, table.bins);
  const entries = plainEntries(negatives);
  const totals = new Float64Array(labels.length);
  const hardness = new Float64Array(negatives.length);
  for (let member = 0; member < members; member++) {
    for (let i = 0; i < negatives.length; i++) hardness[i] = totals[negatives[i]] / Math.max(1, member);
    const pace = Math.tan((Math.PI / 2) * (member / members));
    const kept = drawByHardness(negatives, hardness, pace, positives.length, random);
    const root = grower.grow(table, entriesOf(concat(positives, kept), labels), random);
    addLeafValues(grower.trees, root, table, entries, totals);
  }
  return grower.trees.build();
}

/**
 * Gives each level of hardness a share of `count` in proportion to 1 / (its mean hardness + pace). Early on every level
 * then adds the same total hardness; later every level adds the same number of rows.
 */
export function drawByHardness(
  rows: Int32Array,
  hardness: Float64Array,
  pace: number,
  count: number,
  random: Random,
): Int32Array {
  const levels = Array.from({ length: LEVELS }, () => ({ rows: [] as number[], hardness: 0 }));
  for (let i = 0; i < rows.length; i++) {
    const level = levels[Math.min(LEVELS - 1, Math.floor(hardness[i] * LEVELS))];
    level.rows.push(rows[i]);
    level.hardness += hardness[i];
  }
  const shares = levels
    .filter((level) => level.rows.length > 0)
    .map((level) => ({ rows: level.rows, weight: 1 / (level.hardness / level.rows.length + pace + 1e-9) }))
    // A level too small for its share goes first, so that the others make up for it.
    .sort((a, b) => a.rows.length / a.weight - b.rows.length / b.weight);
  let weightLeft = shares.reduce((sum, { weight }) => sum + weight, 0);
  let drawn: Int32Array = new Int32Array(0);
  for (const share of shares) {
    const wanted = Math.round(((count - drawn.length) * share.weight) / weightLeft);
    drawn = concat(drawn, random.sample(Int32Array.from(share.rows), wanted));
    weightLeft -= share.weight;
  }
  return drawn;
}
