// The Parquet format, read a row group at a time with `hyparquet`.
import { parquetMetadataAsync, parquetRead, type AsyncBuffer, type FileMetaData, type SchemaElement } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { InputError, note } from '../../diagnostics/diagnostic';
import type { Range } from '../../engine/math/arrays';
import { sum } from '../../engine/math/statistics';
import type { ReadOptions } from '../../protocol/run-options';
import { damaged, type InputFile } from '../bytes/file';
import { binaryKindOf } from '../bytes/signatures';
import { hintsOf } from '../cells/column-format';
import type { TableFormat } from '../formats';
import { checkColumns, checkUnpackedBytes, rowLimit, tooManyRows } from '../limits';
import type { TableSource } from '../table-source';
import { chunkRanges, decodeTyped, HEAD_ROWS, typedChunk, type TypedChunk } from '../typed/typed-source';
import { cellsIn, flatColumns, headingsOf, withExactDecimals, type Pages } from './columns';
import { parquetWriter } from './sink';

const MAGIC = 'PAR1';
const ENCRYPTED_MAGIC = 'PARE';
/** JSON stays the text that it is, where the library would parse it. */
const parsers = { jsonFromBytes: (bytes?: Uint8Array) => bytes && Buffer.from(bytes).toString() };

export const parquetFormat: TableFormat = {
  id: 'parquet',
  extensions: ['parquet'],
  async open({ name, file }, options) {
    if (!file) return undefined;
    const end = (await file.read(Math.max(0, file.size - MAGIC.length), file.size)).toString('latin1');
    const start = file.head.toString('latin1', 0, MAGIC.length);
    if (start === ENCRYPTED_MAGIC && end === start) throw new InputError('password-protected', { file: name });
    if (start === MAGIC && end === start) return openParquet(file, options).catch((error) => damaged(name, error));
    if (binaryKindOf(file.head) === 'parquet') throw new InputError('file-cut-short', { file: name });
    return undefined;
  },
  createWriter: parquetWriter,
};

async function openParquet(file: InputFile, options: ReadOptions): Promise<TableSource> {
  const { name } = file.origin;
  const metadata = await parquetMetadataAsync(bufferOf(file));
  const { elements, nested } = flatColumns(metadata);
  if (elements.length === 0) throw new InputError('only-nested-columns', { file: name });
  checkColumns(elements.length);
  const groups = rowGroupsOf(name, metadata, elements.length);
  const read = (group: Range) => readGroup(file, withExactDecimals(metadata), elements, group);
  const chunkOf = (pages: Pages[], group: Range, rows: Range): TypedChunk =>
    typedChunk(
      elements.map((element, column) => cellsIn(pages[column], rows, element)),
      group.start + rows.start + 1,
    );

  // The first row group gives the head, and is kept for the first pass so that it is not decoded twice.
  const [firstGroup = { start: 0, end: 0 }] = groups;
  let kept: Pages[] | undefined = await read(firstGroup);
  const head = chunkOf(kept, firstGroup, { start: 0, end: Math.min(HEAD_ROWS, firstGroup.end) });
  return {
    name,
    columns: headingsOf(elements),
    hasHeader: true,
    expectedRows: groups.at(-1)?.end ?? 0,
    hints: hintsOf(options, '.'),
    notes: nested.length > 0 ? [note('nested-columns', { columns: nested })] : [],
    reading: { format: 'parquet' },
    head: () => decodeTyped(head),
    async *chunks() {
      for (const group of groups) {
        const pages = kept ?? (await read(group));
        kept = undefined;
        for (const rows of chunkRanges(group.end - group.start, elements.length)) yield chunkOf(pages, group, rows);
        // Otherwise this group would stay in memory while the next one is decoded.
        pages.length = 0;
      }
    },
    origin: { ...file.origin, hasLines: false },
    sha256: file.sha256,
  };
}

const bufferOf = (file: InputFile): AsyncBuffer => ({
  byteLength: file.size,
  slice: async (start, end = file.size) => (await file.read(start, end)).buffer,
});

/** The rows of each group that has any. A group is decoded whole, so the limits on a table in memory apply to it. */
function rowGroupsOf(name: string, metadata: FileMetaData, columns: number): Range[] {
  let end = 0;
  return metadata.row_groups.flatMap(({ num_rows, total_byte_size }) => {
    const rows = Number(num_rows);
    if (!(rows >= 0)) throw new InputError('file-damaged', { file: name });
    if (rows > rowLimit(columns)) throw tooManyRows(name, columns);
    checkUnpackedBytes(name, Number(total_byte_size));
    return rows > 0 ? { start: end, end: (end += rows) } : [];
  });
}

async function readGroup(
  file: InputFile,
  metadata: FileMetaData,
  elements: readonly SchemaElement[],
  { start, end }: Range,
): Promise<Pages[]> {
  const { name } = file.origin;
  const columns = elements.map((element) => element.name);
  const pagesOf = new Map(columns.map((column): [string, Pages] => [column, []]));
  await parquetRead({
    file: bufferOf(file),
    metadata,
    columns,
    rowStart: start,
    rowEnd: end,
    compressors,
    parsers,
    onChunk: ({ columnName, columnData }) => pagesOf.get(columnName)?.push(columnData),
  }).catch((error: unknown) => damaged(name, error));
  const pages = columns.map((column) => pagesOf.get(column)!);
  if (pages.every((column) => sum(column.map(({ length }) => length)) === end - start)) return pages;
  throw new InputError('file-damaged', { file: name });
}
