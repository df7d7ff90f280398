// A model's figures in each period of the new rows.
import { showDate, showNumber } from '../../engine/checks/distribution';
import { DAY } from '../../engine/features/calendar';
import { indices } from '../../engine/math/arrays';
import { sortedNumbers } from '../../engine/math/sorting';
import { extent } from '../../engine/math/statistics';
import { measurePerformance, type Scored } from '../../engine/metrics/performance';
import type { ModelCheck } from '../../protocol/report/model-check';

const MOST_PERIODS = 12;
const POSITIVES_PER_PERIOD = 25;
/** From these spans on, periods are whole months or whole days. */
const SPANS = { months: 80 * DAY, days: 3 * DAY };

/**
 * Periods have about equally many rows, and on average enough positives to tell something.
 * @param times NaN for a row that is in no period. They are in milliseconds if `dated`.
 */
export function byPeriod(
  scored: Scored,
  times: Float64Array,
  dated: boolean,
  threshold: number,
): ModelCheck['periods'] {
  const timed = indices(times.length).filter((row) => !Number.isNaN(times[row]));
  const sorted = sortedNumbers(times.filter((time) => !Number.isNaN(time)));
  const positives = timed.reduce((total, row) => total + scored.labels[row], 0);
  const count = Math.min(MOST_PERIODS, Math.ceil(positives / POSITIVES_PER_PERIOD));
  const whole = { min: sorted[0], max: sorted[sorted.length - 1] };
  const cuts = Array.from({ length: count }, (_, period) => sorted[Math.floor((period * sorted.length) / count)]);
  const starts = [...new Set(dated ? cuts.map((cut) => roundedDown(cut, whole.max - whole.min)) : cuts)];
  if (starts.length < 2) return [];

  const show = (time: number): string => (dated ? showDate(time, whole) : showNumber(time));
  return starts.map((start, period) => {
    const end = starts[period + 1] ?? Infinity;
    const rows = timed.filter((row) => times[row] >= start && times[row] < end);
    const { min, max } = extent(times, rows);
    return { from: show(min), to: show(max), ...measurePerformance(scored, threshold, rows) };
  });
}

function roundedDown(time: number, span: number): number {
  const day = Math.floor(time / DAY) * DAY;
  if (span >= SPANS.months) return new Date(day).setUTCDate(1);
  return span >= SPANS.days ? day : time;
}
