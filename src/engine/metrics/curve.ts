// The counts behind ROC and precision-recall curves, and the areas under them.
import { lastWhere, sortedNumbers } from '../math/sorting';
import type { Confusion } from './confusion';

/** The rows flagged at each threshold, by falling threshold. The last point flags every row. */
export interface Curve<Values = ArrayLike<number>> {
  readonly thresholds: Values;
  readonly tp: Values;
  readonly fp: Values;
}

/** One point for each distinct score. Rows whose score is NaN are left out. */
export function exactCurve(scores: Float64Array, labels: Uint8Array): Curve<Float64Array> {
  const positives = sortedScores(scores, labels, 1);
  const negatives = sortedScores(scores, labels, 0);
  const [thresholds, tp, fp] = [0, 1, 2].map(() => new Float64Array(positives.length + negatives.length));
  let p = positives.length;
  let n = negatives.length;
  let points = 0;
  for (; p > 0 || n > 0; points++) {
    const top = Math.max(p > 0 ? positives[p - 1] : -Infinity, n > 0 ? negatives[n - 1] : -Infinity);
    while (p > 0 && positives[p - 1] === top) p--;
    while (n > 0 && negatives[n - 1] === top) n--;
    thresholds[points] = top;
    tp[points] = positives.length - p;
    fp[points] = negatives.length - n;
  }
  return { thresholds: thresholds.subarray(0, points), tp: tp.subarray(0, points), fp: fp.subarray(0, points) };
}

function sortedScores(scores: Float64Array, labels: Uint8Array, label: number): Float64Array {
  const found = new Float64Array(scores.length);
  let count = 0;
  for (let i = 0; i < scores.length; i++) if (labels[i] === label && scores[i] >= 0) found[count++] = scores[i];
  return sortedNumbers(found.subarray(0, count));
}

export function curveTotals({ tp, fp }: Curve): { positives: number; negatives: number } {
  return { positives: tp[tp.length - 1] ?? 0, negatives: fp[fp.length - 1] ?? 0 };
}

/** The counts at one of a curve's points. Point −1 flags nothing. */
export function confusionAtPoint(curve: Curve, point: number): Confusion {
  const { positives, negatives } = curveTotals(curve);
  const tp = point < 0 ? 0 : curve.tp[point];
  const fp = point < 0 ? 0 : curve.fp[point];
  return { tp, fp, fn: positives - tp, tn: negatives - fp };
}

/** The last point whose threshold is at or above `threshold`, or −1. */
export function pointAt({ thresholds }: Curve, threshold: number): number {
  return lastWhere(thresholds.length, (point) => thresholds[point] >= threshold);
}

export const confusionAt = (curve: Curve, threshold: number): Confusion =>
  confusionAtPoint(curve, pointAt(curve, threshold));

/** The positives among the top `share` of the rows. Between two points, they are taken to be evenly spread. */
export function positivesInTop(curve: Curve, share: number): number {
  const { tp, fp } = curve;
  const { positives, negatives } = curveTotals(curve);
  const wanted = share * (positives + negatives);
  const point = lastWhere(tp.length - 1, (i) => tp[i] + fp[i] <= wanted);
  const [before, after] = [confusionAtPoint(curve, point), confusionAtPoint(curve, point + 1)];
  const [from, to] = [before.tp + before.fp, after.tp + after.fp];
  return before.tp + ((after.tp - before.tp) * (wanted - from)) / (to - from);
}

/** ROC AUC, with a tie counting a half, and step-wise average precision. Exact on an exact curve. */
export function rankingMetrics(curve: Curve): { averagePrecision: number | null; rocAuc: number | null } {
  const { positives, negatives } = curveTotals(curve);
  if (positives === 0 || negatives === 0) return { averagePrecision: null, rocAuc: null };
  const { tp, fp } = curve;
  let area = 0;
  let precisions = 0;
  for (let i = 0, lastTp = 0, lastFp = 0; i < tp.length; lastTp = tp[i], lastFp = fp[i], i++) {
    area += (fp[i] - lastFp) * (tp[i] + lastTp);
    precisions += ((tp[i] - lastTp) * tp[i]) / (tp[i] + fp[i]);
  }
  return { averagePrecision: precisions / positives, rocAuc: area / (2 * positives * negatives) };
}

/**
 * Keeps at most `limit` + 3 of a curve's points, including point `keep` and the one after it. They are evenly spaced in
 * the sum of recall, false-positive rate and the scaled logarithm of the rows flagged, so they are densest at the top.
 */
export function thinCurve(curve: Curve, limit: number, keep = -1): Curve<number[]> {
  const { positives, negatives } = curveTotals(curve);
  const logRows = Math.log(1 + positives + negatives);
  const thinned: Curve<number[]> = { thresholds: [], tp: [], fp: [] };
  const last = curve.tp.length - 1;
  let next = 0;
  for (let i = 0; i <= last; i++) {
    const tp = curve.tp[i];
    const fp = curve.fp[i];
    const along = (tp / (positives || 1) + fp / (negatives || 1) + Math.log(1 + tp + fp) / logRows) / 3;
    if (last >= limit && along < next && i !== keep && i !== keep + 1 && i !== last) continue;
    next = along + 1 / limit;
    thinned.thresholds.push(curve.thresholds[i]);
    thinned.tp.push(tp);
    thinned.fp.push(fp);
  }
  return thinned;
}
