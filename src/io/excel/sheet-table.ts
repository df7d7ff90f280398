// Finding the table on a sheet, between the titles above it and the totals and remarks below it.
import { note, type Diagnostic } from '../../diagnostics/diagnostic';
import { sum } from '../../engine/math/statistics';
import { findHeader } from '../csv/header';
import { isBlank } from '../csv/records';
import { textOf, type Cell } from '../table-source';

const SAMPLE_ROWS = 120;
const MAX_FOOTER_ROWS = 10;
const TOTAL_LABEL =
  /^\s*(?:(?:grand |sub-?)?total(?:e?s|e)?|sum|summe|gesamt|average|mean|count|合计|合計|итого)[\s:]*$/i;

export interface SheetTable {
  readonly header?: string[];
  readonly width: number;
  readonly rows: Cell[][];
  /** Each row's number on the sheet. */
  readonly lines: number[];
  readonly notes: Diagnostic[];
}

const isFilled = (cell: Cell): boolean => cell !== null && (typeof cell !== 'string' || !isBlank(cell));
export const filledCells = (row: readonly Cell[]): number => row.reduce<number>((n, cell) => n + +isFilled(cell), 0);
const lineOf = (row: readonly Cell[]): string => row.map(textOf).join(' ').slice(0, 200);

/**
 * @param sheet At least one of its cells must be filled.
 * @param hasHeader The `header` option, if the user set it.
 */
export function findTable(sheet: Cell[][], hasHeader?: boolean): SheetTable {
  const lines = sheet.flatMap((row, index) => (row.some(isFilled) ? index + 1 : []));
  const rows = lines.map((line) => sheet[line - 1]);
  const sample = rows.slice(0, SAMPLE_ROWS).map((row) => row.map(textOf));
  // In a text file a title is a short line, which is how `findHeader` knows it.
  const asLines = sample.map((row) => (filledCells(row) === 1 ? row.filter(isFilled) : row));
  const { first, header } = findHeader(asLines, sheet[0].length, hasHeader);
  const start = first + Number(header);
  const end = start + bodyLength(rows.slice(start), lines.slice(start));
  const table = rows.slice(first, end);
  const used = sheet[0].flatMap((_, column) => (table.some((row) => isFilled(row[column])) ? column : []));
  const cut = <T>(row: T[]): T[] => (used.length === row.length ? row : used.map((column) => row[column]));

  const notes = [];
  if (first > 0) notes.push(note('titles-skipped', { count: first, text: lineOf(rows[0]) }));
  if (!header) notes.push(note('no-header'));
  if (end < rows.length)
    notes.push(note('footer-skipped', { count: rows.length - end, line: lines[end], text: lineOf(rows[end]) }));
  return {
    header: header ? cut(sample[first]) : undefined,
    width: used.length,
    rows: rows.slice(start, end).map(cut),
    lines: lines.slice(start, end),
    notes,
  };
}

/** The number of rows that are left without the footer. */
function bodyLength(rows: Cell[][], lines: number[]): number {
  const fills = rows.slice(0, SAMPLE_ROWS).map(filledCells);
  const usualFill = fills.sort((a, b) => a - b)[fills.length >> 1];
  const least = Math.max(1, rows.length - MAX_FOOTER_ROWS);
  const afterGap = lines.findIndex((line, row) => row >= least && line > lines[row - 1] + 1);
  const isFooter = (row: number): boolean => {
    const filled = filledCells(rows[row]);
    const isRemark = 2 * filled <= usualFill && afterGap >= 0 && row >= afterGap;
    return isRemark || hasTotalLabel(rows, row) || (filled < usualFill && holdsSums(rows, row));
  };
  let end = rows.length;
  while (end > least && isFooter(end - 1)) end--;
  return end;
}

/** A word such as "Average" that also stands higher in its column is a category. */
function hasTotalLabel(rows: Cell[][], row: number): boolean {
  const column = rows[row].findIndex(isFilled);
  const label = rows[row][column];
  return typeof label === 'string' && TOTAL_LABEL.test(label) && rows.findIndex((r) => r[column] === label) === row;
}

/** Whether some cell is the sum of the three or more numbers above it that are not zero. */
function holdsSums(rows: Cell[][], row: number): boolean {
  return rows[row].some((total, column) => {
    if (typeof total !== 'number') return false;
    const above = rows.slice(0, row).map((cells) => cells[column]);
    const terms = above.filter((cell): cell is number => typeof cell === 'number' && cell !== 0);
    return terms.length >= 3 && Math.abs(sum(terms) - total) < 1e-9 * Math.abs(total);
  });
}
