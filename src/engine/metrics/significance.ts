// Tests of whether one method really scores above another on one table.
import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import type { ClassCounts } from '../dataset/dataset';
import type { Groups } from '../dataset/train-set';
import { dot } from '../math/linear-algebra';
import { meanOf, spreadOf } from '../math/statistics';
import { curveTotals, exactCurve, pointAt, rankingMetrics, type Curve } from './curve';

/** Every p-value here is two-sided, and null where the figures allow no test. */
type P = number | null;

export const SIGNIFICANT = 0.05;
export const Z_95 = 1.96;
/** Folds share training rows, so their mean varies more than independent ones would. This was set by simulation. */
export const SHARED_TRAINING = 1.25;

/** One test set's evidence on a difference in average precision. */
export interface FoldDifference {
  readonly difference: number;
  /** The variance of the difference, from the luck of which rows were tested. */
  readonly variance: number;
}

/**
 * Tests the mean difference over folds. A few folds alone estimate their own spread too poorly to show much, so the
 * jackknife's variance, which rests on every test row, is a floor that the spread between folds can only raise.
 * @param positives The positives tested in all folds. With few, the variance itself is uncertain.
 */
export function pairedTest(folds: readonly FoldDifference[], positives: number): P {
  const differences = folds.map(({ difference }) => difference);
  const within = meanOf(folds.map(({ variance }) => variance));
  if (within === null) return null;
  const between = (spreadOf(differences) ?? 0) ** 2;
  const variance = (Math.max(within, (within + between) / 2) * (folds.length > 1 ? SHARED_TRAINING : 1)) / folds.length;
  return twoSided(meanOf(differences)! / Math.sqrt(variance), (t) => tCdf(t, Math.max(1, positives - 1) / 2));
}

/** For each row, how the average precision would change if that row were left out. Both classes must be present. */
export function leaveOneOut(scores: Float64Array, labels: Uint8Array): Float64Array {
  const curve = exactCurve(scores, labels);
  const changes = averagePrecisionChanges(curve);
  return scores.map((score, row) => changes[labels[row]][pointAt(curve, score)]);
}

/** At each point of an exact curve, the change in average precision without a negative and without a positive. */
export function averagePrecisionChanges(curve: Curve): Float64Array[] {
  const { tp, fp } = curve;
  const { positives } = curveTotals(curve);
  const precisions = rankingMetrics(curve).averagePrecision! * positives;
  const [withoutNegative, withoutPositive] = [new Float64Array(tp.length), new Float64Array(tp.length)];
  // A row affects the precision at its own score and at every lower one, so the changes add up from the bottom.
  for (let point = tp.length - 1, gained = 0, lost = 0; point >= 0; point--) {
    const [arriving, flagged] = [tp[point] - (tp[point - 1] ?? 0), tp[point] + fp[point]];
    const precision = tp[point] / flagged;
    const precisionWithoutPositive = flagged > 1 ? (tp[point] - 1) / (flagged - 1) : 0;
    if (flagged > 1) gained += arriving * (tp[point] / (flagged - 1) - precision);
    lost += arriving * (precision - precisionWithoutPositive);
    withoutNegative[point] = gained / positives;
    withoutPositive[point] =
      positives > 1 ? (precisions - lost - precisionWithoutPositive) / (positives - 1) - precisions / positives : 0;
  }
  return [withoutNegative, withoutPositive];
}

/** `leaveOneOut` for the mean average precision of several classes, each against the rest. */
export function meanLeaveOneOut(scores: readonly Float64Array[], labels: readonly Uint8Array[]): Float64Array {
  const mean = new Float64Array(labels[0].length);
  scores.forEach((own, c) =>
    leaveOneOut(own, labels[c]).forEach((change, row) => (mean[row] += change / scores.length)),
  );
  return mean;
}

/** The jackknife variance of the difference between two methods. A group's rows are left out together. */
export function jackknifeVariance(first: Float64Array, second: Float64Array, { of, count }: Groups): number {
  const byGroup = new Float64Array(count);
  let total = 0;
  for (let row = 0; row < of.length; row++) {
    byGroup[of[row]] += first[row] - second[row];
    total += first[row] - second[row];
  }
  return count > 1 ? ((dot(byGroup, byGroup) - total ** 2 / count) * count) / (count - 1) : 0;
}

/** The variance of a ROC AUC, by Hanley and McNeil (1982). At 0.5 it is that of guessing. */
export function rocAucVariance(auc: number, { positives, negatives }: ClassCounts): number {
  const [ofPositives, ofNegatives] = [auc / (2 - auc), (2 * auc ** 2) / (1 + auc)];
  return (
    (auc * (1 - auc) + (positives - 1) * (ofPositives - auc ** 2) + (negatives - 1) * (ofNegatives - auc ** 2)) /
    (positives * negatives)
  );
}

/** The pooled z-test for two accuracies, each measured on `rows` rows. */
export function twoProportionZ(first: number, second: number, rows: number): { z: number | null; p: P } {
  const pooled = (first + second) / 2;
  const z = (first - second) / Math.sqrt((pooled * (1 - pooled) * 2) / rows);
  return Number.isFinite(z) ? { z, p: twoSided(z, (value) => normalCdf(value, 0, 1)) } : { z: null, p: null };
}

/** Holm's step-down correction. @param family The number of tests that these were picked from. */
export function holm(values: readonly P[], family = 0): P[] {
  const ascending = values.filter((p) => p !== null).sort((a, b) => a - b);
  const scaled = ascending.map((p, rank) => Math.min(1, p * (Math.max(family, ascending.length) - rank)));
  return values.map((p) => (p === null ? null : Math.max(...scaled.slice(0, ascending.indexOf(p) + 1))));
}

/** A NaN statistic is 0 ÷ 0, which means that the two methods never differed. */
function twoSided(statistic: number, cdf: (value: number) => number): number {
  if (Number.isNaN(statistic)) return 1;
  return Number.isFinite(statistic) ? 2 * cdf(-Math.abs(statistic)) : 0;
}
