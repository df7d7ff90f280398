// A column's distribution by class, as the bars of a histogram.
import type { Column } from '../dataset/dataset';
import type { Classes } from '../dataset/labels';
import type { ColumnStats } from './column-roles';

const MAX_BARS = 12;
const DAY = 86_400_000;

export interface Bar {
  readonly label: string;
  /** Rows per class. */
  readonly counts: number[];
}

export const rowsIn = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

/** A contingency table: the rows of each class in each of `bins` bins of values, and then in the missing cells. */
export function crossTabulate(
  values: Float64Array,
  { classOf, classCount }: Classes,
  bins: number,
  binOf: (value: number) => number,
): number[][] {
  const counts = new Int32Array((bins + 1) * classCount);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    counts[(Number.isNaN(value) ? bins : binOf(value)) * classCount + classOf[row]]++;
  }
  return Array.from({ length: bins + 1 }, (_, bin) => [...counts.subarray(bin * classCount, (bin + 1) * classCount)]);
}

/** One bar for each of the commonest categories, and one for all the others. */
export function categoryBars({ levels }: Column, table: number[][]): Bar[] {
  const bars = levels.map((label, level) => ({ label, counts: table[level] }));
  bars.sort((a, b) => rowsIn(b.counts) - rowsIn(a.counts));
  if (bars.length <= MAX_BARS) return bars;
  const others = bars.splice(MAX_BARS - 1);
  const counts = others[0].counts.map((_, c) => others.reduce((total, bar) => total + bar.counts[c], 0));
  return [...bars, { label: `${others.length} others`, counts }];
}

/** The first `most` different values of a sorted sample. */
export function distinctIn(sample: Float64Array, most: number): number[] {
  const distinct: number[] = [];
  for (let i = 0; i < sample.length && distinct.length < most; i++)
    if (i === 0 || sample[i] !== sample[i - 1]) distinct.push(sample[i]);
  return distinct;
}

/**
 * The lower edge of every bar but the first. Each value gets its own bar if there are few; otherwise edges are
 * quantiles.
 */
function rangeStarts(sample: Float64Array, { min, max }: ColumnStats): number[] {
  const few = new Set([min, max, ...distinctIn(sample, MAX_BARS + 1)]);
  if (few.size <= MAX_BARS) return [...few].sort((a, b) => a - b).slice(1);
  const starts: number[] = [];
  for (let at = 0; starts.length < MAX_BARS - 1;) {
    // The remaining rows are divided again after each bar, so that one very common value takes up only one bar.
    const from = sample[at];
    at += Math.ceil((sample.length - at) / (MAX_BARS - starts.length));
    while (sample[at] === from) at++;
    if (at >= sample.length) break;
    starts.push(sample[at]);
  }
  return starts;
}

/** Ranges of about equally many rows, each labelled with the least and greatest value in it. */
export function rangeBars(
  values: Float64Array,
  sample: Float64Array,
  stats: ColumnStats,
  classes: Classes,
  dates: boolean,
): Bar[] {
  const { classOf, classCount } = classes;
  const starts = new Float64Array(16).fill(Infinity);
  starts.set([stats.min, ...rangeStarts(sample, stats)]);
  const highest = starts.slice();
  const counts = new Int32Array(16 * classCount);
  countIntoBars(values, classOf, classCount, starts, highest, counts);
  const show = dates ? (value: number) => showDate(value, stats) : showNumber;
  return [...starts.filter(Number.isFinite)].map((start, bar) => ({
    label: show(start) === show(highest[bar]) ? show(start) : `${show(start)} to ${show(highest[bar])}`,
    counts: [...counts.subarray(bar * classCount, (bar + 1) * classCount)],
  }));
}

/** Counts each value into its bar by a branch-free binary search of 16 `starts`. `highest` gets each bar's maximum. */
function countIntoBars(
  values: Float64Array,
  classOf: Uint8Array,
  classCount: number,
  starts: Float64Array,
  highest: Float64Array,
  counts: Int32Array,
): void {
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    let bar = +(value >= starts[8]) << 3;
    bar += +(value >= starts[bar + 4]) << 2;
    bar += +(value >= starts[bar + 2]) << 1;
    bar += +(value >= starts[bar + 1]);
    counts[bar * classCount + classOf[row]]++;
    if (value > highest[bar]) highest[bar] = value;
  }
}

export function showNumber(value: number): string {
  return String(Math.abs(value) >= 1e5 ? Math.round(value) : Number(value.toPrecision(5)));
}

export function showDate(value: number, { min, max }: Pick<ColumnStats, 'min' | 'max'>): string {
  const [day, time] = new Date(value).toISOString().split('T');
  if (min >= 0 && max <= DAY) return time.slice(0, 8);
  return max - min >= MAX_BARS * DAY || value % DAY === 0 ? day : `${day} ${time.slice(0, 5)}`;
}
