// Rows in memory, as the library takes and returns them: a source and a sink of plain objects.
import { createHash } from 'node:crypto';
import { InputError } from '../diagnostics/diagnostic';
import { indices, ranges, type Range } from '../engine/math/arrays';
import type { ReadOptions } from '../protocol/run-options';
import { roundedFor, writeNumber } from './cells/number-style';
import { TextBuffer } from './cells/text-buffer';
import { checkColumns } from './limits';
import type { ColumnEdit, OutputRows, OutputSchema, TableSink } from './table-sink';
import {
  batchOfRows,
  nameColumns,
  type Batch,
  type Cell,
  type Chunk,
  type Row,
  type TableSource,
} from './table-source';

const CELLS_PER_CHUNK = 50_000;

interface RowChunk extends Chunk {
  readonly rows: Cell[][];
}

export function openRows(objects: readonly Row[], { decimal, dateOrder }: ReadOptions): TableSource {
  const seen = new Set<string>();
  for (const [index, row] of objects.entries()) {
    if (typeof row !== 'object' || row === null) throw new InputError('row-not-an-object', { count: index + 1 });
    for (const key of Object.keys(row)) seen.add(key);
    checkColumns(seen.size);
  }
  if (seen.size === 0) throw new InputError('no-row-objects');
  const keys = [...seen];
  const chunkOf = ({ start, end }: Range): RowChunk => {
    const rows = objects.slice(start, end).map((row, i) => keys.map((key) => cellOf(row, key, start + i + 1)));
    return { format: 'memory', firstLine: start + 1, lineCount: rows.length, length: 0, rows };
  };
  const parts = ranges(objects.length, CELLS_PER_CHUNK / keys.length);
  return {
    name: 'The table',
    columns: nameColumns(keys),
    hasHeader: true,
    expectedRows: objects.length,
    hints: { decimal, dateOrder, usualDecimal: '.' },
    notes: [],
    objects,
    head: (rows) => decodeRows(chunkOf({ start: 0, end: Math.min(rows, parts[0].end) })),
    *chunks() {
      for (const part of parts) yield chunkOf(part);
    },
    origin() {
      const hash = createHash('sha256').update(JSON.stringify(keys));
      for (const part of parts) hash.update(JSON.stringify(chunkOf(part).rows));
      return { name: 'rows in memory', unsaved: false, sha256: hash.digest('hex') };
    },
  };
}

export function decodeRows(chunk: Chunk): Batch {
  const { rows, firstLine } = chunk as RowChunk;
  return batchOfRows(
    rows,
    rows.map((_, i) => firstLine + i),
  );
}

function cellOf(row: Readonly<Record<string, unknown>>, column: string, position: number): Cell {
  const value = Object.hasOwn(row, column) ? row[column] : undefined;
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value;
  if (value === null || value === undefined) return null;
  // A long identifier would lose digits as a double.
  if (typeof value === 'bigint') return String(value);
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? null : value;
  throw new InputError('nested-cell', { count: position, column });
}

/** Collects the rows as objects. A row from memory keeps its own keys, and a new value has the type of the one it replaces. */
export function objectSink({ source, renamed, added }: OutputSchema): TableSink & { readonly rows: Row[] } {
  const { objects, columns } = source;
  const keys = columns.map(({ name, written }) => (objects ? written : name));
  const newKeys = new Map(keys.map((key, c) => [key, renamed?.get(columns[c].name) ?? key]));
  const text = new TextBuffer();
  const collected: Row[] = [];

  function collect({ batch, rows = indices(batch.rowCount), edits, added: addedCells }: OutputRows): void {
    const objectAt = (position: number): Row =>
      objects?.[batch.lines[position] - 1] ??
      Object.fromEntries(batch.rows()[position].map((cell, c) => [keys[c], cell]));
    const edited = (edit: ColumnEdit, key: string, original: Row[string], i: number): Row[string] => {
      if (edit.kind === 'blank') return null;
      if (edit.kind === 'borrowed') return objectAt(edit.rows[i])[key];
      if (Number.isNaN(edit.values[i])) return original;
      if (typeof original === 'number') return roundedFor(edit.style, edit.values[i]);
      writeNumber(edit.values[i], edit.style, text);
      return text.take();
    };
    rows.forEach((position, i) => {
      const row = { ...objectAt(position) };
      edits?.forEach((edit, c) => {
        if (edit && Object.hasOwn(row, keys[c])) row[keys[c]] = edited(edit, keys[c], row[keys[c]], i);
      });
      const named = renamed?.size
        ? Object.fromEntries(Object.entries(row).map(([key, cell]) => [newKeys.get(key)!, cell]))
        : row;
      added.forEach((name, a) => (named[name] = addedCells[a][i]));
      collected.push(named);
    });
  }

  return {
    rows: collected,
    async write(parts) {
      for await (const part of parts) collect(part as OutputRows);
    },
  };
}
