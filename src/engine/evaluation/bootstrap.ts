import { Random } from '../data/random';
import { defineTask } from '../data/task';
import type { Units } from '../data/training';
import { exactCurve, pointAt } from './curve';

const RESAMPLES = { least: 50, most: 1000 };
const ROWS_DRAWN = 5e6;

interface Scored {
  /** Of the test rows, by position, as are `scores` and `units`. */
  readonly labels: Uint8Array;
  readonly scores: Float64Array;
  readonly units: Units;
  readonly seed: number;
}

/** Average precision on resamples of the test units; NaN for one without positives. One seed pairs two methods' resamples. */
export const bootstrapTask = defineTask('bootstrap', ({ labels, scores, units, seed }: Scored): number[] => {
  const positiveScores = scores.filter((_, i) => labels[i] === 1);
  // Precision is only read where a positive stands, so a row counts at the first such point that flags it.
  const curve = exactCurve(positiveScores, new Uint8Array(positiveScores.length));
  const cellOf = new Int32Array(scores.length);
  for (let i = 0; i < scores.length; i++) {
    const above = pointAt(curve, scores[i]);
    cellOf[i] = 2 * (curve.thresholds[above] === scores[i] ? above : above + 1) + labels[i];
  }
  const random = new Random(seed, 'bootstrap');
  const draws = new Int32Array(units.count);
  const cells = new Int32Array(2 * curve.thresholds.length + 2);
  const count = Math.min(RESAMPLES.most, Math.max(RESAMPLES.least, Math.floor(ROWS_DRAWN / scores.length)));
  return Array.from({ length: count }, () => {
    draws.fill(0);
    cells.fill(0);
    for (let i = 0; i < units.count; i++) draws[random.below(units.count)]++;
    for (let i = 0; i < cellOf.length; i++) cells[cellOf[i]] += draws[units.of[i]];
    return averagePrecision(cells);
  });
});

/** @param cells The negatives and then the positives that each point adds. */
function averagePrecision(cells: Int32Array): number {
  let tp = 0;
  let flagged = 0;
  let precisions = 0;
  for (let i = 0; i < cells.length; i += 2) {
    tp += cells[i + 1];
    flagged += cells[i] + cells[i + 1];
    if (cells[i + 1] > 0) precisions += (cells[i + 1] * tp) / flagged;
  }
  return precisions / tp;
}
