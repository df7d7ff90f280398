import { counted, withCommas } from '../engine/dataset/names';

/** `toFixed`, without the minus sign that it leaves on a value that rounds to zero. */
export const withDecimals = (value: number, decimals: number): string =>
  value.toFixed(decimals).replace(/^-(?=[0.]+$)/, '');

/** A metric to three decimals, or a dash where it is undefined. */
export const formatFigure = (figure: number | null | undefined): string =>
  typeof figure === 'number' ? withDecimals(figure, 3) : '–';

/** A whole number with thousands separators. Counts averaged over repeats are rounded. */
export const formatCount = (count: number): string => withCommas(Math.round(count));

export const countOf = (count: number, noun: string): string => counted(Math.round(count), noun);

export const formatP = (p: number): string => (p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`);

/** "a", "a and b", "a, b and c". */
export function listOf(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items[items.length - 1]}`;
}
