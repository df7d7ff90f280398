// A table as it was read, before anything is decided about what to predict.
import * as v from 'valibot';
import { InputError } from '../../diagnostics/errors';
import { columnKinds } from './dataset';

export type DecimalMark = '.' | ',';
export type DateOrder = 'dmy' | 'mdy';

/** How a column's cells are written. `decimal` and `order` settle cells such as `1,234` and `01/02/2024`. */
export interface ColumnFormat {
  readonly type: 'number' | 'date' | 'text';
  readonly decimal?: DecimalMark;
  readonly order?: DateOrder;
  /** A unit typed after the numbers, as in `36 months`. */
  readonly unit?: string;
}

export interface TableColumn {
  readonly name: string;
  /** False where the file gave it no name. */
  readonly named: boolean;
  readonly spelling: ColumnFormat;
  /**
   * In shared memory, NaN where missing. Dates are milliseconds since 1970. Text is an index into `levels`
   * or, once a column has too many levels to keep, a larger whole number that is equal for equal text.
   */
  readonly values: Float64Array;
  readonly levels: readonly string[];
  /** Cells of a number or date column that held something else, and were read as missing. */
  readonly parseFailures?: { readonly count: number; readonly cell: string; readonly line: number };
  /** Why the values cannot be trusted. It stops a run only if the column is used. */
  readonly doubt?: { readonly message: string; readonly line: number };
  /** The part that an ARFF or KEEL header gives it. */
  readonly role?: 'input' | 'output' | 'unused';
}

export interface TableSource {
  readonly name: string;
  readonly path?: string;
  readonly sha256: string;
  readonly unsaved: boolean;
}

export interface Reading {
  readonly format: 'csv' | 'arff';
  readonly separator: string;
  readonly header: boolean;
  readonly encoding: string;
  readonly decimal: DecimalMark;
  readonly notes: string[];
}

/** Every row and column of an input, typed, with nothing yet decided about what to predict. */
export interface Table {
  readonly columns: readonly TableColumn[];
  /** The 1-based line on which each row starts; for rows given in memory, their position. */
  readonly lines: Int32Array;
  readonly source: TableSource;
  /** Left out for rows given in memory. */
  readonly reading?: Reading;
}

export function requireReadable({ doubt }: TableColumn): void {
  if (doubt) throw new InputError(doubt.message, doubt.line);
}

/** All that is needed to read a feature from another file as it was read for training. */
export const columnSpecSchema = v.object({
  name: v.string(),
  kind: v.picklist(columnKinds),
  /** Empty unless categorical. */
  levels: v.array(v.string()),
  spelling: v.object({
    type: v.picklist(['number', 'date', 'text']),
    decimal: v.optional(v.picklist(['.', ','])),
    order: v.optional(v.picklist(['dmy', 'mdy'])),
    unit: v.optional(v.string()),
  }),
});
export type ColumnSpec = v.InferOutput<typeof columnSpecSchema>;
