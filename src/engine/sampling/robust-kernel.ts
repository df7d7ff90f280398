// The `robust` KDE rule's treatment of one column: outliers set no bandwidth, and no value piles up on a bound.
import type { Column } from '../dataset/dataset';
import { gather, indices } from '../math/arrays';
import { sortedNumbers } from '../math/sorting';
import { deviationsOf, type Noise } from './kernel-noise';

/** Tukey's outer fences lie this many interquartile ranges beyond the quartiles. */
const FENCE = 3;

/**
 * Fills `cells` with the sources' values plus noise, which is reflected at the ends of the range that the `fitted` rows
 * have without their outliers (Silverman, 1986). No value moves onto an end. One that several rows share, such as a
 * zero or either value of a one-hot column, does not move off it, and neither does an outlier or a missing cell.
 */
export function drawRobustly(
  cells: Float64Array,
  { values, kind }: Column,
  fitted: Int32Array,
  sources: Int32Array,
  fillNoise: Noise,
): void {
  const own = gather(values, fitted);
  const usual = withinFences(sortedNumbers(own.filter((value) => !Number.isNaN(value))));
  const [low, high] = [usual[0], usual[usual.length - 1]];
  const [lowIsShared, highIsShared] = [usual[1] === low, usual[usual.length - 2] === high];
  const withoutOutliers = own.map((value) => (value >= low && value <= high ? value : NaN));
  fillNoise(cells, deviationsOf(withoutOutliers, indices(own.length), own));
  for (let i = 0; i < cells.length; i++) {
    const from = values[sources[i]];
    const free = (lowIsShared ? from > low : from >= low) && (highIsShared ? from < high : from <= high);
    const moved = reflect(from + cells[i], low, high);
    const to = kind === 'integer' ? Math.floor(moved + 0.5) : moved;
    cells[i] = free && to > low && to < high ? to : from;
  }
}

function withinFences(sorted: Float64Array): Float64Array {
  const quarter = sorted.length >> 2;
  const [first, third] = [sorted[quarter], sorted[sorted.length - 1 - quarter]];
  const reach = FENCE * (third - first);
  return sorted.filter((value) => value >= first - reach && value <= third + reach);
}

function reflect(value: number, low: number, high: number): number {
  return value < low ? 2 * low - value : value > high ? 2 * high - value : value;
}
