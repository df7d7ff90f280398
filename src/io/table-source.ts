// The TableSource: a table of any origin, as a schema and batches of typed columns.
import type { Diagnostic } from '../diagnostics/diagnostic';
import { tidy } from '../diagnostics/wording';
import { nameFinder } from '../engine/dataset/names';
import type { Reading, TableColumn, TableOrigin } from '../engine/dataset/table';
import type { FormatHints } from './cells/column-format';

/** Text is parsed by the rules in `cells/`. Any other cell already has its type. */
export type Cell = string | number | boolean | Date | null;

/** A row as the library takes it and returns it. */
export type Row = Readonly<Record<string, Cell | undefined>>;

export interface ColumnHeading extends Pick<TableColumn, 'name' | 'named' | 'role'> {
  /** The name as it stands in the source, before it was tidied or numbered. */
  readonly written: string;
  /** The type and the categories, where the source declares them. */
  readonly declared?: { readonly type: 'number' | 'text'; readonly levels?: readonly string[] };
}

/** Some rows in the source's own form. It is plain data, so any thread can `decode` it into a Batch. */
export interface Chunk {
  /** The id of the format that decodes it. */
  readonly format: string;
  readonly firstLine: number;
  /** An upper bound on the number of rows, since a row can span several lines. */
  readonly lineCount: number;
  /** Its size in characters, or 0 if it is not text. */
  readonly length: number;
}

export interface Batch {
  readonly rowCount: number;
  /** The line on which each row starts, counting from 1. Where there are no lines, this is the row's position. */
  readonly lines: readonly number[];
  /** What was skipped or is unusual, each with a `count` and the first `line`. */
  readonly notes?: readonly Diagnostic[];
  column(index: number): readonly Cell[];
  /** The cells of the rows at these positions, or of all rows. */
  rows(positions?: readonly number[]): readonly (readonly Cell[])[];
  /** Each row as it stands in a CSV file, if all can safely be copied to another without being parsed. */
  verbatim?(): readonly string[] | undefined;
}

/** How a text file is written. Only `io/` uses it, to describe the file and to write output in the same way. */
export interface Dialect extends Pick<Reading, 'format' | 'separator' | 'encoding'> {
  readonly bom: boolean;
  readonly lineEnd: string;
  /** For each column, whether its cells are in quotes even where they need not be. */
  readonly quoted: readonly boolean[];
}

export interface TableSource {
  readonly name: string;
  readonly columns: readonly ColumnHeading[];
  readonly hasHeader: boolean;
  /** An estimate from the first rows. */
  readonly expectedRows: number;
  readonly hints: FormatHints;
  readonly notes: readonly Diagnostic[];
  readonly dialect?: Dialect;
  /** For rows in memory, the caller's own objects. */
  readonly objects?: readonly Row[];
  /** About the first `rows` rows. */
  head(rows: number): Batch;
  /** All the rows in order. They can be read any number of times. */
  chunks(): AsyncIterable<Chunk> | Iterable<Chunk>;
  /** The source's name, path and hash. The hash is known only after `chunks` has been read to the end. */
  origin(): TableOrigin;
}

export function batchOfRows(rows: readonly (readonly Cell[])[], lines: readonly number[]): Batch {
  return {
    rowCount: rows.length,
    lines,
    column: (index) => columnOf(rows, index),
    rows: (positions) => positions?.map((position) => rows[position]) ?? rows,
  };
}

/** Every cell that is read passes through here, and a plain loop is several times faster than `map`. */
function columnOf(rows: readonly (readonly Cell[])[], index: number): Cell[] {
  const cells = new Array<Cell>(rows.length);
  for (let row = 0; row < rows.length; row++) cells[row] = rows[row][index];
  return cells;
}

/** A cell as the name of a category, or for a text file. */
export const textOf = (cell: Cell): string => (cell instanceof Date ? cell.toISOString() : String(cell ?? ''));

/** Gives every column a name of its own: `column 3` for an empty one, and `age (2)` for a second `age`. */
export function nameColumns(cells: readonly string[]): ColumnHeading[] {
  const given = cells.map(tidy);
  const reserved = new Set(given);
  const copies = new Map<string, number>();
  return given.map((cell, index) => {
    const base = cell || `column ${index + 1}`;
    const nameOf = (copy: number): string => (copy === 1 ? base : `${base} (${copy})`);
    let copy = (copies.get(base) ?? 0) + 1;
    while (nameOf(copy) !== cell && reserved.has(nameOf(copy))) copy++;
    copies.set(base, copy);
    return { name: nameOf(copy), named: cell !== '', written: cells[index] };
  });
}

/** The position of a named column in a source, or −1. */
export const findColumn = ({ columns }: TableSource, name: string): number =>
  nameFinder(columns.map((column) => column.name))(name);
