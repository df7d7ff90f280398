// The table of file formats, and the one way to open a source or a sink.
import * as v from 'valibot';
import { InputError } from '../diagnostics/diagnostic';
import type { ReadOptions } from '../protocol/run-options';
import { arffFormat } from './arff/arff';
import { unpack } from './bytes/archive';
import { openFile } from './bytes/file';
import { gzipped } from './bytes/gzip';
import { openLive } from './bytes/live';
import { STANDARD_STREAM, writeToStandardOutput } from './bytes/pipes';
import { csvFormat } from './csv/csv';
import { excelFormat } from './excel/excel';
import { openColumns, openRows, type Columns } from './memory';
import { parquetFormat } from './parquet/parquet';
import { checkDestination, saveFile, type SaveOptions } from './save';
import type { FileInput, TableFormat } from './table-format';
import type { EncodedRows, OutputRows, OutputSchema, RowEncoder, TableSink } from './table-sink';
import type { Batch, Chunk, EditorText, FileOptions, Row, TableSource } from './table-source';
import { editorText, openTextFile } from './text/text-file';
import { readHead, type OpenedText } from './text/text-table';
import { decodeTyped } from './typed/typed-source';

/** The formats are tried in this order. CSV comes last because it accepts any text. */
const tableFormats: readonly TableFormat[] = [parquetFormat, excelFormat, arffFormat, csvFormat];

const formatExtensions = tableFormats.toReversed().flatMap(({ extensions }) => extensions);
export const tableExtensions = [...formatExtensions, 'gz', 'zip'];

/** A table to read: a file's path or `-`, a file's text as an editor holds it, or rows or columns in memory. */
export type Source = string | EditorText | readonly Row[] | Columns;

const editorTextSchema = v.object({ name: v.string(), text: v.string(), path: v.optional(v.string()) });
const columnsSchema = v.object({ columns: v.record(v.string(), v.any()) });

export async function openSource(source: Source, options: ReadOptions, how: FileOptions = {}): Promise<TableSource> {
  if (Array.isArray(source)) return openRows(source, options);
  if (v.is(columnsSchema, source)) return openColumns(source, options);
  if (typeof source !== 'string' && !v.is(editorTextSchema, source)) throw new InputError('bad-source');
  const input = typeof source === 'string' ? await fileInput(source, options, how) : editorInput(source);
  for (const format of tableFormats) {
    const opened = await format.open(input, options);
    if (opened) return opened;
  }
  throw new InputError('binary-file', { file: input.name });
}

async function fileInput(path: string, { encoding }: ReadOptions, how: FileOptions): Promise<FileInput> {
  const opened = how.once && path === STANDARD_STREAM ? await openLive(how) : await openFile(path, how);
  const file = 'arriving' in opened ? undefined : opened;
  const openText = async () =>
    readHead(await openTextFile(opened, file && (await unpack(file, formatExtensions, how)), { ...how, encoding }));
  let text: Promise<OpenedText> | undefined;
  return { name: opened.origin.name, file, text: () => (text ??= openText()) };
}

function editorInput(source: EditorText): FileInput {
  const text = readHead(editorText(source));
  return { name: source.name, text: () => text };
}

const formatNamed = (id: string): TableFormat | undefined => tableFormats.find((format) => format.id === id);

export const decode = (chunk: Chunk): Batch => formatNamed(chunk.format)?.decode?.(chunk) ?? decodeTyped(chunk);

export async function* batchesOf(source: TableSource): AsyncGenerator<Batch> {
  for await (const chunk of source.chunks()) yield decode(chunk);
}

/** Throws if `fileSink` would refuse this path, so that a job can fail before it does any work. */
export async function checkSink(path: string, saving: SaveOptions): Promise<void> {
  if (path !== STANDARD_STREAM) await checkDestination(path, saving);
}

/** Whether the sink for this path reads its source again, to learn the columns' types. */
export const sinkRereads = (path: string): boolean => formatToWrite(path) !== csvFormat;

const withoutGz = (path: string): string => path.replace(/\.gz$/i, '');

function formatToWrite(path: string): TableFormat {
  const name = withoutGz(path).toLowerCase();
  const isNamed = ({ extensions }: TableFormat): boolean => extensions.some((end) => name.endsWith(`.${end}`));
  return tableFormats.find((format) => format.createWriter && isNamed(format)) ?? csvFormat;
}

/** Creates a sink in the format that matches the path's extension, or else in CSV. A final `.gz` compresses it. */
export function fileSink(path: string, schema: OutputSchema, saving: SaveOptions): TableSink {
  const name = withoutGz(path);
  const writer = formatToWrite(path).createWriter!(schema, name);
  return {
    encoder: writer.encoder,
    async write(parts) {
      const bytes = writer.bytesOf(parts, () => batchesOf(schema.source));
      if (path === STANDARD_STREAM) await writeToStandardOutput(bytes, saving.signal);
      else await saveFile(path, name === path ? bytes : gzipped(bytes), saving);
      return writer.notes?.() ?? [];
    },
  };
}

export const encodeRows = (encoder: RowEncoder, rows: OutputRows): EncodedRows =>
  formatNamed(encoder.format)!.encodeRows!(encoder, rows);
