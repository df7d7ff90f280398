// Finding the table on a sheet, between the titles and units above it and the totals and remarks below it.
import { note, type Diagnostic } from '../../diagnostics/diagnostic';
import { findHeader } from '../csv/header';
import { isBlank } from '../csv/records';
import { batchOfRows, textOf, type Cell } from '../table-source';
import { isUnitsRow, lineOf, MAX_FOOTER_ROWS, totalsStart } from '../table/summary-rows';

const SAMPLE_ROWS = 120;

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
  const hasUnits = header && isUnitsRow(rows[first + 1], rows.slice(first + 2, SAMPLE_ROWS));
  const start = first + Number(header) + Number(hasUnits);
  const end = start + bodyLength(rows.slice(start), lines.slice(start));
  const table = rows.slice(first, end);
  const used = sheet[0].flatMap((_, column) => (table.some((row) => isFilled(row[column])) ? column : []));
  const cut = <T>(row: T[]): T[] => (used.length === row.length ? row : used.map((column) => row[column]));

  const notes = [];
  if (first > 0) notes.push(note('titles-skipped', { count: first, text: lineOf(rows[0]) }));
  if (!header) notes.push(note('no-header'));
  if (hasUnits) notes.push(note('units-skipped', { line: lines[first + 1], text: lineOf(rows[first + 1]) }));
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
  const isRemark = (row: number): boolean =>
    2 * filledCells(rows[row]) <= usualFill && afterGap >= 0 && row >= afterGap;
  let end = rows.length;
  while (end > least && isRemark(end - 1)) end--;
  return totalsStart(batchOfRows(rows.slice(0, end), lines), true);
}
