// 95% confidence intervals from out-of-fold scores. The variance is the jackknife's over groups. The interval is
// Wilson's at the sample size which that variance implies, so it stays within 0 and 1 and widens towards one half.
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import { largest } from '../math/arrays';
import { meanOf } from '../math/statistics';
import type { Metrics } from './catalog';
import { confusionMetrics, type Confusion } from './confusion';
import { curveTotals, exactCurve, pointAt, rankingMetrics, type Curve } from './curve';
import { averagePrecisionChanges, SHARED_TRAINING, SIGNIFICANT } from './significance';

const FROM_COUNTS = ['gMean', 'f1', 'precision', 'recall', 'specificity'] as const;
export const intervalMetricIds = ['averagePrecision', 'rocAuc', ...FROM_COUNTS] as const;
export type IntervalMetricId = (typeof intervalMetricIds)[number];
export type Interval = [low: number, high: number];
export type Intervals = Partial<Record<IntervalMetricId, Interval>>;

/** One class against the rest, with an entry for each tested row. */
export interface ClassPredictions {
  readonly labels: Uint8Array;
  readonly probabilities: Float64Array;
  readonly flagged: Uint8Array;
}

export interface Estimate {
  /** The figure over all the rows together. */
  readonly value: number;
  readonly variance: number;
  /** The number of groups that the figure rests on, such as those with a positive row. */
  readonly support: number;
}
export type Estimates = Partial<Record<IntervalMetricId, Estimate>>;

/** A metric of one class, and how it would change if a row were left out. */
interface Influence {
  readonly value: number | null;
  readonly support: number;
  readonly changeWithout: (row: number) => number;
}

/**
 * Each metric with its variance, as a mean over the classes for which it is defined.
 * @param groupOf Each row's group. A group's rows are left out together.
 */
export function estimateMetrics(classes: readonly ClassPredictions[], groupOf: Int32Array): Estimates {
  const size = largest(groupOf) + 1;
  const countGroups = (marks: Uint8Array, mark: number): number => {
    const seen = new Uint8Array(size);
    let count = 0;
    for (let row = 0; row < groupOf.length; row++)
      if (marks[row] === mark && !seen[groupOf[row]]) count += ++seen[groupOf[row]];
    return count;
  };
  const groups = countGroups(new Uint8Array(groupOf.length), 0);
  const byClass = classes.map((predictions) => influencesOf(predictions, countGroups));
  const estimates: Estimates = {};
  for (const id of intervalMetricIds) {
    const defined = byClass.map((influences) => influences[id]).filter(({ value }) => value !== null);
    if (defined.length === 0) continue;
    const changes = new Float64Array(size);
    for (const { changeWithout } of defined)
      for (let row = 0; row < groupOf.length; row++) changes[groupOf[row]] += changeWithout(row) / defined.length;
    let [total, squares] = [0, 0];
    for (let group = 0; group < size; group++) {
      total += changes[group];
      squares += changes[group] ** 2;
    }
    estimates[id] = {
      value: meanOf(defined.map(({ value }) => value))!,
      variance: groups > 1 ? (Math.max(0, squares - total ** 2 / groups) * groups) / (groups - 1) : 0,
      // The harmonic sum, since the class with the fewest rows decides most of a macro mean's error.
      support: defined.length / meanOf(defined.map(({ support }) => 1 / Math.max(1, support)))!,
    };
  }
  return estimates;
}

