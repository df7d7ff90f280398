// RUSBoost (Seiffert, Khoshgoftaar, Van Hulse and Napolitano, 2010).
import { note } from '../../diagnostics/diagnostic';
import { countClasses, rowsOfClass } from '../dataset/dataset';
import type { TrainSet } from '../dataset/train-set';
import { binnedTrainSet, binResample, type BinnedTable } from '../features/binner';
import type { TreeEnsemble } from '../learners/trees/ensemble';
import { entriesOf, plainEntries } from '../learners/trees/entries';
import { thinNegatives } from '../learners/trees/gradient-boosting';
import { Grower } from '../learners/trees/grower';
import { classHistograms } from '../learners/trees/histogram-builders';
import { asMember, c45Params } from '../learners/trees/params';
import { addLeafValues } from '../learners/trees/partition';
import { gather, indices } from '../math/arrays';
import { expOfNegative } from '../math/exponentials';
import { Random } from '../math/random';
import { membersOption } from './bagging';
import { maxRows, negativesBoosted } from './boosting';
import type { Method } from './method';

/** A round that is no better than chance is redrawn this many times, and then the row weights are reset. */
const MAX_REDRAWS = 5;
/** The weight of a tree that is still no better than chance after that reset. */
const MIN_TREE_WEIGHT = 1e-3;

interface RusBoosted {
  /** Leaf values are already multiplied by their tree's weight. */
  readonly trees: TreeEnsemble;
  readonly totalWeight: number;
  readonly restarts: number;
}

export const rusBoost: Method<{ members: number; maxRows: number }> = {
  id: 'rus-boost',
  name: 'RUSBoost',
  description: 'AdaBoost over C4.5 trees, each on a random undersample.',
  options: { members: membersOption(50), maxRows },
  balances: true,
  cost: 0.8,
  tasks: [boostWithUndersampling],
  async fit(trainSet, options, executor) {
    const table = await binnedTrainSet(trainSet, executor);
    const { positives, negatives } = countClasses(trainSet.data.labels, trainSet.rows);
    const taken = negativesBoosted({ positives, negatives }, options.maxRows);
    const { trees, totalWeight, restarts } = await executor.run(
      boostWithUndersampling,
      trainSet,
      table,
      options.members,
      taken / negatives,
    );
    const each = Math.min(positives, negatives);
    return {
      model: { kind: 'trees', bins: table.bins, groves: [trees], offset: 0, scale: 1 / totalWeight, link: 'identity' },
      balance: { positives: each, negatives: each, synthetic: 0 },
      notes: [
        ...(restarts ? [note('boosting-restarted')] : []),
        ...(taken < negatives ? [note('boosting-capped', { rows: taken })] : []),
      ],
    };
  },
};

/**
 * AdaBoost.M2, in which each round's tree is grown on a random undersample.
 * @param negativeShare The share of the negatives that take part. They are weighted up to stand for the rest.
 */
function boostWithUndersampling(
  { data, rows: all, seed }: TrainSet,
  source: BinnedTable,
  rounds: number,
  negativeShare: number,
): RusBoosted {
  const random = new Random(seed, 'rus-boost');
  const taken = negativeShare < 1 ? thinNegatives(data.labels, all, negativeShare, random) : all;
  const [table, labels, rows] = [
    binResample(source, { rows: taken }),
    gather(data.labels, taken),
    indices(taken.length),
  ];
  const firstWeights = new Float64Array(labels).map((label) => (label ? 1 : 1 / negativeShare));
  const grower = new Grower(asMember(c45Params), classHistograms, table.bins);
  const { trees } = grower;
  const entries = plainEntries(rows);
  const classes = [rowsOfClass(labels, rows, 0), rowsOfClass(labels, rows, 1)];
  const weights = firstWeights.slice();
  const scores = new Float64Array(labels.length);
  let [totalWeight, restarts, redraws] = [0, 0, 0];
  while (trees.roots.length < rounds) {
    const root = grower.grow(table, entriesOf(drawRound(classes, weights, random), labels), random);
    addLeafValues(trees, root, table, entries, scores.fill(0));
    const { loss, total } = pseudoLoss(labels, scores, weights);
    if (loss >= 0.5 && redraws++ <= MAX_REDRAWS) {
      trees.keepTrees(trees.roots.length - 1);
      if (redraws > MAX_REDRAWS) {
        weights.set(firstWeights);
        restarts++;
      }
      continue;
    }
    const treeWeight = Math.max(MIN_TREE_WEIGHT, Math.log((1 - loss) / loss));
    for (let node = root; node < trees.nodeCount; node++) trees.leafValues[node] *= treeWeight;
    reweigh(labels, scores, weights, treeWeight, rows.length / total);
    totalWeight += treeWeight;
    redraws = 0;
  }
  return { trees: trees.build(), totalWeight, restarts };
}

/** As many rows of each class as the smaller has, repeated in proportion to their weights. */
function drawRound(classes: readonly Int32Array[], weights: Float64Array, random: Random): Int32Array {
  const each = Math.min(...classes.map(({ length }) => length));
  const drawn = new Int32Array(2 * each);
  classes.forEach((rows, label) => {
    const kept = random.sample(rows, each);
    const step = kept.reduce((sum, row) => sum + weights[row], 0) / each;
    let at = 0;
    let reached = weights[kept[0]];
    for (let i = 0, mark = random.uniform() * step; i < each; i++, mark += step) {
      while (reached < mark && at < each - 1) reached += weights[kept[++at]];
      drawn[label * each + i] = kept[at];
    }
  });
  return drawn;
}

/** The loss is the weighted mean of the probability given to the wrong class. Smoothed leaves keep it above 0. */
function pseudoLoss(labels: Uint8Array, scores: Float64Array, weights: Float64Array): { loss: number; total: number } {
  let wrong = 0;
  let total = 0;
  for (let row = 0; row < labels.length; row++) {
    wrong += weights[row] * Math.abs(labels[row] - scores[row]);
    total += weights[row];
  }
  return { loss: wrong / total, total };
}

/** Each row's weight falls with the probability given to its own class. `scale` keeps the total from vanishing. */
function reweigh(
  labels: Uint8Array,
  scores: Float64Array,
  weights: Float64Array,
  treeWeight: number,
  scale: number,
): void {
  for (let row = 0; row < labels.length; row++) {
    weights[row] *= scale * expOfNegative(treeWeight * (1 - Math.abs(labels[row] - scores[row])));
  }
}
