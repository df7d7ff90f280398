import { recordsOf } from '../../io/input/chunks';
import { openText, type Input } from '../../io/input/input';
import { openTextFile } from '../../io/input/text-file';
import { csvLines } from '../../io/output/csv';
import { csvHeader, csvStyleOf, encode } from '../../io/output/csv-file';
import type { ReadOptions } from '../../protocol/run-options';

const LINES_PER_WRITE = 1000;

/** The `count` likeliest rows of a predictions file, in that order, as a file written in the same way. */
export async function* flaggedRows(path: string, options: ReadOptions, count: number): AsyncGenerator<Uint8Array> {
  const input = await openText(await openTextFile(path, { encoding: options.encoding }), { ...options, header: true });
  const style = csvStyleOf(input);
  // The file is read twice, so that only the flagged rows are held.
  const least = await probabilityRanked(input, count);
  const flagged: { probability: number; line: string }[] = [];
  for await (const chunk of input.chunks()) {
    const rows = recordsOf(chunk, input.layout).rows.filter((row) => probabilityOf(row) >= least);
    csvLines(rows, style).forEach((line, i) => flagged.push({ probability: probabilityOf(rows[i]), line }));
  }
  flagged.sort((a, b) => b.probability - a.probability);
  yield csvHeader(input.layout.headerCells!, style);
  for (let start = 0; start < flagged.length; start += LINES_PER_WRITE) {
    const lines = flagged.slice(start, start + LINES_PER_WRITE).map(({ line }) => line + style.lineEnd);
    yield encode(lines.join(''), style);
  }
}

const probabilityOf = (row: readonly string[]): number => Number(row.at(-2)!.replace(',', '.'));

async function probabilityRanked(input: Input, rank: number): Promise<number> {
  const all: number[] = [];
  for await (const chunk of input.chunks()) {
    for (const row of recordsOf(chunk, input.layout).rows) all.push(probabilityOf(row));
  }
  return Float64Array.from(all).sort().at(-rank)!;
}
