import { totalmem } from 'node:os';
import { InputError } from '../../diagnostics/errors';
import { withCommas } from '../../engine/dataset/names';

const GB = 2 ** 30;

/** Bytes, rows and cells bound a table that is held in memory. The others bound any input, streamed or not. */
export const limits = {
  bytes: 8 * GB,
  rows: 20_000_000,
  cells: 1_000_000_000,
  columns: 20_000,
  cellLength: 1_000_000,
  rowLength: 16_000_000,
} as const;

const REMEDY = 'Keep all the rare rows and a sample of the others, or fewer columns.';

export function checkBytes(name: string, bytes: number): void {
  if (bytes <= limits.bytes) return;
  throw new InputError(
    `${name} has ${(bytes / GB).toFixed(1)} GB, over the limit of ${limits.bytes / GB} GB. ${REMEDY}`,
  );
}

export function checkColumns(columns: number, line?: number): void {
  if (columns <= limits.columns) return;
  throw new InputError(
    `The table has ${withCommas(columns)} columns, over the limit of ${withCommas(limits.columns)}. Remove some, or check --separator.`,
    line,
  );
}

/** A table takes 8 bytes a cell and may fill half the memory: the methods need the rest. */
export function rowLimit(columns: number): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.min(limits.rows, Math.floor(Math.min(limits.cells, memory / 2 / 8) / columns));
}

export function tooManyRows(name: string, columns: number): InputError {
  const most = rowLimit(columns);
  const scope = most === limits.rows ? '' : ` for ${withCommas(columns)} columns in this machine's memory`;
  return new InputError(`${name} has more than ${withCommas(most)} rows, the limit${scope}. ${REMEDY}`);
}

export function outOfMemory(name: string): InputError {
  return new InputError(`${name} does not fit in the memory that this process may use. ${REMEDY}`);
}

export function cellTooLong(line: number): InputError {
  return new InputError(
    `Line ${line} has a cell of more than ${withCommas(limits.cellLength)} characters, which is the limit. Shorten it, or look there for a quote that is never closed.`,
    line,
  );
}

export function rowTooLong(line: number): InputError {
  return new InputError(
    `Line ${line} has more than ${withCommas(limits.rowLength)} characters, the limit for a row. Check that the file is a table with one row a line.`,
    line,
  );
}
