// What all sources with typed cells share: workbooks, Parquet files and tables in memory.
import { ranges, type Range } from '../../engine/math/arrays';
import {
  consecutiveLines,
  type Batch,
  type Cell,
  type Chunk,
  type ColumnCells,
  type TableSource,
} from '../table-source';

/** The most rows that `head` must be able to give. */
export const HEAD_ROWS = 2000;
const CELLS_PER_CHUNK = 50_000;

export interface TypedChunk extends Chunk {
  readonly columns: readonly ColumnCells[];
  /** The rows' lines, if some lines between them were skipped. */
  readonly lines?: readonly number[];
}

export const chunkRanges = (rows: number, columns: number): Range[] => ranges(rows, CELLS_PER_CHUNK / columns);

export function typedChunk(columns: readonly ColumnCells[], firstLine: number, lines?: readonly number[]): TypedChunk {
  const lineCount = lines?.length ? lines[lines.length - 1] - firstLine + 1 : columns[0].length;
  return { format: 'typed', firstLine, lineCount, length: 0, columns, lines };
}

export function decodeTyped(chunk: Chunk): Batch {
  const { columns, firstLine, lines } = chunk as TypedChunk;
  const rowCount = columns[0].length;
  const rowAt = (row: number): Cell[] => columns.map((cells) => (Number.isNaN(cells[row]) ? null : cells[row]));
  let all: Cell[][] | undefined;
  return {
    rowCount,
    lines: lines ?? consecutiveLines(firstLine, rowCount),
    column: (index) => columns[index],
    rows: (positions) => positions?.map(rowAt) ?? (all ??= Array.from({ length: rowCount }, (_, row) => rowAt(row))),
  };
}

/** The parts of a source whose rows are all in memory, given a way to make a chunk of any of them. */
export function heldRows(
  rows: number,
  columns: number,
  chunkOf: (range: Range) => TypedChunk,
): Pick<TableSource, 'expectedRows' | 'head' | 'chunks'> {
  const parts = chunkRanges(rows, columns);
  return {
    expectedRows: rows,
    head: (wanted) => decodeTyped(chunkOf({ start: 0, end: Math.min(Math.ceil(wanted), parts[0]?.end ?? 0) })),
    *chunks() {
      for (const part of parts) yield chunkOf(part);
    },
  };
}

/** A whole number as a double if that holds it exactly. */
export const narrowed = (value: bigint): number | bigint =>
  Number.isSafeInteger(Number(value)) ? Number(value) : value;
