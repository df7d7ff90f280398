// Deciding a column's type, decimal mark and date order from the forms of its cells.
import type { ColumnFormat, DateOrder, DecimalMark, TableColumn } from '../../engine/dataset/table';
import { sum } from '../../engine/math/statistics';
import { textOf, type Cell } from '../table-source';
import { Form, FORM_COUNT, type CellReader } from './cell-reader';

/** A column with no more distinct values than this may hold codes rather than measurements. */
export const FEW = 12;
/** The share of cells that may fail to parse in a number or date column. */
const MAX_FAILURE_SHARE = 0.05;
/** If a column has both decimal marks or both date orders, one wins when it is this many times as common. */
const CLEAR_MAJORITY = 10;

interface Example {
  readonly cell: string;
  readonly line: number;
}

/** A summary of what a column's cells look like. The column format is decided from this alone. */
export interface FormCounts {
  /** The number of cells of each `Form`. */
  readonly counts: number[];
  /** The number of cells that are not empty but were read as missing. */
  parseFailures: number;
  firstFailure?: Example;
  /** The first cell whose value depends on the decimal mark or the date order. */
  unsure?: Example;
  /** Up to `FEW` + 1 distinct words. If there are any words, up to as many distinct values are kept too. */
  words: string[];
  values: number[];
  /** Up to two distinct units seen after numbers, and the number of cells that have a unit. */
  units: string[];
  withUnit: number;
}

/** What is known about a file's number and date formats before its cells are read. */
export interface FormatHints {
  /** `decimal` and `dateOrder` come from the user's options, and override whatever the cells suggest. */
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
  /** The decimal mark that is usual for the file format. It is used only if no cell shows the mark. */
  readonly usualDecimal?: DecimalMark;
}

/**
 * A column holds numbers or dates if its other cells are rare, or are a few repeated words such as "not measured".
 * Otherwise it holds text.
 */
export function typeOf(forms: FormCounts): Pick<ColumnFormat, 'type' | 'unit'> {
  const { counts, withUnit } = forms;
  const [numbers, dates, words] = [numbersIn(forms) - withUnit, datesIn(forms), counts[Form.Word] + withUnit];
  const filled = numbers + dates + words;
  const mostly = (count: number): boolean => count >= 2 && filled - count <= Math.max(1, MAX_FAILURE_SHARE * filled);
  if (forms.units.length === 1 && mostly(withUnit)) return { type: 'number', unit: forms.units[0] };
  const values = Math.max(numbers, dates);
  if (values === 0) return { type: filledIn(forms) > 0 ? 'text' : 'number' };
  const measured = forms.words.length <= 3 && forms.values.length > FEW && numbers + dates - values <= 1;
  if (values < filled && !mostly(values) && !measured) return { type: 'text' };
  return { type: dates > numbers ? 'date' : 'number' };
}

/** Gives each column its decimal mark or date order: from the options, its own cells, or the other columns. */
export function settleFormats(
  types: readonly ColumnFormat[],
  formCounts: readonly FormCounts[],
  hints: FormatHints,
): ColumnFormat[] {
  const valued = formCounts.filter((_, column) => types[column].type !== 'text');
  const file = Object.values(Form).map((form) => valued.reduce((total, { counts }) => total + counts[form], 0));
  const fileDecimal = decimalOf(file);
  return types.map(({ type, unit }, column) => {
    const { counts } = formCounts[column];
    if (type === 'text') return { type };
    if (type === 'date') return { type, order: hints.dateOrder ?? unlessMixed(orderOf(counts) ?? orderOf(file)) };
    const decimal = hints.decimal ?? unlessMixed(decimalOf(counts) ?? fileDecimal ?? hints.usualDecimal);
    return { type, decimal, unit };
  });
}

function vote<T>(first: T, forFirst: number, second: T, forSecond: number): T | 'mixed' | undefined {
  if (forFirst + forSecond === 0) return undefined;
  if (forFirst >= CLEAR_MAJORITY * forSecond) return first;
  return forSecond >= CLEAR_MAJORITY * forFirst ? second : 'mixed';
}

const decimalOf = (counts: number[]) => vote<DecimalMark>('.', counts[Form.Point], ',', counts[Form.Comma]);

const orderOf = (counts: number[]) => vote<DateOrder>('dmy', counts[Form.DayFirst], 'mdy', counts[Form.MonthFirst]);

const unlessMixed = <T>(choice: T | 'mixed'): T | undefined => (choice === 'mixed' ? undefined : choice);

/** Whether cells read with `assumed` have the values that `settled` would give them. */
export function readsAlike(assumed: ColumnFormat, settled: ColumnFormat, forms: FormCounts): boolean {
  if (assumed.type !== settled.type || assumed.unit !== settled.unit) return false;
  const sameMark = (assumed.decimal ?? '.') === (settled.decimal ?? '.');
  return !unsureIn(forms, settled) || (sameMark && (assumed.order ?? 'dmy') === (settled.order ?? 'dmy'));
}

/** A column's first cell with two readings, if nothing in the file chooses between them. */
export function ambiguityIn(format: ColumnFormat, forms: FormCounts): TableColumn['ambiguity'] {
  return unsureIn(forms, format) && !format.decimal && !format.order ? forms.unsure : undefined;
}

const unsureIn = ({ counts }: FormCounts, { type }: ColumnFormat): boolean =>
  type !== 'text' && counts[type === 'date' ? Form.UnsureDate : Form.UnsureNumber] > 0;

export function emptyFormCounts(): FormCounts {
  return {
    counts: new Array<number>(FORM_COUNT).fill(0),
    parseFailures: 0,
    words: [],
    values: [],
    units: [],
    withUnit: 0,
  };
}

/** Counts `times` copies of the cell that `reader` has just read. */
export function countCell(forms: FormCounts, reader: CellReader, cell: Cell, line: number, times: number): void {
  const { form, unit } = reader;
  forms.counts[form] += times;
  if (form === Form.UnsureNumber || form === Form.UnsureDate) forms.unsure ??= { cell: detached(textOf(cell)), line };
  if (form === Form.Word || unit !== undefined) countWord(forms, textOf(cell), unit, times);
}

function countWord(forms: FormCounts, cell: string, unit: string | undefined, times: number): void {
  if (forms.words.length <= FEW && !forms.words.includes(cell)) forms.words.push(detached(cell));
  if (unit === undefined) return;
  forms.withUnit += times;
  remember(forms.units, unit, 2);
}

export function addFormCounts(total: FormCounts, part: FormCounts): void {
  part.counts.forEach((count, form) => (total.counts[form] += count));
  total.parseFailures += part.parseFailures;
  total.firstFailure ??= part.firstFailure;
  total.unsure ??= part.unsure;
  for (const word of part.words) remember(total.words, word);
  for (const value of part.values) remember(total.values, value);
  for (const unit of part.units) remember(total.units, unit, 2);
  total.withUnit += part.withUnit;
}

const numbersIn = ({ counts }: FormCounts): number => sum(counts.slice(Form.Number, Form.Date));
const datesIn = ({ counts }: FormCounts): number => sum(counts.slice(Form.Date));
/** The number of cells that are not missing. */
export const filledIn = ({ counts }: FormCounts): number => sum(counts) - counts[Form.Missing];

/** Copies a string. In V8 a substring keeps the whole original text in memory, and the copy does not. */
export const detached = (text: string): string => ` ${text}`.slice(1);

export function remember<T>(seen: T[], item: T, limit = FEW + 1): void {
  if (seen.length < limit && !seen.includes(item)) seen.push(item);
}
