import { tidy } from '../../engine/dataset/names';
import type { TableColumn } from '../../engine/dataset/table';

/** Whole records as text, with `\n` line ends. */
export interface TextChunk {
  readonly text: string;
  readonly firstLine: number;
}

/** Rows of raw cells, all as wide as the table, with the line on which each starts. */
export interface RecordBatch {
  readonly rows: string[][];
  readonly lines: number[];
  /** The lines of rows that repeated the header, as in files joined end to end. They are not in `rows`. */
  readonly repeatedHeaders?: number[];
  /** The lines of rows with a line break inside a quoted cell. */
  readonly multiline?: number[];
}

/** All that is needed to turn a chunk into records, on any thread. */
export interface Layout {
  readonly format: 'csv' | 'arff';
  readonly separator: string;
  readonly width: number;
  /** Rows may stop here, since the columns after it have no name. */
  readonly minWidth: number;
  /** Lines before this one are titles and headers. */
  readonly dataLine: number;
  /** As written. */
  readonly headerCells?: readonly string[];
  /** For ARFF: the value of each cell that a sparse row leaves out. */
  readonly sparseDefaults?: readonly string[];
}

export interface ColumnHeading extends Pick<TableColumn, 'name' | 'named' | 'role'> {
  /** The type and categories that an ARFF header gives it. */
  readonly declared?: { readonly type: 'number' | 'text'; readonly levels?: readonly string[] };
}

/** What the start of a file says about the rest. */
export interface Opening {
  readonly layout: Layout;
  readonly headings: ColumnHeading[];
  readonly notes: string[];
}

/** Gives every column a name of its own: `column 3` for an empty one, `age (2)` for a second `age`. */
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
    return { name: nameOf(copy), named: cell !== '' };
  });
}

export function occurrences(character: string, text: string, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0 && at < end; at = text.indexOf(character, at + 1)) count++;
  return count;
}

export const countLineEnds = (text: string, end?: number): number => occurrences('\n', text, end);

/** The position just after `count` lines, or the end. */
export function afterLines(text: string, count: number): number {
  let at = 0;
  for (let line = 0; line < count && at < text.length; line++) at = text.indexOf('\n', at) + 1 || text.length;
  return at;
}
