// Rows with their answers, as they pass from the model to the output, and how some are picked and ranked.
import { indices, ranges } from '../../engine/math/arrays';
import type { Answers } from '../../engine/validation/classifier';
import { batchOfRows, type Batch, type Cell } from '../../io/table-source';

const ROWS_PER_PART = 1000;

/** Every array has an entry for each row of the batch. */
export interface ScoredRows extends Answers {
  readonly batch: Batch;
  /** Each row's position in the source. */
  readonly positions: Int32Array;
  /** The probability, times the row's value if there is a value column. */
  readonly gains: Float64Array;
}

interface Kept {
  readonly cells: readonly Cell[];
  readonly line: number;
  readonly position: number;
  readonly chosen: number;
  readonly probability: number;
  readonly gain: number;
}

/**
 * The `top` rows by falling gain, and then by probability. Ties keep the source's order. At most twice that many rows
 * and one batch are held.
 * @param flagged Only rows that are predicted positive count.
 */
export async function* bestRows(
  parts: AsyncIterable<ScoredRows>,
  { top = Infinity, flagged = false }: { top?: number; flagged?: boolean },
): AsyncGenerator<ScoredRows> {
  const kept: Kept[] = [];
  let last = { gain: -Infinity, probability: 0 };
  function trim(): void {
    kept.sort((a, b) => b.gain - a.gain || b.probability - a.probability);
    kept.length = Math.min(kept.length, top);
    last = kept[top - 1] ?? last;
  }
  for await (const { batch, positions, chosen, probabilities, gains } of parts) {
    const beatsLast = (row: number): boolean => (gains[row] - last.gain || probabilities[row] - last.probability) > 0;
    const rows = [...indices(chosen.length).filter((row) => (!flagged || chosen[row] === 1) && beatsLast(row))];
    if (rows.length === 0) continue;
    const { lines } = batch;
    // The cells are cloned because a substring would keep its whole chunk in memory.
    structuredClone(batch.rows(rows)).forEach((cells, i) => {
      const row = rows[i];
      const [position, probability] = [positions[row], probabilities[row]];
      kept.push({ cells, line: lines[row], position, chosen: chosen[row], probability, gain: gains[row] });
    });
    if (kept.length >= 2 * top) trim();
  }
  trim();
  for (const { start, end } of ranges(kept.length, ROWS_PER_PART)) {
    const rows = kept.slice(start, end);
    yield {
      batch: batchOfRows(
        rows.map(({ cells }) => cells),
        rows.map(({ line }) => line),
      ),
      positions: Int32Array.from(rows, ({ position }) => position),
      chosen: Uint8Array.from(rows, ({ chosen }) => chosen),
      probabilities: Float64Array.from(rows, ({ probability }) => probability),
      gains: Float64Array.from(rows, ({ gain }) => gain),
    };
  }
}
