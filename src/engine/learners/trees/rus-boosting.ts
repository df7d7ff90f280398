import { rowsOfClass } from '../../data/dataset';
import type { Random } from '../../data/random';
import { decay } from '../decay';
import type { Binned } from './binned';
import { entriesOf, plainEntries } from './entries';
import type { Grove } from './grove';
import { Grower } from './grower';
import { c45 } from './growth';
import { classTally } from './class-tally';
import { addLeafValues } from './router';

/** Redraws of one round, after which the row weights start afresh. */
const REDRAWS = 5;
/** The say of a tree that was no better than chance even then. */
const LEAST_SAY = 1e-3;

interface RusBoosted {
  /** Leaves are already multiplied by their tree's say. */
  readonly grove: Grove;
  readonly totalSay: number;
  readonly restarts: number;
}

/** RUSBoost (Seiffert et al., 2010): AdaBoost.M2 in which each round's tree sees an undersample. */
export function rusBoost(
  table: Binned,
  labels: Uint8Array,
  rows: Int32Array,
  rounds: number,
  random: Random,
): RusBoosted {
  const grower = new Grower(c45, classTally, table.bins);
  const { grove } = grower;
  const entries = plainEntries(rows);
  const classes = [rowsOfClass(labels, rows, 0), rowsOfClass(labels, rows, 1)];
  const weights = new Float64Array(labels.length).fill(1);
  const scores = new Float64Array(labels.length);
  let [totalSay, restarts, redraws] = [0, 0, 0];
  while (grove.roots.length < rounds) {
    const root = grower.grow(table, entriesOf(drawRound(classes, weights, random), labels), random);
    addLeafValues(grove, root, table, entries, scores.fill(0));
    const { loss, total } = pseudoLoss(rows, labels, scores, weights);
    if (loss >= 0.5 && redraws++ <= REDRAWS) {
      grove.keepTrees(grove.roots.length - 1);
      if (redraws > REDRAWS) {
        weights.fill(1);
        restarts++;
      }
      continue;
    }
    const say = Math.max(LEAST_SAY, Math.log((1 - loss) / loss));
    for (let node = root; node < grove.nodeCount; node++) grove.value[node] *= say;
    reweigh(rows, labels, scores, weights, say, rows.length / total);
    totalSay += say;
    redraws = 0;
  }
  return { grove: grove.build(), totalSay, restarts };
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
function pseudoLoss(
  rows: Int32Array,
  labels: Uint8Array,
  scores: Float64Array,
  weights: Float64Array,
): { loss: number; total: number } {
  let wrong = 0;
  let total = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    wrong += weights[row] * Math.abs(labels[row] - scores[row]);
    total += weights[row];
  }
  return { loss: wrong / total, total };
}

/** Each row's weight falls with the probability given to its own class. `scale` keeps the total from vanishing. */
function reweigh(
  rows: Int32Array,
  labels: Uint8Array,
  scores: Float64Array,
  weights: Float64Array,
  say: number,
  scale: number,
): void {
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    weights[row] *= scale * decay(say * (1 - Math.abs(labels[row] - scores[row])));
  }
}
