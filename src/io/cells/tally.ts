import { sum } from '../../engine/math/statistics';
import { Form, FORM_COUNT, type CellReader } from './cell-reader';

interface Example {
  readonly cell: string;
  readonly line: number;
}

/** What a column's cells look like. Its spelling is decided from this alone. */
export interface FormCounts {
  /** Cells of each `Form`. */
  readonly counts: number[];
  /** Cells that hold something but were read as missing, the first of them, and the first cell with two readings. */
  parseFailures: number;
  firstFailure?: Example;
  unsure?: Example;
  /** Up to `FEW` + 1 different words and, if there are any, as many different values. */
  words: string[];
  values: number[];
  /** The units after numbers, up to two, and the cells that have one. */
  units: string[];
  withUnit: number;
}

export const FEW = 12;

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

/** A slice keeps the whole text that it was cut from in memory. Joining it to something makes a copy that does not. */
export const detached = (text: string): string => ` ${text}`.slice(1);

export function remember<T>(seen: T[], item: T, limit = FEW + 1): void {
  if (seen.length < limit && !seen.includes(item)) seen.push(item);
}

/** Counts `times` copies of the cell that `reader` has just read. */
export function countCell(forms: FormCounts, reader: CellReader, cell: string, line: number, times: number): void {
  const { form, unit } = reader;
  forms.counts[form] += times;
  if (form === Form.UnsureNumber || form === Form.UnsureDate) forms.unsure ??= { cell: detached(cell), line };
  if (form === Form.Word || unit !== undefined) countWord(forms, cell, unit, times);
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

export const numbersIn = ({ counts }: FormCounts): number => sum(counts.slice(Form.Number, Form.Date));
export const datesIn = ({ counts }: FormCounts): number => sum(counts.slice(Form.Date));
/** Cells that are not missing. */
export const filledIn = ({ counts }: FormCounts): number => sum(counts) - counts[Form.Missing];
