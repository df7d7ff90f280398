// Matching names and labels that people spell in slightly different ways.
import { InputError } from '../../diagnostics/diagnostic';
import { tidyForm } from '../../diagnostics/wording';

const PLAIN_NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+|\d+,\d\d?)(?:e[+-]?\d+)?$/;
const foldName = (name: string): string => tidyForm(name).toLowerCase().replace(/[ _]+/g, ' ');

const TRUTH_KEYS = new Map(Object.entries({ true: '1', false: '0' }));

/** Removes the single quotes that some programs put around every label, as in `'-1'`. */
export const unquoted = (cell: string): string => (cell.includes("'") ? cell.replace(/^\s*'([^']+)'\s*$/, '$1') : cell);

/** A key that is the same for variants of one category or label: `Yes`, `'yes'` and `yes.`, or `1`, `1.0` and `True`. */
export function categoryKey(cell: string): string {
  const key = basicCategoryKey(unquoted(cell));
  return TRUTH_KEYS.get(key) ?? key;
}

/**
 * Finds a cell's position among levels. An exact match comes first, because a file can declare levels that differ only
 * in case.
 */
export function levelFinder(levels: readonly string[], keyOf = categoryKey): (cell: string) => number | undefined {
  const exact = new Map(levels.map((level, code) => [level, code]));
  const byKey = new Map(levels.map((level, code) => [keyOf(level), code]));
  return (cell) => exact.get(cell) ?? byKey.get(keyOf(cell));
}

/** The part of `categoryKey` that applies to a column whose format is `basic`. */
export function basicCategoryKey(cell: string): string {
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

/**
 * Finds a name's position, or −1. Without an exact match it ignores case and treats underscores as spaces, provided
 * that just one name then matches.
 */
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
    throw new InputError('no-such-column', { column: name, name: option, columns: names });
  };
}
