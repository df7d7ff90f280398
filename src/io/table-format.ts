// What a file format provides, and what it is given.
import type { ReadOptions } from '../protocol/run-options';
import type { InputFile } from './bytes/file';
import type { EncodedRows, OutputRows, OutputSchema, RowEncoder, TableWriter } from './table-sink';
import type { Batch, Chunk, TableSource } from './table-source';
import type { OpenedText } from './text/text-table';

export interface TableFormat {
  readonly id: string;
  /** The extensions that menus and studies look for. When a file is opened, its content decides the format. */
  readonly extensions: readonly string[];
  /** Returns nothing if the input is in another format. */
  open(input: FileInput, options: ReadOptions): Promise<TableSource | undefined>;
  /** A format whose chunks are `TypedChunk`s needs no `decode`. */
  decode?(chunk: Chunk): Batch;
  /** Only a format that can be written has `createWriter`, and only one that is text has `encodeRows`. */
  createWriter?(schema: OutputSchema, name: string): TableWriter;
  encodeRows?(encoder: RowEncoder, rows: OutputRows): EncodedRows;
}

export interface FileInput {
  readonly name: string;
  /** It is left out for text that is not on the disk. */
  readonly file?: InputFile;
  /** Opens the file as text, unpacking an archive, or throws if it is binary. All formats share the one result. */
  text(): Promise<OpenedText>;
}
