// Reading rows of a table on demand, since a report holds no cells.
import { InputError } from '../diagnostics/diagnostic';
import { decode, openSource, type Source } from '../io/formats';
import { textOf, type Cell, type TableSource } from '../io/table-source';
import type { ReadOptions } from '../protocol/run-options';
import type { JobControl } from './control';

/** One row as text, in the order of the table's columns. */
export type RowCells = { readonly column: string; readonly cell: string }[];

/**
 * Reads the row that a report names by its `line`.
 * @param options The report's options, so that the table is read as it was then.
 * @param sha256 The table's hash in the report. A table that has changed since is refused, as its rows may have moved.
 */
export async function readRow(
  input: Source,
  line: number,
  options: ReadOptions = {},
  { signal, sha256 }: JobControl & { readonly sha256?: string } = {},
): Promise<RowCells> {
  const source = await openSource(input, options, { signal });
  const file = source.name;
  if (sha256 !== undefined && sha256 !== (await source.sha256())) throw new InputError('changed-since-run', { file });
  const [cells] = await rowsAtLines(source, [line]);
  return cells.map((cell, c) => ({ column: source.columns[c].name, cell: textOf(cell) }));
}

/** The rows that start on these lines, in the same order. Only the chunks that hold one are decoded. */
export async function rowsAtLines(source: TableSource, lines: readonly number[]): Promise<(readonly Cell[])[]> {
  const missing = new Map(lines.map((line, place) => [line, place]));
  const rows = new Array<readonly Cell[]>(lines.length);
  for await (const chunk of source.chunks()) {
    if (missing.size === 0) break;
    if (!lines.some((line) => line >= chunk.firstLine && line < chunk.firstLine + chunk.lineCount)) continue;
    const batch = decode(chunk);
    const wanted = [...batch.lines.keys()].filter((position) => missing.has(batch.lines[position]));
    batch.rows(wanted).forEach((cells, i) => {
      const line = batch.lines[wanted[i]];
      rows[missing.get(line)!] = cells;
      missing.delete(line);
    });
  }
  const [line] = missing.keys();
  if (line !== undefined) throw new InputError('no-such-row', { file: source.name, count: line });
  return rows;
}
