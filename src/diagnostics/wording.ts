// How numbers, lists and users' own text are written in a message.

const TIDY_ASCII = /^(?!')[!-~]+(?: [!-~]+)*$/;
/** The signs that start a formula in a spreadsheet, for use in a regex character class. */
export const FORMULA_SIGNS = String.raw`=+\-@＝＋－＠`;
const FORMULA_GUARD = new RegExp(`^' *(?=[${FORMULA_SIGNS}])`);
const LISTED_NAMES = 12;
const QUOTED_LENGTH = 60;

/** `toFixed`, without the minus sign that it leaves on a value that rounds to zero. */
export const withDecimals = (value: number, decimals: number): string =>
  value.toFixed(decimals).replace(/^-(?=[0.]+$)/, '');

/** A metric to three decimals, or a dash where it is undefined. */
export const formatFigure = (figure: number | null | undefined): string =>
  typeof figure === 'number' ? withDecimals(figure, 3) : '–';

/** A whole number with thousands separators. Counts averaged over repeats are rounded. */
export const formatCount = (count: number): string =>
  // This avoids `toLocaleString`, whose first call takes longer than reading a small file.
  String(Math.round(count)).replace(/\B(?=(?:\d{3})+$)/g, ',');

/** An amount that may be negative. A small one keeps three significant digits. */
export const formatGain = (amount: number): string =>
  (amount < 0 ? '−' : '') +
  (Math.abs(amount) < 100 ? String(Number(Math.abs(amount).toPrecision(3))) : formatCount(Math.abs(amount)));

export const formatInterval = (interval: readonly number[]): string => interval.map(formatFigure).join('–');

export const countOf = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${Math.round(count) === 1 ? '' : 's'}`;

export const formatP = (p: number): string => (p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`);

/** "a", "a and b", "a, b and c". */
export function listOf(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items[items.length - 1]}`;
}

/** Trims text, collapses runs of spaces, and removes invisible characters and the `'` that guards a formula. */
export function tidy(text: string): string {
  if (TIDY_ASCII.test(text)) return text;
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\u200b\u200e\u200f\u2060]/gu, '')
    .trim()
    .replace(FORMULA_GUARD, '')
    .normalize('NFC');
}

/** Like `tidy`, but also replaces full-width and other compatibility characters with plain ones. */
export const tidyForm = (text: string): string => (TIDY_ASCII.test(text) ? text : tidy(text).normalize('NFKC'));

/** Users' text inside a message: quoted, on one line and of bounded length. */
export function quote(text: string): string {
  const shown = tidy(text.slice(0, 4 * QUOTED_LENGTH));
  return `"${shown.length > QUOTED_LENGTH ? `${shown.slice(0, QUOTED_LENGTH)}…` : shown}"`;
}

export function quoteAll(names: readonly string[]): string {
  const more = names.length > LISTED_NAMES ? ` and ${names.length - LISTED_NAMES} more` : '';
  return names.slice(0, LISTED_NAMES).map(quote).join(', ') + more;
}

/** A share as a percentage, with a decimal only where it has one. */
export const percent = (share: number): string => `${Number((100 * share).toFixed(1))}%`;

const MOST_NAMED = 6;

/** A list that ends in “5 others” if it is long. */
export function someOf(names: readonly string[]): string {
  if (names.length <= MOST_NAMED + 1) return listOf(names);
  return listOf([...names.slice(0, MOST_NAMED), `${names.length - MOST_NAMED} others`]);
}
