import { countClasses } from '../../data/dataset';
import type { Random } from '../../data/random';
import { joined } from '../../sampling/sources';
import type { Binned } from './binned';
import { entryOf, plainEntries } from './entries';
import type { Grove } from './grove';
import { Grower } from './grower';
import type { Growth } from './growth';
import { GradientTally } from './histogram';
import { Router } from './router';

/** Boosting stops after this many rounds in which the watched loss did not fall by this share of its first value. */
const PATIENCE = 30;
const LEAST_PROGRESS = 0.001;
/** Even the hardest row is sometimes left out, so that no tree can count on it. */
const MOST_LIKELY = 0.9;

export interface Boosting {
  readonly growth: Growth;
  readonly learningRate: number;
  readonly rounds: number;
  /** About how many rows each tree is grown on. */
  readonly rowsPerTree: number;
}

export interface Boosted {
  /** Leaves are already multiplied by the learning rate. */
  readonly grove: Grove;
  readonly offset: number;
  /** The log-odds of the watched rows, after the rounds kept. */
  readonly watchedLogOdds: Float64Array;
}

/** Gradient boosting on the log loss. It keeps the rounds up to the one that did best on the `watched` rows, if any. */
export function boostTrees(
  table: Binned,
  labels: Uint8Array,
  { rows, watched }: { rows: Int32Array; watched: Int32Array },
  { growth, learningRate, rounds, rowsPerTree }: Boosting,
  random: Random,
): Boosted {
  const { positives, negatives } = countClasses(labels, rows);
  const offset = Math.log(positives / negatives);
  const logOdds = new Float64Array(labels.length).fill(offset);
  const gradients = new Float32Array(2 * labels.length);
  const grower = new Grower(growth, new GradientTally(gradients), table.bins.length);
  const { grove } = grower;
  const entries = plainEntries(joined(rows, watched));
  const router = new Router(table, entries.length);
  const drawn = new Int32Array(rows.length);
  const watchedLogOdds = new Float64Array(watched.length);
  let tolerance = 0;
  let best = { loss: Infinity, rounds };
  for (let round = 1; round <= rounds && round <= best.rounds + PATIENCE; round++) {
    const totalResidual = setGradients(rows, labels, logOdds, gradients);
    const count = drawByResidual(rows, gradients, rowsPerTree / totalResidual, random, drawn);
    const root = grower.grow(table, drawn.subarray(0, count), random);
    for (let node = root; node < grove.nodeCount; node++) grove.value[node] *= learningRate;
    router.addLeafValues(grove, root, entries, logOdds);
    if (watched.length === 0) continue;
    const loss = logLoss(watched, labels, logOdds);
    if (round === 1) tolerance = loss * LEAST_PROGRESS;
    if (loss >= best.loss - tolerance) continue;
    best = { loss, rounds: round };
    for (let i = 0; i < watched.length; i++) watchedLogOdds[i] = logOdds[watched[i]];
  }
  grove.keepTrees(best.rounds);
  return { grove: grove.build(), offset, watchedLogOdds };
}

/** @returns The residuals' total size. */
function setGradients(rows: Int32Array, labels: Uint8Array, logOdds: Float64Array, gradients: Float32Array): number {
  let total = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const probability = 1 / (1 + Math.exp(-logOdds[row]));
    gradients[2 * row] = labels[row] - probability;
    gradients[2 * row + 1] = probability * (1 - probability);
    total += Math.abs(labels[row] - probability);
  }
  return total;
}

/**
 * Keeps each row with a chance in proportion to its residual, and scales up the gradients of those kept, so that sums
 * stay unbiased. Most rows of a common class are soon easy, and a tree then needs few of them.
 */
function drawByResidual(
  rows: Int32Array,
  gradients: Float32Array,
  rate: number,
  random: Random,
  drawn: Int32Array,
): number {
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const chance = Math.min(MOST_LIKELY, rate * Math.abs(gradients[2 * row]));
    if (random.uniform() >= chance) continue;
    gradients[2 * row] /= chance;
    gradients[2 * row + 1] /= chance;
    drawn[count++] = entryOf(row, 1, 0);
  }
  return count;
}

function logLoss(rows: Int32Array, labels: Uint8Array, logOdds: Float64Array): number {
  let loss = 0;
  for (let i = 0; i < rows.length; i++) loss += Math.log(1 + Math.exp((1 - 2 * labels[rows[i]]) * logOdds[rows[i]]));
  return loss;
}
