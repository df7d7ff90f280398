// The TableSink: where a job writes its source's rows, with columns of its own after them.
import type { Diagnostic } from '../diagnostics/diagnostic';
import { roundedFor, writeNumber, type NumberStyle } from './cells/number-style';
import { TextBuffer } from './cells/text-buffer';
import type { Batch, Cell, TableSource } from './table-source';

/** How a synthetic row's cell differs from that of the real row it was made from. */
export type ColumnEdit =
  | { readonly kind: 'blank' }
  /** Each row's new number, or NaN to keep the real row's cell. */
  | { readonly kind: 'numbers'; readonly values: Float64Array; readonly style: NumberStyle }
  /** For each row, the position in the batch of the row whose cell it takes. */
  | { readonly kind: 'borrowed'; readonly rows: Int32Array };

export interface OutputRows {
  readonly batch: Batch;
  /** The positions in the batch of the rows to write. They may repeat. By default all rows are written. */
  readonly rows?: Int32Array;
  /** For synthetic rows, one entry for each column of the source. A column with no edit is copied. */
  readonly edits?: readonly (ColumnEdit | undefined)[];
  /** The job's own columns, with one cell for each row written. */
  readonly added: readonly ArrayLike<Cell>[];
}

export interface OutputSchema {
  readonly source: TableSource;
  /** New names for some of the source's columns. */
  readonly renamed?: ReadonlyMap<string, string>;
  readonly added: readonly { readonly name: string; readonly type: 'integer' | 'number' | 'boolean' | 'text' }[];
  /** Whether every row of the source is written, so that a format can refuse a long source early. */
  readonly keepsAllRows?: boolean;
  /** Every text that the added columns can hold. The sink falls back to UTF-8 if the source's encoding lacks one. */
  readonly labels?: readonly string[];
}

/** Plain data with which any thread can turn rows into a sink's text. */
export interface RowEncoder {
  readonly format: string;
}

export interface EncodedRows {
  readonly text: string;
  /** The first cell that was given an apostrophe to keep it from running as a formula. */
  readonly guarded?: string;
}

export type OutputParts = AsyncIterable<OutputRows | EncodedRows>;

export interface TableSink {
  /** If a sink has an encoder, `write` also accepts what `encodeRows` made with it on another thread. */
  readonly encoder?: RowEncoder;
  /** Writes all the rows, and returns what the user should know about them. After a failure, no file is left behind. */
  write(parts: OutputParts): Promise<Diagnostic[]>;
}

/** A format's share of a sink: it makes the bytes, wherever they go. */
export interface TableWriter extends Pick<TableSink, 'encoder'> {
  /** @param sourceBatches Reads the source, for a format that must know its columns' types before it starts. */
  bytesOf(parts: OutputParts, sourceBatches: () => AsyncIterable<Batch>): AsyncIterable<Uint8Array>;
  notes?(): Diagnostic[];
}

export function outputNames({ source, renamed, added }: OutputSchema): string[] {
  return [
    ...source.columns.map(({ name, written }) => renamed?.get(name) ?? (source.hasHeader ? written : name)),
    ...added.map(({ name }) => name),
  ];
}

const editedText = new TextBuffer();

/**
 * One cell of an output's `row`, which is made from the row at `position` in the batch. A new number is text only if
 * the cell that it replaces is.
 */
export function editedCell<C extends Cell | undefined>(
  edit: ColumnEdit | undefined,
  row: number,
  position: number,
  cellAt: (position: number) => C,
): C | Cell {
  if (edit?.kind === 'blank') return null;
  const cell = cellAt(edit?.kind === 'borrowed' ? edit.rows[row] : position);
  if (edit?.kind !== 'numbers' || Number.isNaN(edit.values[row])) return cell;
  if (typeof cell !== 'string') return roundedFor(edit.style, edit.values[row]);
  writeNumber(edit.values[row], edit.style, editedText);
  return editedText.take();
}
