// Deciding a column's type, decimal mark and date order from the forms of its cells.
import type { ColumnFormat, DateOrder, DecimalMark, TableColumn } from '../../engine/dataset/table';
import { sum } from '../../engine/math/statistics';
import type { ReadOptions } from '../../protocol/run-options';
import { textOf, type Cell } from '../table-source';
import { Form, FORM_COUNT, type CellReader } from './cell-reader';
import { compactDate } from './date';

/** A column with no more distinct values than this may hold codes rather than measurements. */
export const FEW = 12;
/** The share of cells that may fail to parse in a number or date column. */
const MAX_FAILURE_SHARE = 0.05;
/** If a column has both decimal marks or both date orders, one wins when it is this many times as common. */
const CLEAR_MAJORITY = 10;
/** Codes such as `V45` make a column of numbers categorical once they are too many to be slips of the hand. */
const LETTERED_CODE = /^[A-Z]{1,3}\d+(?:\.\d+)?[A-Z]?$/;
const FEWEST_CODES = 3;
const MIN_CODE_SHARE = 0.005;
const SHORT_CODE = /^(?!YES$)[A-Z]{2,5}$/;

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
  /** The numbers of cells like `>200`, `20190109`, `V45` and `EU`, and of those that are exactly `NA`. */
  limits: number;
  compactDates: number;
  letteredCodes: number;
  shortCodes: number;
  na: number;
  percents: number;
  firstLimit?: Example;
}

const TALLIES = [
  'parseFailures',
  'withUnit',
  'limits',
  'compactDates',
  'letteredCodes',
  'shortCodes',
  'na',
  'percents',
] as const;

/** What is known about a file's number and date formats before its cells are read. */
export interface FormatHints {
  /** `decimal` and `dateOrder` come from the user's options, and override whatever the cells suggest. */
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
  /** The decimal mark that is usual for the file format. It is used only if no cell shows the mark. */
  readonly usualDecimal?: DecimalMark;
  /** What else the user counts as missing. */
  readonly missing?: string[];
}

export function hintsOf({ decimal, dateOrder, missing }: ReadOptions, usualDecimal?: DecimalMark): FormatHints {
  return { decimal, dateOrder, usualDecimal, missing: missing?.length ? missing : undefined };
}

/**
 * A column holds numbers or dates if its other cells are rare, or are a few repeated words such as "not measured".
 * Otherwise it holds text.
 */
export function typeOf(forms: FormCounts): Pick<ColumnFormat, 'type' | 'unit'> {
  const { counts, withUnit } = forms;
  // Among few different numbers, a limit such as `>8` names a band.
  const bands = forms.values.length > FEW ? 0 : forms.limits;
  const [numbers, dates] = [numbersIn(forms) - withUnit - bands, datesIn(forms)];
  const words = counts[Form.Word] + withUnit + bands;
  const filled = numbers + dates + words;
  const mostly = (count: number): boolean => count >= 2 && filled - count <= Math.max(1, MAX_FAILURE_SHARE * filled);
  if (forms.units.length === 1 && mostly(withUnit)) return { type: 'number', unit: forms.units[0] };
  const values = Math.max(numbers, dates);
  if (values === 0) return { type: filledIn(forms) > 0 ? 'text' : 'number' };
  if (forms.letteredCodes >= Math.max(FEWEST_CODES, MIN_CODE_SHARE * filled) && numbers > dates)
    return { type: 'text' };
  if (mostly(dates + forms.compactDates)) return { type: 'date' };
  const measured = forms.words.length <= 3 && forms.values.length > FEW && numbers + dates - values <= 1;
  if (values < filled && !mostly(values) && !measured) return { type: 'text' };
  return { type: dates > numbers ? 'date' : 'number' };
}

/** Whether `NA` stands among codes like itself, as North America does beside `EU`, and so is not a missing value. */
export const naIsCodeIn = (forms: FormCounts): boolean =>
  forms.na > 0 && forms.words.length >= 2 && forms.shortCodes >= (1 - MAX_FAILURE_SHARE) * filledIn(forms);

