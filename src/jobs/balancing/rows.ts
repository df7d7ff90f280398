import { InputError } from '../../engine/data/errors';
import { ranges } from '../../engine/data/task';
import type { Prepared } from '../load';
import type { RecordStream } from '../records';
import type { Balancing } from './plan';
import { rowSpeller } from './spelling';

const CELLS_PER_BLOCK = 30_000;

export interface BalancedBlock {
  readonly synthetic: boolean;
  readonly rows: string[][];
  /** The position in the input of each row, or of the row that it was made from. */
  readonly sources: number[];
}

/** The input's rows in order, less those removed, and then the new rows. Rows with no label pass through. */
export async function* balancedRows(
  stream: RecordStream,
  prepared: Prepared,
  { classes, removed, additions }: Balancing,
): AsyncGenerator<BalancedBlock> {
  const { tableRows, classOf, source } = prepared;
  const isRemoved = new Uint8Array(tableRows.length);
  for (const rows of removed) for (const row of rows) isRemoved[row] = 1;
  const grows = classes.map(({ before, after }) => after > before);
  const real = new Map<number, string[]>();

  let [position, nextUsed] = [0, 0];
  for await (const batch of stream.batches()) {
    const block: BalancedBlock = { synthetic: false, rows: [], sources: [] };
    for (const cells of batch.rows) {
      const row = tableRows[nextUsed] === position ? nextUsed++ : undefined;
      // A copy, since a cell keeps the whole text that it was cut from in memory.
      if (row !== undefined && grows[classOf[row]]) real.set(row, structuredClone(cells));
      if (row === undefined || !isRemoved[row]) {
        block.rows.push(cells);
        block.sources.push(position);
      }
      position++;
    }
    yield block;
  }
  if (stream.input.source().sha256 !== source.sha256) {
    throw new InputError(`${source.name} changed while it was being balanced. Try again.`);
  }
  if (additions.length === 0) return;

  const spell = rowSpeller(prepared, stream.input, real);
  for (const draw of additions) {
    const added = draw();
    for (const { start, end } of ranges(added.sources.length, CELLS_PER_BLOCK / stream.input.layout.width)) {
      const sources = Array.from(added.sources.subarray(start, end), (row) => tableRows[row]);
      yield { synthetic: true, rows: sources.map((_, i) => spell(added, start + i)), sources };
    }
  }
}
