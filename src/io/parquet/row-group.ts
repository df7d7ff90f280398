// Decoding one row group of a Parquet file, a column at a time.
import { createContext, runInContext, type Context } from 'node:vm';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { parquetSchema, type ColumnMetaData, type Compressors, type FileMetaData, type RowGroup } from 'hyparquet';
import { compressors, decompressLz4Raw } from 'hyparquet-compressors';
import { readColumn } from 'hyparquet/src/column.js';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { InputError } from '../../diagnostics/diagnostic';
import { sum } from '../../engine/math/statistics';
import { damaged, type InputFile } from '../bytes/file';
import type { Pages } from './columns';

/** Decoding gets this long, which is some hundred times what it needs. */
const DEADLINE_MS = { least: 5000, perRow: 0.02, perByte: 0.001 };

const CODECS: Compressors = {
  // Node's own decoders check their input, and stop at the declared length.
  GZIP: (input, length) => gunzipSync(input, { maxOutputLength: length + 1 }),
  BROTLI: (input, length) => brotliDecompressSync(input, { maxOutputLength: length + 1 }),
  // The library refuses an empty block, which is what the dictionary of a column with no values is.
  LZ4_RAW: (input, length) => (length === 0 ? new Uint8Array() : decompressLz4Raw(input, length)),
};

/** Makes a function that gives the pages of the named columns in a row group. */
export function rowGroupReader(
  file: InputFile,
  metadata: FileMetaData,
  names: readonly string[],
): (group: RowGroup) => Promise<Pages[]> {
  const root = parquetSchema(metadata);
  const nodes = new Map(root.children.map((node) => [node.element.name, node]));
  const settings = {
    compressors: { ...compressors, ...CODECS },
    // JSON stays the text that it is.
    parsers: { ...DEFAULT_PARSERS, jsonFromBytes: (bytes: Uint8Array) => Buffer.from(bytes).toString() },
  };

  async function readPages(name: string, chunk: ColumnMetaData, rows: number): Promise<Pages> {
    const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    const { buffer } = await file.read(start, start + Number(chunk.total_compressed_size));
    const node = nodes.get(name)!;
    const decoder = { ...settings, ...chunk, pathInSchema: [name], element: node.element, schemaPath: [root, node] };
    const selection = { groupStart: 0, groupRows: rows, selectStart: 0, selectEnd: rows };
    const { data } = withDeadline(
      DEADLINE_MS.least + DEADLINE_MS.perRow * rows + DEADLINE_MS.perByte * buffer.byteLength,
      () => readColumn({ view: new DataView(buffer), offset: 0 }, selection, decoder),
    );
    if (sum(data.map(({ length }) => length)) === rows) return data;
    throw new InputError('file-damaged', { file: file.origin.name });
  }

  return async ({ columns, num_rows }) => {
    const pages: Pages[] = [];
    try {
      const chunks = new Map(columns.map(({ meta_data }) => [meta_data?.path_in_schema[0], meta_data]));
      for (const name of names) pages.push(await readPages(name, chunks.get(name)!, Number(num_rows)));
    } catch (error) {
      damaged(file.origin.name, error);
    }
    return pages;
  };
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
