import { countClasses, gather, indices, rowsOfClass } from '../../data/dataset';
import type { Random } from '../../data/random';
import { joined } from '../../sampling/sources';
import { binResample, type Binned } from './binned';
import { entryOf, plainEntries } from './entries';
import { Grower } from './grower';
import type { Growth } from './growth';
import { Router } from './router';
import { GradientTally } from './tallies';
import type { TreeModel } from './tree-model';

/** Boosting stops after this many rounds in which the watched loss did not fall by this share of its first value. */
const PATIENCE = 20;
const LEAST_PROGRESS = 0.001;
/** Even the hardest row is sometimes left out, so that no tree can count on it. */
const MOST_LIKELY = 0.9;
const LEAST_CURVATURE = 1e-12;

export interface Boosting {
  readonly growth: Growth;
  readonly learningRate: number;
  readonly rounds: number;
  /** About how many rows each tree is grown on. */
  readonly rowsPerTree: number;
  /** The share of the negatives that take part. They stand for the rest. */
  readonly negativeShare: number;
}

/** The rows that take part, numbered from 0: those learned from, then those watched. */
interface Rows {
  readonly labels: Uint8Array;
  readonly logOdds: Float64Array;
  readonly learned: number;
  readonly negativeWeight: number;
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
  const logOdds = new Float64Array(all.length).fill(offset);
  const rows: Rows = {
    labels: gather(labels, all),
    logOdds,
    learned: learned.length,
    negativeWeight: 1 / negativeShare,
  };

  const gradients = new Float64Array(2 * learned.length);
  const grower = new Grower(growth, new GradientTally(gradients), table.bins);
  const { grove } = grower;
  const entries = plainEntries(indices(all.length));
  const router = new Router(table, all.length);
  const drawn = new Int32Array(learned.length);
  let best = { loss: Infinity, rounds };
  let tolerance = 0;
  for (let round = 1; round <= rounds && round <= best.rounds + PATIENCE; round++) {
    const count = drawByResidual(gradients, rowsPerTree / setGradients(rows, gradients), random, drawn);
    const root = grower.grow(table, drawn.subarray(0, count), random);
    for (let node = root; node < grove.nodeCount; node++) grove.value[node] *= learningRate;
    router.addLeafValues(grove, root, entries, logOdds);
    if (watched.length === 0) continue;
    const loss = watchedLoss(rows);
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

/** @returns The residuals' total size. */
function setGradients({ labels, logOdds, learned, negativeWeight }: Rows, gradients: Float64Array): number {
  let total = 0;
  for (let row = 0; row < learned; row++) {
    const probability = 1 / (1 + Math.exp(-logOdds[row]));
    const weight = labels[row] ? 1 : negativeWeight;
    const residual = weight * (labels[row] - probability);
    gradients[2 * row] = residual;
    gradients[2 * row + 1] = weight * probability * (1 - probability) + LEAST_CURVATURE;
    total += Math.abs(residual);
  }
  return total;
}

/**
 * Keeps each row with a chance in proportion to its residual, and scales up the gradients of those kept, so that sums
 * stay unbiased. Most rows of a common class are soon easy, and a tree then needs few of them.
 */
function drawByResidual(gradients: Float64Array, rate: number, random: Random, drawn: Int32Array): number {
  let count = 0;
  for (let row = 0; row < drawn.length; row++) {
    const chance = Math.min(MOST_LIKELY, rate * Math.abs(gradients[2 * row]));
    if (!(random.uniform() < chance)) continue;
    gradients[2 * row] /= chance;
    gradients[2 * row + 1] /= chance;
    drawn[count++] = entryOf(row, 1, 0);
  }
  return count;
}

function watchedLoss({ labels, logOdds, learned, negativeWeight }: Rows): number {
  let loss = 0;
  for (let row = learned; row < labels.length; row++) {
    loss += labels[row] ? Math.log(1 + Math.exp(-logOdds[row])) : negativeWeight * Math.log(1 + Math.exp(logOdds[row]));
  }
  return loss;
}
