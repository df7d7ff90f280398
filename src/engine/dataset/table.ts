// A table as it was read, before anything is decided about what to predict.
import * as v from 'valibot';
import { InputError, type Diagnostic } from '../../diagnostics/diagnostic';
import { gather, sharedCopy } from '../math/arrays';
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
  readonly format: ColumnFormat;
  /**
   * In shared memory, NaN where missing. Dates are milliseconds since 1970. Text is an index into `levels`
   * or, once a column has too many levels to keep, a larger whole number that is equal for equal text.
   */
  readonly values: Float64Array;
  readonly levels: readonly string[];
  /** Cells of a number or date column that held something else, and were read as missing. */
  readonly parseFailures?: { readonly count: number; readonly cell: string; readonly line: number };
  /** A cell such as `1,234` that could be read in two ways. It stops a run only if the column is used. */
  readonly ambiguity?: { readonly cell: string; readonly line: number };
  /** The role that an ARFF or KEEL header declares for it. */
  readonly role?: 'input' | 'output' | 'unused';
}

export interface TableOrigin {
  readonly name: string;
  readonly path?: string;
  readonly sha256: string;
  readonly unsaved: boolean;
}

export interface Reading {
  readonly format: string;
  readonly separator: string;
  readonly header: boolean;
  readonly encoding: string;
  readonly decimal: DecimalMark;
}

/** Every row and column of an input, typed, with nothing yet decided about what to predict. */
export interface Table {
  readonly columns: readonly TableColumn[];
  /** The 1-based line on which each row starts; for rows given in memory, their position. */
  readonly lines: Int32Array;
  readonly source: TableOrigin;
  /** Left out for rows given in memory. */
  readonly reading?: Reading;
  /** What was skipped or assumed in reading it. */
  readonly notes: Diagnostic[];
}

export function requireUnambiguous({
  name,
  format,
  ambiguity,
}: Pick<TableColumn, 'name' | 'format' | 'ambiguity'>): void {
  if (ambiguity)
    throw new InputError(format.type === 'date' ? 'ambiguous-date' : 'ambiguous-number', {
      column: name,
      ...ambiguity,
    });
}

/** A column cut down to some of its rows. Without `rows` it stays as it is. */
export function atRows(column: TableColumn, rows?: Int32Array): TableColumn {
  return rows ? { ...column, values: sharedCopy(gather(column.values, rows)) } : column;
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
