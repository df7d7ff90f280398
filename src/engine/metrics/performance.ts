// How a classifier did on some labelled rows. A model keeps this for its held-out rows, and `check` compares with it.
import * as v from 'valibot';
import { gather, indices } from '../math/arrays';
import { finiteNumber } from '../math/bounded';
import { confusionAt, exactCurve } from './curve';
import { estimateMetrics, intervalMetricIds, intervalsOf } from './intervals';
import { RELIABILITY_EDGES, reliabilityOf } from './score';

const metricId = v.picklist(intervalMetricIds);

export const performanceSchema = v.object({
  confusion: v.object({ tp: finiteNumber, fp: finiteNumber, fn: finiteNumber, tn: finiteNumber }),
  /** A metric that is undefined for these rows is left out. */
  metrics: v.record(metricId, finiteNumber),
  intervals: v.record(metricId, v.strictTuple([finiteNumber, finiteNumber])),
  /** For each band of probability: its rows, the sum of their probabilities, and its positives. */
  bins: v.pipe(
    v.array(v.object({ rows: finiteNumber, expected: finiteNumber, positives: finiteNumber })),
    v.length(RELIABILITY_EDGES.length + 1),
  ),
});
export type ModelPerformance = v.InferOutput<typeof performanceSchema>;

export interface Scored {
  /** NaN for a row that has none. */
  readonly probabilities: Float64Array;
  readonly labels: Uint8Array;
  /** Rows of one group are not independent, which widens the intervals. */
  readonly groups?: Int32Array;
}

/** @param rows The rows to measure. By default they are all that have a probability. */
export function measurePerformance(
  scored: Scored,
  threshold: number,
  rows = indices(scored.labels.length).filter((row) => scored.probabilities[row] >= 0),
): ModelPerformance {
  const probabilities = gather(scored.probabilities, rows);
  const labels = gather(scored.labels, rows);
  const flagged = labels.map((_, row) => Number(probabilities[row] >= threshold));
  const groups = scored.groups ? gather(scored.groups, rows) : indices(rows.length);
  const estimates = estimateMetrics([{ labels, probabilities, flagged }], groups);
  const curve = exactCurve(probabilities, labels);
  return {
    confusion: confusionAt(curve, threshold),
    metrics: Object.fromEntries(Object.entries(estimates).map(([id, { value }]) => [id, value])),
    intervals: intervalsOf(estimates),
    bins: reliabilityOf(curve).bins,
  };
}

export const positivesIn = ({ confusion: { tp, fn } }: ModelPerformance): number => tp + fn;
export const rowsMeasured = ({ confusion: { tp, fp, fn, tn } }: ModelPerformance): number => tp + fp + fn + tn;
export const shareFlagged = (of: ModelPerformance): number => (of.confusion.tp + of.confusion.fp) / rowsMeasured(of);
