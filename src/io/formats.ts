// The table of file formats, and the one way to open a source or a sink.
import { basename } from 'node:path';
import * as v from 'valibot';
import { InputError } from '../diagnostics/diagnostic';
import type { ReadOptions } from '../protocol/run-options';
import { arffFormat } from './arff/arff';
import { csvFormat } from './csv/csv';
import { decodeRows, openRows } from './memory';
import type { SaveOptions } from './save';
import type { OutputRows, OutputSchema, RowEncoder, TableSink } from './table-sink';
import type { Batch, Chunk, Row, TableSource } from './table-source';
import { editorText, openTextFile, type EditorText, type FileOptions } from './text/text-file';
import { readHead, type OpenedText } from './text/text-table';

export interface TableFormat {
  readonly id: string;
  /** The extensions that menus and studies look for. When a file is opened, its content decides the format. */
  readonly extensions: readonly string[];
  /** Returns nothing if the input is in another format. */
  open(input: FileInput, options: ReadOptions): Promise<TableSource | undefined>;
  decode(chunk: Chunk): Batch;
  /** Only a format that can be written has `createSink` and `encodeRows`. */
  createSink?(path: string, schema: OutputSchema, saving: SaveOptions): TableSink;
  encodeRows?(encoder: RowEncoder, rows: OutputRows): string;
}

interface FileInput {
  readonly name: string;
  /** It is left out for text that is not on the disk. */
  readonly path?: string;
  /** Opens the file as text, or throws if it is binary. All formats share the result of the first call. */
  text(): Promise<OpenedText>;
}

/** The formats are tried in this order. CSV comes last because it accepts any text. */
const tableFormats: readonly TableFormat[] = [arffFormat, csvFormat];

export const tableExtensions = tableFormats.toReversed().flatMap(({ extensions }) => extensions);

/** A table to read: a file's path, a file's text as an editor holds it, or rows in memory. */
export type Source = string | EditorText | readonly Row[];

const editorTextSchema = v.object({ name: v.string(), text: v.string(), path: v.optional(v.string()) });

export async function openSource(source: Source, options: ReadOptions, file: FileOptions = {}): Promise<TableSource> {
  if (Array.isArray(source)) return openRows(source, options);
  if (typeof source !== 'string' && !v.is(editorTextSchema, source)) throw new InputError('bad-source');
  const openText = async () =>
    readHead(
      typeof source === 'string'
        ? await openTextFile(source, { ...file, encoding: options.encoding })
        : editorText(source),
    );
  let text: Promise<OpenedText> | undefined;
  const place = typeof source === 'string' ? { name: basename(source), path: source } : { name: source.name };
  for (const format of tableFormats) {
    const opened = await format.open({ ...place, text: () => (text ??= openText()) }, options);
    if (opened) return opened;
  }
  throw new InputError('binary-file', { file: place.name });
}

const formatNamed = (id: string): TableFormat | undefined => tableFormats.find((format) => format.id === id);

export const decode = (chunk: Chunk): Batch => formatNamed(chunk.format)?.decode(chunk) ?? decodeRows(chunk);

export async function* batchesOf(source: TableSource): AsyncGenerator<Batch> {
  for await (const chunk of source.chunks()) yield decode(chunk);
}

/** Creates a sink in the format that matches the path's extension, or else in CSV. */
export function fileSink(path: string, schema: OutputSchema, saving: SaveOptions): TableSink {
  const named = (format: TableFormat): boolean =>
    format.extensions.some((end) => path.toLowerCase().endsWith(`.${end}`));
  return (tableFormats.find((format) => format.createSink && named(format)) ?? csvFormat).createSink!(
    path,
    schema,
    saving,
  );
}

export const encodeRows = (encoder: RowEncoder, rows: OutputRows): string =>
  formatNamed(encoder.format)!.encodeRows!(encoder, rows);
