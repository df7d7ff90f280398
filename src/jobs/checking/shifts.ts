// The columns and the scores of new rows, set band by band beside those of the training rows.
import { word, type Diagnostic } from '../../diagnostics/diagnostic';
import { percent } from '../../diagnostics/wording';
import { showNumber } from '../../engine/checks/distribution';
import { distanceBetween } from '../../engine/checks/drift';
import type { Tally } from '../../engine/dataset/profile';
import type { ColumnSpec } from '../../engine/dataset/table';
import { sum } from '../../engine/math/statistics';
import { positivesIn, rowsMeasured, type ModelPerformance } from '../../engine/metrics/performance';
import { RELIABILITY_EDGES } from '../../engine/metrics/score';
import type { SavedModel } from '../../io/model/model-file';
import type { ModelCheck, Shift } from '../../protocol/report/model-check';

/** @param then The rows in each band in training, if the model recorded them. */
function shiftOf(labels: readonly string[], then: readonly number[] | undefined, now: readonly number[]): Shift {
  const bands = labels.map((label, band) => ({
    label,
    then: then ? then[band] / sum(then) : null,
    now: now[band] / sum(now),
  }));
  return {
    distance: then ? distanceBetween(then, now) : null,
    bands: bands.filter((band) => band.then || band.now),
  };
}

/**
 * The bands below the share of positives count as one. Held-out scores come from fewer trees or rows than the model's
 * own, so down there the two differ even on the same kind of rows.
 */
export function scoreShift(then: ModelPerformance | undefined, now: readonly number[]): Shift {
  const prevalence = then ? positivesIn(then) / rowsMeasured(then) : 0;
  const first = Math.max(
    0,
    RELIABILITY_EDGES.findLastIndex((edge) => edge <= prevalence),
  );
  const pooled = (counts: readonly number[]): number[] => [sum(counts.slice(0, first + 1)), ...counts.slice(first + 1)];
  const edges = [0, ...RELIABILITY_EDGES.slice(first), 1].map(percent);
  const labels = edges.slice(1).map((top, band) => `${edges[band]} to ${top}`);
  return shiftOf(labels, then && pooled(then.bins.map(({ rows }) => rows)), pooled(now));
}

/** The columns that have a profile. Those with a finding come first, and then those that moved the model most. */
export function columnShifts(
  { columns, reliance }: SavedModel,
  tallies: ReadonlyMap<string, Tally>,
  changes: readonly Diagnostic[],
): ModelCheck['columns'] {
  const shifts = columns.flatMap((spec, index) => {
    const { name, profile } = spec;
    const now = tallies.get(name);
    if (!profile || !now) return [];
    const change = changes.find(({ params }) => params.column === name);
    return {
      name,
      reliance: reliance?.[index] ?? null,
      ...shiftOf(bandLabels(spec), profile.tally.counts, now.counts),
      ...(change && { finding: { severity: change.severity, text: word(change) } }),
    };
  });
  type Column = ModelCheck['columns'][number];
  const gravity = ({ finding }: Column): number => (finding ? 1 + Number(finding.severity === 'warning') : 0);
  const weight = ({ distance, reliance: share }: Column): number => (distance ?? 0) * (share ?? 1);
  return shifts.sort((a, b) => gravity(b) - gravity(a) || weight(b) - weight(a));
}

function bandLabels({ levels, profile }: ColumnSpec): string[] {
  const { keys, usual } = profile!;
  if (!usual) return [...keys.map((level) => levels[level]), '(others)', '(blank)'];
  const tops = keys.map((top) => showNumber(Math.abs(top) < 1000 ? Number(top.toPrecision(4)) : top));
  const ranges = tops.map((top, band) => (band === 0 ? `up to ${top}` : `${tops[band - 1]} to ${top}`));
  return [...ranges, `over ${tops.at(-1)}`, '(blank)'];
}
