// Decoding one row group of a Parquet file, a few pages at a time.
import { createContext, runInContext, type Context } from 'node:vm';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import {
  parquetSchema,
  type ColumnMetaData,
  type Compressors,
  type FileMetaData,
  type RowGroup,
  type SchemaElement,
} from 'hyparquet';
import { compressors, decompressLz4Raw } from 'hyparquet-compressors';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { InputError } from '../../diagnostics/diagnostic';
import type { Range } from '../../engine/math/arrays';
import { sum } from '../../engine/math/statistics';
import { damaged, type InputFile } from '../bytes/file';
import { mapInOrder } from '../in-order';
import type { ColumnCells } from '../table-source';
import { cellsIn, isNumeric } from './columns';
import { ColumnPages } from './pages';

/** Decoding gets this long, which is some hundred times what it needs. */
const DEADLINE_MS = { least: 5000, perRow: 0.02, perByte: 0.001 };
/** Setting a deadline starts a thread, so each one covers this many rows more than were asked for. */
const ROWS_AHEAD = 10_000;
const READS_IN_FLIGHT = 4;

const CODECS: Compressors = {
  // Node's own decoders check their input, and stop at the declared length.
  GZIP: (input, length) => gunzipSync(input, { maxOutputLength: length + 1 }),
  BROTLI: (input, length) => brotliDecompressSync(input, { maxOutputLength: length + 1 }),
  // The library refuses an empty block, which is what the dictionary of a column with no values is.
  LZ4_RAW: (input, length) => (length === 0 ? new Uint8Array() : decompressLz4Raw(input, length)),
};

/** Gives each column's cells in some rows of a row group. No call may start at an earlier row than the one before. */
export type RowReader = (rows: Range) => ColumnCells[];

export function rowGroupOpener(
  file: InputFile,
  metadata: FileMetaData,
  elements: readonly SchemaElement[],
): (group: RowGroup) => Promise<RowReader> {
  const root = parquetSchema(metadata);
  const nodes = new Map(root.children.map((node) => [node.element.name, node]));
  const settings = {
    compressors: { ...compressors, ...CODECS },
    // JSON stays the text that it is.
    parsers: { ...DEFAULT_PARSERS, jsonFromBytes: (bytes: Uint8Array) => Buffer.from(bytes).toString() },
  };

  async function readColumn(name: string, chunk: ColumnMetaData): Promise<ColumnPages> {
    const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    const { buffer } = await file.read(start, start + Number(chunk.total_compressed_size));
    const node = nodes.get(name)!;
    const place = { pathInSchema: [name], element: node.element, schemaPath: [root, node] };
    return new ColumnPages(buffer, { ...settings, ...chunk, ...place }, isNumeric(node.element));
  }

  async function readColumns(group: RowGroup): Promise<ColumnPages[]> {
    const chunks = new Map(group.columns.map(({ meta_data }) => [meta_data?.path_in_schema[0], meta_data]));
    const read = ({ name }: SchemaElement) => readColumn(name, chunks.get(name)!);
    const columns: ColumnPages[] = [];
    for await (const column of mapInOrder(elements, read, READS_IN_FLIGHT)) columns.push(column);
    return columns;
  }

  const { name } = file.origin;
  return async (group) => {
    const columns = await readColumns(group).catch((error) => damaged(name, error));
    return (rows) => {
      try {
        if (columns.some(({ decoded }) => decoded < rows.end))
          decodeAhead(name, columns, Number(group.num_rows), rows.end);
        return columns.map((column, c) => cellsIn(column.partsOf(rows), elements[c]));
      } catch (error) {
        return damaged(name, error);
      }
    };
  };
}

function decodeAhead(file: string, columns: ColumnPages[], groupRows: number, needed: number): void {
  const wanted = Math.min(groupRows, needed + ROWS_AHEAD);
  const bytes = sum(columns.map(({ byteLength }) => byteLength));
  withDeadline(DEADLINE_MS.least + DEADLINE_MS.perRow * groupRows + DEADLINE_MS.perByte * bytes, () =>
    columns.forEach((column) => column.decodeUpTo(wanted)),
  );
  if (columns.some(({ decoded }) => decoded < wanted || decoded > groupRows))
    throw new InputError('file-damaged', { file });
}

let context: Context | undefined;

/** Some damage sends the library into an endless loop, and only a script's timeout can interrupt one. */
function withDeadline<T>(milliseconds: number, work: () => T): T {
  const sandbox = (context ??= createContext());
  sandbox.work = work;
  try {
    return runInContext('work()', sandbox, { timeout: Math.ceil(milliseconds) }) as T;
  } finally {
    delete sandbox.work;
  }
}
