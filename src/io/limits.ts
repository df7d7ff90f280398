// The limits on a table's size.
import { totalmem } from 'node:os';
import { InputError } from '../diagnostics/diagnostic';

const GB = 2 ** 30;

/**
 * `bytes`, `rows` and `cells` apply only to a table that is held in memory. The others also apply to streamed input.
 */
export const limits = {
  bytes: 8 * GB,
  rows: 20_000_000,
  cells: 1_000_000_000,
  columns: 20_000,
  cellLength: 1_000_000,
  rowLength: 16_000_000,
} as const;

export function checkBytes(name: string, bytes: number): void {
  if (bytes <= limits.bytes) return;
  throw new InputError('too-many-bytes', { file: name, value: bytes / GB, limit: limits.bytes / GB });
}

export function checkColumns(columns: number, line?: number): void {
  if (columns <= limits.columns) return;
  throw new InputError('too-many-columns', { count: columns, limit: limits.columns, line });
}

/** The most rows that fit in half the memory, at 8 bytes a cell. The other half is left for training. */
export function rowLimit(columns: number): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.min(limits.rows, Math.floor(Math.min(limits.cells, memory / 2 / 8) / columns));
}

export function tooManyRows(name: string, columns: number): InputError {
  const limit = rowLimit(columns);
  return limit === limits.rows
    ? new InputError('too-many-rows', { file: name, limit })
    : new InputError('too-many-cells', { file: name, limit, count: columns });
}

export const cellTooLong = (line: number): InputError =>
  new InputError('cell-too-long', { line, limit: limits.cellLength });
export const rowTooLong = (line: number): InputError =>
  new InputError('row-too-long', { line, limit: limits.rowLength });
