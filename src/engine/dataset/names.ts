import { InputError } from '../../diagnostics/errors';

const PLAIN_NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+|\d+,\d\d?)(?:e[+-]?\d+)?$/;
const TIDY_ASCII = /^(?!')[!-~]+(?: [!-~]+)*$/;
/** For a character class: the signs that start a formula in a spreadsheet. */
export const FORMULA_SIGNS = String.raw`=+\-@＝＋－＠`;
const FORMULA_GUARD = new RegExp(`^' *(?=[${FORMULA_SIGNS}])`);
const LISTED_NAMES = 12;
const QUOTED_LENGTH = 60;

/** Without spaces around it, runs of them inside it, invisible characters, or the `'` that guards a formula. */
export function tidy(text: string): string {
  if (TIDY_ASCII.test(text)) return text;
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\u200b\u200e\u200f\u2060]/gu, '')
    .trim()
    .replace(FORMULA_GUARD, '')
    .normalize('NFC');
}

/** Tidy, and with plain characters for full-width and other such forms. */
export const tidyForm = (text: string): string => (TIDY_ASCII.test(text) ? text : tidy(text).normalize('NFKC'));

const foldName = (name: string): string => tidyForm(name).toLowerCase().replace(/[ _]+/g, ' ');

/** Equal for spellings of one category or label: `Yes`, ` yes` and `yes.`, or `1` and `1.0`. */
export function categoryKey(cell: string): string {
  const folded = tidyForm(cell).toLowerCase();
  const key = folded.endsWith('.') ? folded.replace(/(?<=[\p{L}\d])\.$/u, '') : folded;
  if (key.length > 32 || !PLAIN_NUMBER.test(key)) return key;
  const value = Number(key.replace(',', '.'));
  // Longer numbers are codes, which rounding would merge.
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? String(value) : key;
}

/** The lower-case words of a name such as `customerID` or `is_fraud`. */
export function wordsOf(name: string): string[] {
  const spaced = name.replace(/([a-z])([A-Z])/g, '$1 $2');
  return spaced.toLowerCase().match(/[a-z\d\u00c0-\uffff]+|#/g) ?? [];
}

/** Users' text inside a message: quoted, on one line and of bounded length. */
export function quote(text: string): string {
  const shown = tidy(text.slice(0, 4 * QUOTED_LENGTH));
  return `"${shown.length > QUOTED_LENGTH ? `${shown.slice(0, QUOTED_LENGTH)}…` : shown}"`;
}

export function quoteAll(names: readonly string[]): string {
  const more = names.length > LISTED_NAMES ? ` and ${names.length - LISTED_NAMES} more` : '';
  return names.slice(0, LISTED_NAMES).map(quote).join(', ') + more;
}

/** Not `toLocaleString`, whose first call takes longer than reading a small file. */
export const withCommas = (whole: number): string => String(whole).replace(/\B(?=(?:\d{3})+$)/g, ',');

export const counted = (count: number, noun: string): string => `${withCommas(count)} ${noun}${count === 1 ? '' : 's'}`;

/** Finds a name's position, or −1. Case, spaces and underscores matter only between names that differ in nothing else. */
export function nameFinder(names: readonly string[]): (name: string) => number {
  const exact = new Map(names.map((name, index) => [name, index]));
  const folded = new Map<string, number>();
  for (const [index, key] of names.map(foldName).entries()) folded.set(key, folded.has(key) ? -1 : index);
  return (name) => exact.get(name) ?? folded.get(foldName(name)) ?? -1;
}

/** Finds the column that an option names, or says which columns there are. */
export function columnFinder<T extends { readonly name: string }>(
  columns: readonly T[],
): (name: string, option: string) => T {
  const names = columns.map((column) => column.name);
  const find = nameFinder(names);
  return (name, option) => {
    const index = find(name);
    if (index >= 0) return columns[index];
    throw new InputError(`There is no column ${quote(name)} for ${option}. The columns are ${quoteAll(names)}.`);
  };
}
