// Listing the rows of a predictions file that are most likely to be positive.
import { ranges } from '../engine/math/arrays';
import { batchesOf, fileSink, openSource } from '../io/formats';
import type { SaveOptions } from '../io/save';
import type { OutputRows } from '../io/table-sink';
import { batchOfRows, type Cell } from '../io/table-source';
import type { ReadOptions } from '../protocol/run-options';

const ROWS_PER_PART = 1000;

/** Saves the `count` likeliest rows in that order, in a file that is written like the predictions. */
export async function saveFlagged(
  predictions: string,
  options: ReadOptions,
  count: number,
  out: string,
  saving: SaveOptions,
): Promise<void> {
  const source = await openSource(predictions, { ...options, header: true, sheet: undefined }, saving);
  // The file is read twice, so that only the flagged rows are held in memory.
  const all: number[] = [];
  for await (const batch of batchesOf(source)) for (const row of batch.rows()) all.push(probabilityOf(row));
  const least = Float64Array.from(all).sort().at(-count)!;

  async function* parts(): AsyncGenerator<OutputRows> {
    const flagged: (readonly Cell[])[] = [];
    for await (const batch of batchesOf(source)) {
      // The cells are cloned because a substring would keep its whole chunk in memory.
      for (const row of structuredClone(batch.rows().filter((cells) => probabilityOf(cells) >= least)))
        flagged.push(row);
    }
    flagged.sort((a, b) => probabilityOf(b) - probabilityOf(a));
    for (const { start, end } of ranges(flagged.length, ROWS_PER_PART))
      yield { batch: batchOfRows(flagged.slice(start, end), []), added: [] };
  }
  await fileSink(out, { source, added: [] }, saving).write(parts());
}

function probabilityOf(row: readonly Cell[]): number {
  const cell = row.at(-2);
  return Number(typeof cell === 'string' ? cell.replace(',', '.') : cell);
}
