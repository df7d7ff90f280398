import { countClasses, gather, joined, rowsOfClass } from '../../data/dataset';
import type { Random } from '../../data/random';
import { binResample, type Binned } from './binned';
import { GradientTally } from './gradient-tally';
import { Grower } from './grower';
import type { Growth } from './growth';
import { RowOdds } from './row-odds';
import type { TreeModel } from './tree-model';

/** Boosting stops after this many rounds in which the watched loss did not fall by this share of its first value. */
const PATIENCE = 10;
const LEAST_PROGRESS = 0.001;

export interface Boosting {
  readonly growth: Growth;
  readonly learningRate: number;
  readonly rounds: number;
  /** About how many rows each tree is grown on. */
  readonly rowsPerTree: number;
  /** The share of the negatives that take part. They stand for the rest. */
  readonly negativeShare: number;
}

/** Gradient boosting on the log loss. It keeps the rounds up to the one that did best on the `watched` rows, if any. */
export function boostTrees(
  source: Binned,
  labels: Uint8Array,
  given: { rows: Int32Array; watched: Int32Array },
  { growth, learningRate, rounds, rowsPerTree, negativeShare }: Boosting,
  random: Random,
): TreeModel {
  const { positives, negatives } = countClasses(labels, given.rows);
  const offset = Math.log(positives / negatives);
  const [learned, watched] = [given.rows, given.watched].map((rows) =>
    thinNegatives(labels, rows, negativeShare, random),
  );
  const all = joined(learned, watched);
  const table = binResample(source, { rows: all });
  const odds = new RowOdds(gather(labels, all), learned.length, positives / negatives, 1 / negativeShare);

  const grower = new Grower(growth, new GradientTally(odds.gradients), table.bins);
  const { grove } = grower;
  let best = { loss: Infinity, rounds };
  let tolerance = 0;
  for (let round = 1; round <= rounds && round <= best.rounds + PATIENCE; round++) {
    const root = grower.grow(table, odds.drawByResidual(rowsPerTree, random), random);
    for (let node = root; node < grove.nodeCount; node++) grove.value[node] *= learningRate;
    odds.addTree(grove, root, table);
    if (watched.length === 0) continue;
    const loss = odds.watchedLoss();
    if (round === 1) tolerance = loss * LEAST_PROGRESS;
    if (loss < best.loss - tolerance) best = { loss, rounds: round };
  }
  grove.keepTrees(best.rounds);
  return { kind: 'trees', bins: table.bins, groves: [grove.build()], offset, scale: 1, link: 'logistic' };
}

function thinNegatives(labels: Uint8Array, rows: Int32Array, share: number, random: Random): Int32Array {
  const negatives = rowsOfClass(labels, rows, 0);
  return joined(rowsOfClass(labels, rows, 1), random.sample(negatives, Math.ceil(share * negatives.length)).sort());
}