/** Gives each column its decimal mark or date order: from the options, its own cells, or the other columns. */
export function settleFormats(
  types: readonly ColumnFormat[],
  formCounts: readonly FormCounts[],
  hints: FormatHints,
): ColumnFormat[] {
  const valued = formCounts.filter((_, column) => types[column].type !== 'text');
  const file = Object.values(Form).map((form) => valued.reduce((total, { counts }) => total + counts[form], 0));
  const fileDecimal = decimalOf(file);
  return types.map((given, column): ColumnFormat => {
    const { counts } = formCounts[column];
    const format = hints.missing ? { ...given, missing: hints.missing } : given;
    if (format.type === 'text') return format;
    if (format.type === 'date')
      return { ...format, order: hints.dateOrder ?? unlessMixed(orderOf(counts) ?? orderOf(file)) };
    const percent = formCounts[column].percents > (1 - MAX_FAILURE_SHARE) * numbersIn(formCounts[column]);
    return {
      ...format,
      ...(percent && { percent }),
      decimal: hints.decimal ?? unlessMixed(decimalOf(counts) ?? fileDecimal ?? hints.usualDecimal),
    };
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
  if (assumed.type !== settled.type || assumed.unit !== settled.unit || assumed.naIsCode !== settled.naIsCode)
    return false;
  const sameMark = (assumed.decimal ?? '.') === (settled.decimal ?? '.');
  return !unsureIn(forms, settled) || (sameMark && (assumed.order ?? 'dmy') === (settled.order ?? 'dmy'));
}

/** A column's first cell with two readings, if nothing in the file chooses between them. */
export function ambiguityIn(format: ColumnFormat, forms: FormCounts): TableColumn['ambiguity'] {
  return isAmbiguous(format, forms) ? forms.unsure : undefined;
}

export const isAmbiguous = (format: ColumnFormat, forms: FormCounts): boolean =>
  unsureIn(forms, format) && !format.decimal && !format.order;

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
    limits: 0,
    compactDates: 0,
    letteredCodes: 0,
    shortCodes: 0,
    na: 0,
    percents: 0,
  };
}

/** Counts `times` copies of the cell that `reader` has just read as `value`. */
export function countCell(
  forms: FormCounts,
  reader: CellReader,
  cell: Cell,
  value: number,
  line: number,
  times: number,
): void {
  const { form, unit } = reader;
  forms.counts[form] += times;
  if (reader.isPercent) forms.percents += times;
  if (form === Form.UnsureNumber || form === Form.UnsureDate) forms.unsure ??= { cell: detached(textOf(cell)), line };
  if (form === Form.Word || unit !== undefined) countWord(forms, textOf(cell), unit, times);
  else if (form === Form.Missing) forms.na += typeof cell === 'string' && cell.trim() === 'NA' ? times : 0;
  else if (reader.isLimit) {
    forms.limits += times;
    forms.firstLimit ??= { cell: detached(textOf(cell)), line };
  } else if (form === Form.Number && !Number.isNaN(compactDate(value))) forms.compactDates += times;
}

function countWord(forms: FormCounts, cell: string, unit: string | undefined, times: number): void {
  if (forms.words.length <= FEW && !forms.words.includes(cell)) forms.words.push(detached(cell));
  if (LETTERED_CODE.test(cell.trim())) forms.letteredCodes += times;
  if (SHORT_CODE.test(cell.trim())) forms.shortCodes += times;
  if (unit === undefined) return;
  forms.withUnit += times;
  remember(forms.units, unit, 2);
}

export function addFormCounts(total: FormCounts, part: FormCounts): void {
  part.counts.forEach((count, form) => (total.counts[form] += count));
  for (const tally of TALLIES) total[tally] += part[tally];
  total.firstLimit ??= part.firstLimit;
  total.firstFailure ??= part.firstFailure;
  total.unsure ??= part.unsure;
  for (const word of part.words) remember(total.words, word);
  for (const value of part.values) remember(total.values, value);
  for (const unit of part.units) remember(total.units, unit, 2);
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
