// The Parquet format, read a row group at a time with `hyparquet`.
import { parquetMetadataAsync, type RowGroup } from 'hyparquet';
import { InputError, note } from '../../diagnostics/diagnostic';
import { sum } from '../../engine/math/statistics';
import type { ReadOptions } from '../../protocol/run-options';
import { damaged, type InputFile } from '../bytes/file';
import { binaryKindOf } from '../bytes/signatures';
import { hintsOf } from '../cells/column-format';
import { checkColumns, checkUnpackedBytes, rowLimit, tooManyRows } from '../limits';
import type { TableFormat } from '../table-format';
import type { TableSource } from '../table-source';
import { chunkRanges, decodeTyped, HEAD_ROWS, typedChunk, type TypedChunk } from '../typed/typed-source';
import { flatColumns, headingsOf, withExactDecimals } from './columns';
import { hashOn } from './hash';
import { rowGroupOpener } from './row-group';
import { parquetWriter } from './sink';

const MAGIC = 'PAR1';
const ENCRYPTED_MAGIC = 'PARE';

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
  const metadata = await parquetMetadataAsync({
    byteLength: file.size,
    slice: async (start, end = file.size) => (await file.read(start, end)).buffer,
  });
  const { elements, nested } = flatColumns(metadata);
  if (elements.length === 0) throw new InputError('only-nested-columns', { file: name });
  checkColumns(elements.length);
  for (const group of metadata.row_groups) checkRowGroup(name, group, elements.length);
  const groups = metadata.row_groups.filter(({ num_rows }) => num_rows > 0);
  const open = rowGroupOpener(file, withExactDecimals(metadata), elements);

  // The first row group gives the head, and is kept for the first pass so that it is not read twice.
  let kept = groups.length > 0 ? await open(groups[0]) : undefined;
  const headRows = { start: 0, end: Math.min(HEAD_ROWS, Number(groups.at(0)?.num_rows ?? 0)) };
  const head = typedChunk(kept?.(headRows) ?? elements.map(() => []), 1);
  async function* chunksOf(group: RowGroup, firstLine: number, borrowed?: boolean): AsyncGenerator<TypedChunk> {
    const read = kept ?? (await open(group));
    kept = undefined;
    for (const rows of chunkRanges(Number(group.num_rows), elements.length)) {
      // Sending a view to another thread would copy its whole page.
      const columns = read(rows).map((cells) => (!borrowed && cells instanceof Float64Array ? cells.slice() : cells));
      yield typedChunk(columns, firstLine + rows.start);
    }
  }
  let sha256: Promise<string> | undefined;
  return {
    name,
    columns: headingsOf(elements),
    hasHeader: true,
    expectedRows: sum(groups.map(({ num_rows }) => Number(num_rows))),
    hints: hintsOf(options, '.'),
    notes: nested.length > 0 ? [note('nested-columns', { columns: nested })] : [],
    reading: { format: 'parquet' },
    head: () => decodeTyped(head),
    async *chunks(borrowed) {
      let rowsBefore = 0;
      for (const group of groups) {
        yield* chunksOf(group, rowsBefore + 1, borrowed);
        rowsBefore += Number(group.num_rows);
      }
    },
    origin: { ...file.origin, hasLines: false },
    sha256: (executor) => (sha256 ??= hashOn(file, executor)),
  };
}

/** A row group is held whole, so the limits on a table in memory apply to it. */
function checkRowGroup(name: string, { num_rows, total_byte_size }: RowGroup, columns: number): void {
  if (!(num_rows >= 0)) throw new InputError('file-damaged', { file: name });
  if (num_rows > rowLimit(columns)) throw tooManyRows(name, columns);
  checkUnpackedBytes(name, Number(total_byte_size));
}
