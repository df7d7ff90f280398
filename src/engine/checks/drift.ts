// How a column of new rows differs from the training column.
import chiSquareCdf from '@stdlib/stats-base-dists-chisquare-cdf';
import { note, warning, type Diagnostic } from '../../diagnostics/diagnostic';
import type { ColumnProfile, Tally } from '../dataset/profile';
import { sum } from '../math/statistics';

/** Fewer rows than this may be unusual by chance or by choice, and so are never refused. */
export const ROWS_TO_TELL = 30;
/** Numbers this many times larger or smaller on average are taken to be in other units. */
const OTHER_UNITS = 8;
/** A shift is noted if its total variation distance is at least this, and its p-value is below this. */
const NOTED = { distance: 0.2, pValue: 1e-4 };

/** A warning if the new cells cannot be the same kind of values, a note if they have shifted, and otherwise nothing. */
export function driftOf(column: string, { tally: then }: ColumnProfile, now: Tally): Diagnostic | undefined {
  const [before, rows] = [sum(then.counts), sum(now.counts)];
  if (rows < ROWS_TO_TELL) return undefined;
  const [wasBlank, blank] = [then.counts.at(-1)! / before, now.counts.at(-1)!];
  if (blank === rows && wasBlank < 0.5) return warning('column-gone-blank', { column });

  if (Math.min(then.sizes[0], now.sizes[0]) >= ROWS_TO_TELL) {
    const [meanThen, meanNow] = [then, now].map(({ sizes: [count, total] }) => total / count);
    const spread = Math.sqrt(Math.max(0, then.sizes[2] / then.sizes[0] - meanThen ** 2));
    const change = meanNow - meanThen;
    if (Math.abs(change) >= Math.max(Math.log10(OTHER_UNITS), spread))
      return warning('column-other-scale', { column, value: 10 ** change });
  }
  if (now.far >= ROWS_TO_TELL && now.far > (rows - blank) / 2) return warning('column-far-out', { column });

  const value = distanceBetween(then.counts, now.counts);
  if (value < NOTED.distance) return undefined;
  // Pearson's test that both tallies come from one distribution.
  const bins = [...now.counts.keys()].filter((bin) => then.counts[bin] + now.counts[bin] > 0);
  const gaps = bins.map((bin) => now.counts[bin] / rows - then.counts[bin] / before);
  const statistic = sum(bins.map((bin, i) => (gaps[i] ** 2 * rows * before) / (then.counts[bin] + now.counts[bin])));
  return 1 - chiSquareCdf(statistic, bins.length - 1) < NOTED.pValue
    ? note('column-shifted', { column, value })
    : undefined;
}

/** The total variation distance: the share of the rows that would have to move to make two histograms alike. */
export function distanceBetween(then: readonly number[], now: readonly number[]): number {
  const [before, rows] = [sum(then), sum(now)];
  return sum(now.map((count, bin) => Math.abs(count / rows - then[bin] / before))) / 2;
}