function influencesOf(
  { labels, probabilities, flagged }: ClassPredictions,
  countGroups: (marks: Uint8Array, mark: number) => number,
): Record<IntervalMetricId, Influence> {
  const curve = exactCurve(probabilities, labels);
  const ranking = rankingMetrics(curve);
  const points = new Int32Array(labels.length);
  const cells = [0, 0, 0, 0];
  for (let row = 0; row < labels.length; row++) {
    points[row] = pointAt(curve, probabilities[row]);
    cells[2 * labels[row] + flagged[row]]++;
  }
  const positiveGroups = countGroups(labels, 1);
  const ranked = (value: number | null, changesOf: (curve: Curve) => Float64Array[]): Influence => {
    const changes = value === null ? [] : changesOf(curve);
    return { value, support: positiveGroups, changeWithout: (row) => changes[labels[row]][points[row]] };
  };
  const confusionOf = ([tn, fp, fn, tp]: number[]): Confusion => ({ tn, fp, fn, tp });
  const whole = confusionMetrics(confusionOf(cells));
  const without = cells.map((count, cell) => confusionMetrics(confusionOf(cells.with(cell, Math.max(0, count - 1)))));
  const counted = (id: (typeof FROM_COUNTS)[number], support = positiveGroups): Influence => {
    const value = whole[id];
    const changes = Float64Array.from(without, (metrics) => (metrics[id] ?? value ?? 0) - (value ?? 0));
    return { value, support, changeWithout: (row) => changes[2 * labels[row] + flagged[row]] };
  };
  return {
    averagePrecision: ranked(ranking.averagePrecision, averagePrecisionChanges),
    rocAuc: ranked(ranking.rocAuc, rocAucChanges),
    gMean: counted('gMean'),
    f1: counted('f1'),
    precision: counted('precision', countGroups(flagged, 1)),
    recall: counted('recall'),
    specificity: counted('specificity', countGroups(labels, 0)),
  };
}

/** At each point of a curve, the change in ROC AUC without a negative and without a positive: DeLong's placements. */
function rocAucChanges(curve: Curve): Float64Array[] {
  const { positives, negatives } = curveTotals(curve);
  const auc = rankingMetrics(curve).rocAuc!;
  const above = (counts: ArrayLike<number>, point: number): number =>
    (counts[point] + (point > 0 ? counts[point - 1] : 0)) / 2;
  const points = new Float64Array(curve.tp.length);
  return [
    points.map((_, point) => (auc - above(curve.tp, point) / positives) / Math.max(1, negatives - 1)),
    points.map((_, point) => (auc - 1 + above(curve.fp, point) / negatives) / Math.max(1, positives - 1)),
  ];
}

/** How many standard errors a 95% interval spans on each side, allowing for the training rows that folds share. */
export function criticalValue(support: number): number {
  let [low, high] = [1, 13];
  while (high - low > 1e-3) {
    const middle = (low + high) / 2;
    if (tCdf(middle, Math.max(1, support - 1)) < 1 - SIGNIFICANT / 2) low = middle;
    else high = middle;
  }
  return high * Math.sqrt(SHARED_TRAINING);
}

/** A cross-validation's figures: their means and standard deviations over its splits, and the splits in one repeat. */
interface OverFolds extends Record<'metrics' | 'spread', Metrics> {
  readonly folds: number;
}

export function intervalsOf(estimates: Estimates, overFolds?: OverFolds): Intervals {
  const intervals: Intervals = {};
  for (const id of intervalMetricIds) {
    const estimate = estimates[id];
    const centre = overFolds ? overFolds.metrics[id] : estimate?.value;
    if (!estimate || typeof centre !== 'number') continue;
    const { value, support } = estimate;
    // The jackknife holds the models and thresholds fixed. Where they vary much, the spread between folds shows it.
    const between = overFolds ? (overFolds.spread[id] ?? 0) ** 2 / overFolds.folds : 0;
    const variance = Math.max(estimate.variance, between);
    // A perfect figure has no variance to measure, so it is treated as a plain proportion of its groups.
    const implied = (value * (1 - value)) / variance;
    const size = variance > 1e-20 && implied > 0 ? implied : support;
    const weight = criticalValue(support) ** 2 / size;
    // With few positives in a fold, a mean over folds is biased, so the interval also spans that of the pooled figure.
    const ends = [...wilson(centre, weight), ...wilson(value, weight)];
    intervals[id] = [Math.min(centre, ...ends), Math.max(centre, ...ends)];
  }
  return intervals;
}

/** @param weight The squared critical value over the sample size. */
function wilson(share: number, weight: number): Interval {
  const middle = (share + weight / 2) / (1 + weight);
  const half = Math.sqrt(weight * share * (1 - share) + weight ** 2 / 4) / (1 + weight);
  return [Math.max(0, middle - half), Math.min(1, middle + half)];
}
