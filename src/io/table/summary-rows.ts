// Rows that describe a table and are no part of it: units under its header, and totals at its end. A row is left out
// only where the other rows show that it is not one of them.
import { sum } from '../../engine/math/statistics';
import { CellReader, Form } from '../cells/cell-reader';
import { textOf, type Batch, type Cell, type ColumnCells } from '../table-source';

export const MAX_FOOTER_ROWS = 10;
const LABEL =
  /^\s*(?:(?:grand |sub-?)?total(?:e?s|e)?|sum|summe|gesamt|合计|合計|итого|(?<mean>average|mean)|(?<count>count))[\s:]*$/i;
/** The cells above a labelled total may have been rounded when they were saved. */
const TOLERANCE = { labelled: 0.005, unlabelled: 1e-9 };
/** The fewest numbers other than zero whose sum proves a total. */
const LEAST_TERMS = { labelled: 2, unlabelled: 3, ofPart: 10 };
const UNIT =
  /^(?:[([].*[)\]]|.*[%°/²³µ\p{Sc}].*|\p{L}{1,3}\d?|mmHg|(?:year|month|week|day|hour|minute|second|unit|count)s?)$/iu;

const readers = (['.', ','] as const).map((decimal) => new CellReader({ type: 'number', decimal }));

function formOf(cell: Cell): number {
  readers[0].read(cell);
  return readers[0].form;
}

const isWord = (cell: Cell): boolean => formOf(cell) === Form.Word;
const isValue = (cell: Cell): boolean => formOf(cell) >= Form.Number;
const holdsValues = (cells: Cell[]): boolean => cells.some(isValue) && !cells.some(isWord);

/** A row as a note quotes it. */
export const lineOf = (row: readonly Cell[]): string => row.map(textOf).join(' ').trim().slice(0, 200);

/** Whether a row has no value and no word that recurs below it, and mostly units over the columns of values. */
export function isUnitsRow(row: readonly Cell[] | undefined, below: readonly (readonly Cell[])[]): boolean {
  if (!row || row.some(isValue)) return false;
  const worded = [...row.keys()].filter((column) => isWord(row[column]));
  if (worded.some((column) => below.some((other) => other[column] === row[column]))) return false;
  const overValues = worded.filter((column) => holdsValues(below.map((other) => other[column] ?? null)));
  const units = overValues.filter((column) => UNIT.test(textOf(row[column]).trim())).length;
  // One odd cell beside a name is a real row.
  return 2 * units >= overValues.length && units >= Math.min(2, Math.max(1, worded.length));
}

/** Every row of totals has such a cell, so a table's last rows need no closer look if they have none. */
export const mayMarkTotals = (cell: string): boolean => cell.trim() === '' || LABEL.test(cell);

/**
 * The position of the row at which a table's totals start, or its number of rows. Remarks may follow the totals.
 * @param isWhole Whether the batch is the whole table, and not only its last rows.
 */
export function totalsStart(batch: Batch, isWhole: boolean): number {
  const first = Math.max(1, batch.rowCount - MAX_FOOTER_ROWS);
  const last = batch.rows(Array.from({ length: batch.rowCount - first }, (_, i) => first + i));
  const columns: ColumnCells[] = [];
  const isRemark = (row: readonly Cell[]): boolean => !row.some(isValue) && row.filter(isWord).length === 1;
  const start = last.findIndex((_, start) => {
    const above = (column: number): Cell[] => [...(columns[column] ??= batch.column(column)).slice(0, first + start)];
    return last.slice(start).every((row, i) => (i > 0 && isRemark(row)) || isTotals(row, above, isWhole));
  });
  return start < 0 ? batch.rowCount : first + start;
}

/** Its only word may be a label such as "Total", which is a category if it also stands higher in its column. */
function isTotals(row: readonly Cell[], above: (column: number) => Cell[], isWhole: boolean): boolean {
  const [word, otherWord] = [...row.keys()].filter((column) => isWord(row[column]));
  const numbers = [...row.keys()].filter((column) => isValue(row[column]));
  if (otherWord !== undefined || numbers.length === 0) return false;
  const holds = (test: (value: number, terms: number[]) => boolean) => (column: number) =>
    readers.some((reader) => {
      const terms = above(column).map((cell) => reader.read(cell));
      return test(reader.read(row[column]), terms.filter(Number.isFinite));
    });
  if (word === undefined) {
    const hasBlank = row.some((cell) => textOf(cell).trim() === '');
    return isWhole && hasBlank && numbers.every(holds((value, terms) => isSum(value, terms, 'unlabelled')));
  }

  const label = LABEL.exec(textOf(row[word]));
  if (!label || numbers[0] < word || above(word).includes(row[word])) return false;
  const { mean, count } = label.groups!;
  // No real row has such a word in a column of numbers or dates.
  if (holdsValues(above(word))) return true;
  if (!isWhole && (mean || count)) return false;
  if (mean) return numbers.every(holds((value, terms) => isNear(value, sum(terms) / terms.length, 'labelled')));
  if (count) return numbers.every(holds((value, terms) => value === terms.length));
  return numbers.some(holds((value, terms) => (isWhole ? isSum(value, terms, 'labelled') : outweighs(value, terms))));
}

type Evidence = keyof typeof TOLERANCE;

const countNonZero = (terms: number[]): number => terms.filter(Boolean).length;
const isNear = (value: number, expected: number, evidence: Evidence): boolean =>
  Math.abs(value - expected) < TOLERANCE[evidence] * Math.abs(value);
const isSum = (value: number, terms: number[], evidence: Evidence): boolean =>
  countNonZero(terms) >= LEAST_TERMS[evidence] && isNear(value, sum(terms), evidence);
/** A long file is read in parts, so only its last rows can be added up. */
const outweighs = (value: number, terms: number[]): boolean =>
  countNonZero(terms) >= LEAST_TERMS.ofPart && Math.abs(value) >= sum(terms.map(Math.abs));
