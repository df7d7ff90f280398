// Tables in memory, as the library takes and returns them: sources of rows or columns, and a sink of plain objects.
import { createHash } from 'node:crypto';
import { isTypedArray } from 'node:util/types';
import { InputError } from '../diagnostics/diagnostic';
import { indices, type Range } from '../engine/math/arrays';
import type { ReadOptions } from '../protocol/run-options';
import { hintsOf } from './cells/column-format';
import { checkColumns } from './limits';
import { editedCell, type OutputRows, type OutputSchema, type TableSink } from './table-sink';
import { nameColumns, type Cell, type ColumnCells, type Row, type TableSource } from './table-source';
import { chunkRanges, decodeTyped, heldRows, typedChunk } from './typed/typed-source';

/** A table as columns of equal length. Each is a typed array, or an array of cells. */
export interface Columns {
  readonly columns: Readonly<Record<string, ArrayLike<Cell | undefined>>>;
}

export function openRows(objects: readonly Row[], options: ReadOptions): TableSource {
  const seen = new Set<string>();
  for (const [index, row] of objects.entries()) {
    if (typeof row !== 'object' || row === null) throw new InputError('row-not-an-object', { count: index + 1 });
    for (const key of Object.keys(row)) seen.add(key);
    checkColumns(seen.size);
  }
  if (seen.size === 0) throw new InputError('no-row-objects');
  const cellsOf = (key: string, { start, end }: Range): Cell[] =>
    objects.slice(start, end).map((row, i) => cellOf(Object.hasOwn(row, key) ? row[key] : null, key, start + i));
  return { ...memorySource([...seen], objects.length, cellsOf, options), objects };
}

export function openColumns({ columns }: Columns, options: ReadOptions): TableSource {
  const keys = Object.keys(columns);
  if (keys.length === 0) throw new InputError('no-row-objects');
  checkColumns(keys.length);
  const rows = columns[keys[0]]?.length;
  for (const column of keys) {
    const cells = columns[column];
    if (!Array.isArray(cells) && !isTypedArray(cells)) throw new InputError('column-not-an-array', { column });
    if (cells.length === rows) continue;
    throw new InputError('columns-differ-in-length', { column, count: cells.length, other: keys[0], total: rows });
  }
  const cellsOf = (key: string, { start, end }: Range): ColumnCells => {
    const cells = columns[key];
    if (isTypedArray(cells) && typeof cells[0] === 'number')
      return new Float64Array(cells.subarray(start, end) as ArrayLike<number>);
    return Array.from({ length: end - start }, (_, i) => cellOf(cells[start + i], key, start + i));
  };
  return memorySource(keys, rows, cellsOf, options);
}

function memorySource(
  keys: string[],
  rows: number,
  cellsOf: (key: string, range: Range) => ColumnCells,
  options: ReadOptions,
): TableSource {
  const chunkOf = (range: Range) =>
    typedChunk(
      keys.map((key) => cellsOf(key, range)),
      range.start + 1,
    );
  return {
    ...heldRows(rows, keys.length, chunkOf),
    name: 'The table',
    columns: nameColumns(keys),
    hasHeader: true,
    hints: hintsOf(options, '.'),
    notes: [],
    origin: { name: 'rows in memory', unsaved: false },
    sha256() {
      const hash = createHash('sha256').update(JSON.stringify(keys));
      for (const part of chunkRanges(rows, keys.length)) hash.update(JSON.stringify(decodeTyped(chunkOf(part)).rows()));
      return hash.digest('hex');
    },
  };
}

function cellOf(value: unknown, column: string, row: number): Cell {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value;
  if (value === null || value === undefined) return null;
  // A long identifier would lose digits as a double.
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? null : value;
  throw new InputError('nested-cell', { count: row + 1, column });
}

/** Collects the rows as objects. A row from memory keeps its own keys. */
export function objectSink({ source, renamed, added }: OutputSchema): TableSink & { readonly rows: Row[] } {
  const { objects, columns } = source;
  const keys = columns.map(({ name, written }) => (objects ? written : name));
  const newKeys = new Map(keys.map((key, c) => [key, renamed?.get(columns[c].name) ?? key]));
  const collected: Row[] = [];

  function collect({ batch, rows = indices(batch.rowCount), edits, added: addedCells }: OutputRows): void {
    const objectAt = (position: number): Row =>
      objects?.[batch.lines[position] - 1] ??
      Object.fromEntries(batch.rows()[position].map((cell, c) => [keys[c], cell]));
    rows.forEach((position, i) => {
      const row = { ...objectAt(position) };
      edits?.forEach((edit, c) => {
        const key = keys[c];
        if (edit && Object.hasOwn(row, key))
          row[key] = editedCell(edit, i, position, (at) => (at === position ? row : objectAt(at))[key]);
      });
      const named = renamed?.size
        ? Object.fromEntries(Object.entries(row).map(([key, cell]) => [newKeys.get(key)!, cell]))
        : row;
      added.forEach(({ name }, a) => (named[name] = addedCells[a][i]));
      collected.push(named);
    });
  }

  return {
    rows: collected,
    async write(parts) {
      for await (const part of parts) collect(part as OutputRows);
      return [];
    },
  };
}
