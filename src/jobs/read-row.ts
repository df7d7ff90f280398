// Reading one row of a table on demand, since a report holds no cells.
import { InputError } from '../diagnostics/diagnostic';
import { decode, openSource, type Source } from '../io/formats';
import { textOf } from '../io/table-source';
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
  for await (const chunk of source.chunks()) {
    if (chunk.firstLine > line) break;
    if (chunk.firstLine + chunk.lineCount <= line) continue;
    const batch = decode(chunk);
    const position = batch.lines.indexOf(line);
    if (position < 0) break;
    return batch.rows([position])[0].map((cell, c) => ({ column: source.columns[c].name, cell: textOf(cell) }));
  }
  throw new InputError('no-such-row', { file, count: line });
}
