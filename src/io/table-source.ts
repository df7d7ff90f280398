// The TableSource: a table of any origin, as a schema and batches of typed columns.
import type { Code, Diagnostic } from '../diagnostics/diagnostic';
import { tidy } from '../diagnostics/wording';
import { nameFinder } from '../engine/dataset/names';
import type { ColumnFormat, Reading, TableColumn, TableOrigin } from '../engine/dataset/table';
import type { Executor } from '../engine/executor';
import type { FormatHints } from './cells/column-format';

/** Text is parsed by the rules in `cells/`. Any other cell already has its type. */
export type Cell = string | number | bigint | boolean | Date | null;

/** The cells of one column. In a typed array, NaN is a missing cell. */
export type ColumnCells = readonly Cell[] | Float64Array;

/** Where the cells of some rows stand in a text, row by row. Each ends one character before the next starts. */
export interface Spans {
  readonly text: string;
  readonly starts: Int32Array;
  readonly width: number;
}

/** A row as the library takes it and returns it. */
export type Row = Readonly<Record<string, Cell | undefined>>;

/** A file's text as an editor holds it. */
export interface EditorText {
  readonly name: string;
  readonly text: string;
  readonly path?: string;
}

export interface FileOptions {
  /** The encoding to assume, in place of a guess, for text that is not Unicode. */
  readonly usualEncoding?: string;
  /** The caller will read only about this many bytes, so encoding detection can stop there. */
  readonly firstBytes?: number;
  /** The caller will hold the whole table in memory, so the limit on bytes applies. */
  readonly whole?: boolean;
  /** The caller will read the rows once, so CSV on standard input needs no copy on the disk. */
  readonly once?: boolean;
  /** With `once`: the sender may wait for each row's answer, so no row is held back. */
  readonly live?: boolean;
  readonly signal?: AbortSignal;
}

export interface ColumnHeading extends Pick<TableColumn, 'name' | 'named' | 'role'> {
  /** The name as it stands in the source, before it was tidied or numbered. */
  readonly written: string;
  /** The type, and the categories or the date pattern, where the source declares how the column is to be read. */
  readonly declared?: Pick<ColumnFormat, 'type' | 'pattern'> & { readonly levels?: readonly string[] };
  /** How the file stores the column, so that an output can store it in the same way. Only its format reads `element`. */
  readonly stored?: { readonly type?: 'text'; readonly element: object };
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
  column(index: number): ColumnCells;
  /** The cells of the rows at these positions, or of all rows. */
  rows(positions?: readonly number[]): readonly (readonly Cell[])[];
  /** Each row as it stands in a CSV file, if all can safely be copied to another without being parsed. */
  verbatim?(): readonly string[] | undefined;
  /** The cells as parts of one text, if they can be read where they stand. */
  spans?(): Spans | undefined;
}

/** How a text file is written. Only `io/` uses it, to write output in the same way. */
export interface Dialect {
  readonly separator: string;
  /** Whether the file starts with a line such as `sep=;`, which tells Excel the separator. */
  readonly namesSeparator?: boolean;
  readonly encoding: string;
  readonly bom: boolean;
  readonly lineEnd: string;
  /** For each column, whether its cells are in quotes even where they need not be. */
  readonly quoted: readonly boolean[];
}

export interface SheetSize {
  readonly name: string;
  /** These count from the sheet's corner to its last filled cell, titles and header included. */
  readonly rows: number;
  readonly columns: number;
}

export interface TableSource {
  readonly name: string;
  readonly columns: readonly ColumnHeading[];
  readonly hasHeader: boolean;
  /** An estimate from the first rows. */
  readonly expectedRows: number;
  readonly hints: FormatHints;
  readonly notes: readonly Diagnostic[];
  /** They are set if `FileOptions` asked for them and the source is a stream. Its `chunks` can then be read only once. */
  readonly once?: boolean;
  readonly live?: boolean;
  /** How the file is read. It is left out for a table in memory. */
  readonly reading?: Omit<Reading, 'header' | 'decimal'>;
  readonly dialect?: Dialect;
  /** For a workbook, each sheet that is not empty. */
  readonly sheets?: readonly SheetSize[];
  /** For rows in memory, the caller's own objects. */
  readonly objects?: readonly Row[];
  /** About the first `rows` rows. */
  head(rows: number): Batch;
  /**
   * All the rows in order. They can be read any number of times.
   * @param borrowed The chunks will stay on this thread, so they may be views of something larger.
   */
  chunks(borrowed?: boolean): AsyncIterable<Chunk> | Iterable<Chunk>;
  readonly origin: Omit<TableOrigin, 'sha256'>;
  /** The hash of the file as it is stored, or of the text or rows in memory. A source may use a worker for it. */
  readonly sha256: (executor?: Executor) => Promise<string> | string;
}

export function batchOfRows(rows: readonly (readonly Cell[])[], lines: readonly number[]): Batch {
  return {
    rowCount: rows.length,
    lines,
    column: (index) => columnOf(rows, index),
    rows: (positions) => positions?.map((position) => rows[position]) ?? rows,
  };
}

/** Keeps the first note of each code in `total`, with the counts of all batches added up. */
export function addNotes(total: Map<Code, Diagnostic>, notes: Batch['notes'] = []): void {
  for (const found of notes) {
    const first = total.get(found.code);
    const count = Number(first?.params.count) + Number(found.params.count);
    total.set(found.code, first ? { ...first, params: { ...first.params, count } } : found);
  }
}

/** Every cell that is read passes through here, and a plain loop is several times faster than `map`. */
export function columnOf(rows: readonly (readonly Cell[])[], index: number): Cell[] {
  const cells = new Array<Cell>(rows.length);
  for (let row = 0; row < rows.length; row++) cells[row] = rows[row][index];
  return cells;
}

/** A cell as the name of a category, or for a text file. */
export function textOf(cell: Cell): string {
  if (!(cell instanceof Date)) return cell === null || Number.isNaN(cell) ? '' : String(cell);
  return isMidnight(cell) ? cell.toISOString().split('T')[0] : cell.toISOString();
}

export const isMidnight = (date: Date): boolean => date.getTime() % 86_400_000 === 0;

export function consecutiveLines(first: number, count: number): number[] {
  const lines = new Array<number>(count);
  for (let row = 0; row < count; row++) lines[row] = first + row;
  return lines;
}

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
