import { sum } from '../../engine/evaluation/statistics';
import { type CellReader, Form, FORM_COUNT } from './cell-reader';

interface Example {
  readonly cell: string;
  readonly line: number;
}

/** What a column's cells look like. Its spelling is decided from this alone. */
export interface Tally {
  /** Cells of each `Form`. */
  readonly counts: number[];
  /** Cells that hold something but were read as missing, the first of them, and the first cell with two readings. */
  strays: number;
  stray?: Example;
  unsure?: Example;
  /** Up to `FEW` + 1 different words and, if there are any, as many different values. */
  words: string[];
  values: number[];
  /** The units after numbers, up to two, and the cells that have one. */
  units: string[];
  withUnit: number;
}

export const FEW = 12;

export function emptyTally(): Tally {
  return { counts: new Array<number>(FORM_COUNT).fill(0), strays: 0, words: [], values: [], units: [], withUnit: 0 };
}

/** A slice keeps the whole text that it was cut from in memory. Joining it to something makes a copy that does not. */
export const detached = (text: string): string => ` ${text}`.slice(1);

export function remember<T>(seen: T[], item: T, limit = FEW + 1): void {
  if (seen.length < limit && !seen.includes(item)) seen.push(item);
}

/** Counts `times` copies of the cell that `reader` has just read. */
export function tallyCell(tally: Tally, reader: CellReader, cell: string, line: number, times: number): void {
  const { form, unit } = reader;
  tally.counts[form] += times;
  if (form === Form.UnsureNumber || form === Form.UnsureDate) tally.unsure ??= { cell: detached(cell), line };
  if (form === Form.Word || unit !== undefined) tallyWord(tally, cell, unit, times);
}

function tallyWord(tally: Tally, cell: string, unit: string | undefined, times: number): void {
  if (tally.words.length <= FEW && !tally.words.includes(cell)) tally.words.push(detached(cell));
  if (unit === undefined) return;
  tally.withUnit += times;
  remember(tally.units, unit, 2);
}

export function addTally(total: Tally, part: Tally): void {
  part.counts.forEach((count, form) => (total.counts[form] += count));
  total.strays += part.strays;
  total.stray ??= part.stray;
  total.unsure ??= part.unsure;
  for (const word of part.words) remember(total.words, word);
  for (const value of part.values) remember(total.values, value);
  for (const unit of part.units) remember(total.units, unit, 2);
  total.withUnit += part.withUnit;
}

export const numbersIn = ({ counts }: Tally): number => sum(counts.slice(Form.Number, Form.Date));
export const datesIn = ({ counts }: Tally): number => sum(counts.slice(Form.Date));
/** Cells that are not missing. */
export const filledIn = ({ counts }: Tally): number => sum(counts) - counts[Form.Missing];
