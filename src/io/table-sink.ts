// The TableSink: where a job writes its source's rows, with columns of its own after them.
import type { NumberStyle } from './cells/number-style';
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
  readonly added: readonly string[];
  /** Every text that the added columns can hold. The sink falls back to UTF-8 if the source's encoding lacks one. */
  readonly labels?: readonly string[];
}

/** Plain data with which any thread can turn rows into a sink's text. */
export interface RowEncoder {
  readonly format: string;
}

export interface TableSink {
  /** If a sink has an encoder, `write` also accepts text that `encodeRows` made with it on another thread. */
  readonly encoder?: RowEncoder;
  /** Writes all the rows. After a failure, nothing is left behind. */
  write(parts: AsyncIterable<OutputRows | string>): Promise<void>;
}
