// The cells of a workbook's sheets, read by `read-excel-file` once its parts are known to be whole and of bounded size.
import { buffer } from 'node:stream/consumers';
import { zipSync } from 'fflate';
import readExcelFile from 'read-excel-file/universal';
import { sum } from '../../engine/math/statistics';
import { damaged, type InputFile } from '../bytes/file';
import { unzipped, type ZipEntry } from '../bytes/zip';
import { checkWorkbook } from '../limits';
import type { Cell } from '../table-source';

export const SHEET_ROWS = 1_048_576;
export const SHEET_COLUMNS = 16_384;
const WORKBOOK_PART = 'xl/workbook.xml';
/** Pictures, charts and the caches of pivot tables are never unpacked. */
const NEEDED_PART = /^xl\/(?:(?:worksheets\/)?(?!calcChain)[^/]+\.xml|_rels\/workbook\.xml\.rels)$/;
/** Matches the address of a row or a cell, and the slash that shows it to be empty. */
const ADDRESS = /\sr=["']([A-Z]*)(\d+)["'][^>/]*(\/?)/g;
/** The day on which a cell that holds only a time falls. */
const DAY_ZERO = Date.UTC(1899, 11, 30);
const DAY = 86_400_000;

export interface Sheet {
  readonly name: string;
  /** Every row from the first, all of one length. */
  readonly rows: Cell[][];
}

export const isWorkbook = (entries: readonly ZipEntry[]): boolean => entries.some(({ name }) => name === WORKBOOK_PART);

export async function readSheets(file: InputFile, entries: readonly ZipEntry[]): Promise<Sheet[]> {
  const needed = entries.filter(({ name }) => NEEDED_PART.test(name));
  checkWorkbook(file.origin.name, { bytes: sum(needed.map(({ size }) => size)) });
  const parts: Record<string, Buffer> = {};
  let cells = 0;
  for (const entry of needed) {
    parts[entry.name] = await buffer(unzipped(file, entry));
    checkWorkbook(file.origin.name, { cells: (cells += cellsSpanned(parts[entry.name].toString('latin1'))) });
  }
  // LibreOffice writes "true" for the 1904 date system, and the library knows only "1".
  parts[WORKBOOK_PART] = Buffer.from(parts[WORKBOOK_PART].toString().replace('date1904="true"', 'date1904="1"'));
  const sheets = await readExcelFile(zipSync(parts, { level: 0 }).buffer, { trim: false }).catch((error: unknown) =>
    damaged(file.origin.name, error),
  );
  return sheets.map(({ sheet, data }) => ({ name: sheet, rows: withExactDates(data) }));
}

/** The library fills the whole rectangle up to the furthest cell, so one stray cell can exhaust the memory. */
function cellsSpanned(xml: string): number {
  let [rows, columns] = [0, 0];
  for (const [, letters, digits, empty] of xml.matchAll(ADDRESS)) {
    let column = 0;
    for (let i = 0; i < letters.length; i++) column = 26 * column + letters.charCodeAt(i) - 64;
    if (+digits > SHEET_ROWS || column > SHEET_COLUMNS) return Infinity;
    if (column > 0 && !empty) [rows, columns] = [Math.max(rows, +digits), Math.max(columns, column)];
  }
  return rows * columns;
}

/** A workbook stores fractions of a day, which the library rounds down, so noon can arrive as 11:59:59.999. */
function withExactDates(rows: Cell[][]): Cell[][] {
  for (const row of rows) {
    row.forEach((cell, column) => {
      if (!(cell instanceof Date)) return;
      const time = cell.getTime() + Number(cell.getUTCMilliseconds() === 999);
      const date = Number.isNaN(time) ? null : new Date(time);
      row[column] = time >= DAY_ZERO && time < DAY_ZERO + DAY ? date!.toISOString().slice(11, 19) : date;
    });
  }
  return rows;
}
