// The limits on a table's size.
import { totalmem } from 'node:os';
import { InputError } from '../diagnostics/diagnostic';

const MB = 2 ** 20;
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
  /** A workbook is held in memory as XML and as objects, whether it is read or written. */
  workbookBytes: 400 * MB,
  workbookCells: 50_000_000,
  writtenWorkbookCells: 5_000_000,
} as const;

export function checkBytes(name: string, bytes: number): void {
  if (bytes <= limits.bytes) return;
  throw new InputError('too-many-bytes', { file: name, value: bytes / GB, limit: limits.bytes / GB });
}

/** @param projected The size that `bytes` suggest for the whole. It counts once they are many and it is far too large. */
export function checkUnpackedBytes(name: string, bytes: number, projected = bytes): void {
  const isClearlyOver = bytes > limits.bytes / 32 && projected > 1.5 * limits.bytes;
  if (!isClearlyOver && !(bytes > limits.bytes)) return;
  throw new InputError('unpacks-too-large', { file: name, limit: limits.bytes / GB });
}

export function checkWorkbook(name: string, { bytes = 0, cells = 0 }: { bytes?: number; cells?: number }): void {
  if (bytes <= limits.workbookBytes && cells <= limits.workbookCells) return;
  throw new InputError('workbook-too-large', {
    file: name,
    limit: limits.workbookBytes / MB,
    cells: limits.workbookCells,
  });
}

export function checkColumns(columns: number, line?: number): void {
  if (columns <= limits.columns) return;
  throw new InputError('too-many-columns', { count: columns, limit: limits.columns, line });
}

let memory: number | undefined;
/** The machine's memory in bytes, or the container's limit if that is less. Asking reads files, so it is done once. */
export const machineMemory = (): number => (memory ??= Math.min(totalmem(), process.constrainedMemory() || Infinity));

/** The most rows that fit in half the memory, at 8 bytes a cell. The other half is left for training. */
export function rowLimit(columns: number): number {
  return Math.min(limits.rows, Math.floor(Math.min(limits.cells, machineMemory() / 2 / 8) / columns));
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
