// Tests of whether one method really scores above another on one table.
import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import type { Groups } from '../dataset/train-set';
import { Random } from '../math/random';
import { meanOf, spreadOf } from '../math/statistics';
import { exactCurve, pointAt } from './curve';

/** Every p-value here is two-sided, and null where the figures allow no test. */
type P = number | null;

export const SIGNIFICANT = 0.05;

const RESAMPLES = { least: 50, most: 1000 };
const ROWS_DRAWN = 5e6;

/**
 * Nadeau and Bengio's corrected resampled t-test. Splits share training rows, so the variance of their mean is
 * widened by the ratio of test to training rows.
 */
export function correctedT(differences: readonly number[], testToTrain: number): P {
  const [mean, spread] = [meanOf(differences), spreadOf(differences)];
  if (mean === null || spread === null) return null;
  const t = mean / (spread * Math.sqrt(1 / differences.length + testToTrain));
  return twoSided(t, (value) => tCdf(value, differences.length - 1));
}

/** Tests a difference against its standard error over paired bootstrap resamples. */
export function bootstrapP(difference: number, resampled: readonly number[]): P {
  const spread = spreadOf(resampled);
  return spread === null ? null : twoSided(difference / spread, standardNormal);
}

/** The pooled z-test for two accuracies, each measured on `rows` rows. */
export function twoProportionZ(first: number, second: number, rows: number): { z: number | null; p: P } {
  const pooled = (first + second) / 2;
  const z = (first - second) / Math.sqrt((pooled * (1 - pooled) * 2) / rows);
  return Number.isFinite(z) ? { z, p: twoSided(z, standardNormal) } : { z: null, p: null };
}

/** Holm's step-down correction for testing several differences at once. */
export function holm(values: readonly P[]): P[] {
  const ascending = values.filter((p) => p !== null).sort((a, b) => a - b);
  const scaled = ascending.map((p, rank) => Math.min(1, p * (ascending.length - rank)));
  return values.map((p) => (p === null ? null : Math.max(...scaled.slice(0, ascending.indexOf(p) + 1))));
}

const standardNormal = (z: number): number => normalCdf(z, 0, 1);

/** A NaN statistic is 0 ÷ 0, which means that the two methods never differed. */
function twoSided(statistic: number, cdf: (value: number) => number): number {
  if (Number.isNaN(statistic)) return 1;
  return Number.isFinite(statistic) ? 2 * cdf(-Math.abs(statistic)) : 0;
}

interface Scored {
  /** These, `scores` and `groups` are indexed by position among the test rows. */
  readonly labels: Uint8Array;
  readonly scores: Float64Array;
  readonly groups: Groups;
  readonly seed: number;
}

/**
 * Average precision on bootstrap resamples of the test groups, or NaN for one without positives. Calls with the same
 * seed draw the same resamples, which makes a comparison of two methods paired.
 */
export function bootstrapAveragePrecision({ labels, scores, groups, seed }: Scored): number[] {
  const positiveScores = scores.filter((_, i) => labels[i] === 1);
  // Average precision needs thresholds only at the positives' scores, so each row is counted at the highest such
  // threshold that flags it.
  const curve = exactCurve(positiveScores, new Uint8Array(positiveScores.length));
  const cellOf = new Int32Array(scores.length);
  for (let i = 0; i < scores.length; i++) {
    const above = pointAt(curve, scores[i]);
    cellOf[i] = 2 * (curve.thresholds[above] === scores[i] ? above : above + 1) + labels[i];
  }
  const random = new Random(seed, 'bootstrap');
  const draws = new Int32Array(groups.count);
  const cells = new Int32Array(2 * curve.thresholds.length + 2);
  const count = Math.min(RESAMPLES.most, Math.max(RESAMPLES.least, Math.floor(ROWS_DRAWN / scores.length)));
  return Array.from({ length: count }, () => {
    draws.fill(0);
    cells.fill(0);
    for (let i = 0; i < groups.count; i++) draws[random.below(groups.count)]++;
    for (let i = 0; i < cellOf.length; i++) cells[cellOf[i]] += draws[groups.of[i]];
    return averagePrecision(cells);
  });
}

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
