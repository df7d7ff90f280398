// Figures for each subgroup of the tested rows, and the gaps between subgroups that are beyond chance.
import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import { gather, indices, largest } from '../math/arrays';
import {
  estimateMetrics,
  intervalsOf,
  type ClassPredictions,
  type IntervalMetricId,
  type Intervals,
} from './intervals';
import { holm, SIGNIFICANT, Z_95 } from './significance';

/** Precision and average precision follow a subgroup's share of positives, so a gap in them says little by itself. */
export const gapMetricIds = ['rocAuc', 'recall', 'specificity'] as const;

interface Figures {
  readonly rows: number;
  readonly positives: number;
  /** Over the rows of all folds together. An undefined figure is left out. */
  readonly metrics: Partial<Record<IntervalMetricId, number>>;
  readonly intervals: Intervals;
}

interface Subgroup extends Figures {
  /** The metrics in which it differs from all the other rows together, with their figure. */
  readonly gaps: { metric: (typeof gapMetricIds)[number]; others: number }[];
}

/**
 * Holm's correction counts every subgroup and metric of every column.
 * @param columns For each column, every row's subgroup, numbered from 0 with none empty.
 */
export function compareSubgroups(
  predictions: ClassPredictions,
  groupOf: Int32Array,
  columns: readonly Uint8Array[],
): Subgroup[][] {
  const all = indices(groupOf.length);
  const figuresOf = (rows: Int32Array): Figures => {
    const labels = gather(predictions.labels, rows);
    const own = {
      labels,
      probabilities: gather(predictions.probabilities, rows),
      flagged: gather(predictions.flagged, rows),
    };
    const estimates = estimateMetrics([own], gather(groupOf, rows));
    return {
      rows: rows.length,
      positives: labels.reduce((count, label) => count + label, 0),
      metrics: Object.fromEntries(Object.entries(estimates).map(([id, { value }]) => [id, value])),
      intervals: intervalsOf(estimates),
    };
  };
  const tests: { subgroup: Subgroup; gap: Subgroup['gaps'][number]; p: number }[] = [];
  const subgroups = columns.map((subgroupOf) => {
    const count = largest(subgroupOf) + 1;
    return Array.from({ length: count }, (_, s) => {
      const subgroup: Subgroup = { ...figuresOf(all.filter((row) => subgroupOf[row] === s)), gaps: [] };
      // Of two subgroups, the second would repeat the first one's test.
      if (count <= 2 && s === count - 1) return subgroup;
      const rest = figuresOf(all.filter((row) => subgroupOf[row] !== s));
      for (const metric of gapMetricIds) {
        const others = rest.metrics[metric];
        if (others === undefined || subgroup.metrics[metric] === undefined) continue;
        tests.push({ subgroup, gap: { metric, others }, p: gapTest(subgroup, rest, metric) });
      }
      return subgroup;
    });
  });
  holm(tests.map(({ p }) => p)).forEach((p, t) => {
    if (p! < SIGNIFICANT) tests[t].subgroup.gaps.push(tests[t].gap);
  });
  return subgroups;
}

/** Newcombe's method: each side's error comes from the half of its interval that faces the other side. */
function gapTest(first: Figures, second: Figures, metric: IntervalMetricId): number {
  const [lower, higher] = [first, second]
    .map(({ metrics, intervals }) => ({ value: metrics[metric]!, interval: intervals[metric]! }))
    .sort((a, b) => a.value - b.value);
  const error = Math.hypot(lower.interval[1] - lower.value, higher.value - higher.interval[0]) / Z_95;
  return error > 0 ? 2 * normalCdf((lower.value - higher.value) / error, 0, 1) : 1;
}
