// A table as it was read, before anything is decided about what to predict.
import * as v from 'valibot';
import { InputError, type Diagnostic } from '../../diagnostics/diagnostic';
import { gather, sharedCopy } from '../math/arrays';
import { columnKinds } from './dataset';
import { profileSchema } from './profile';

export type DecimalMark = '.' | ',';
export type DateOrder = 'dmy' | 'mdy';

/** How a column's cells are written. A model stores it, so that new rows are read by the same decisions. */
const columnFormatSchema = v.object({
  type: v.picklist(['number', 'date', 'text']),
  /** These two settle cells such as `1,234` and `01/02/2024`. */
  decimal: v.optional(v.picklist(['.', ','])),
  order: v.optional(v.picklist(['dmy', 'mdy'])),
  /** A unit typed after the numbers, as in `36 months`. */
  unit: v.optional(v.string()),
  /** Nearly every number was written with a percent sign. */
  percent: v.optional(v.boolean()),
  /** The date pattern that the file declares, such as `yy-MM-dd`. */
  pattern: v.optional(v.string()),
  /** What the user counts as missing, beyond the usual marks. */
  missing: v.optional(v.array(v.string())),
  /** `NA` is a category here, and not a missing value. */
  naIsCode: v.optional(v.boolean()),
  /** The column had too many categories to keep, so any that is not among its levels is `OTHER_LEVEL`. */
  overflows: v.optional(v.boolean()),
  /**
   * Only the spellings that models of version 1 were trained with are known. So `>200`, `$ -` and `Jan-15` are words,
   * `True` is not 1, single quotes belong to the cell, and a date that is a category is named with its time.
   */
  basic: v.optional(v.boolean()),
});
export type ColumnFormat = Readonly<v.InferOutput<typeof columnFormatSchema>>;

/** Stands for the categories of a column that has too many to keep. */
export const OTHER_LEVEL = '(other)';

/** Some cells of one kind, with the first of them. */
interface SomeCells {
  readonly count: number;
  readonly cell: string;
  readonly line: number;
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
  readonly parseFailures?: SomeCells;
  /** Cells of a number column that gave only a limit, such as `>200`. */
  readonly limits?: SomeCells;
  /** Cells that were spelt differently from their category, with one such cell and its category. */
  readonly merged?: { readonly count: number; readonly cell: string; readonly label: string };
  /** A cell such as `1,234` that could be read in two ways. It stops a run only if the column is used. */
  readonly ambiguity?: { readonly cell: string; readonly line: number };
  /** The role that an ARFF or KEEL header declares for it. An `index` holds a data frame's row names. */
  readonly role?: 'input' | 'output' | 'unused' | 'index';
}

export interface TableOrigin {
  readonly name: string;
  readonly path?: string;
  readonly sha256: string;
  readonly unsaved: boolean;
  /** It is false if an editor cannot show the rows as lines: in a workbook, a Parquet file, an archive or a pipe. */
  readonly hasLines?: boolean;
}

export interface Reading {
  readonly format: string;
  readonly header: boolean;
  readonly decimal: DecimalMark;
  /** Only a text file has a separator and an encoding. */
  readonly separator?: string;
  readonly encoding?: string;
  /** The encoding is not Unicode and was not given, so it may be wrong. */
  readonly encodingGuessed?: boolean;
  readonly sheet?: string;
}

/** Every row and column of an input, typed, with nothing yet decided about what to predict. */
export interface Table {
  readonly columns: readonly TableColumn[];
  /** The 1-based line on which each row starts; in a workbook its row number, and otherwise its position. */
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
  spelling: columnFormatSchema,
  /** What its training cells were like. Columns that are expected to move, such as dates, have none. */
  profile: v.optional(profileSchema),
  /** Free text and the entities of history have no levels, so that a model holds none of their cells. */
  holds: v.optional(v.picklist(['text', 'entities'])),
});
export type ColumnSpec = v.InferOutput<typeof columnSpecSchema>;
