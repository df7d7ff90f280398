import type { Column } from '../data/dataset';
import { scramble } from '../data/random';
import { sharedInts } from '../data/shared-memory';
import { defineTask } from '../data/task';

export interface Twins {
  /** For each row, the first row with the same features. */
  readonly twinOf: Int32Array;
  /** The number of different rows that the columns' values could make, or Infinity if more than the table has. */
  readonly possibleRows: number;
}

/** Gives nothing when all rows differ. */
export const twinsTask = defineTask('find copies', (columns: readonly Column[]): Twins | undefined => {
  const rowCount = columns[0].values.length;
  const hashes = new Int32Array(rowCount);
  for (const { values } of columns) mixColumn(hashes, values);

  const mask = 2 ** Math.ceil(Math.log2(2 * rowCount)) - 1;
  const slots = new Int32Array(mask + 1).fill(-1);
  const twinOf = sharedInts(rowCount);
  let found = false;
  for (let row = 0; row < rowCount; row++) {
    let slot = hashes[row] & mask;
    while (slots[slot] >= 0 && !(hashes[slots[slot]] === hashes[row] && sameCells(columns, slots[slot], row))) {
      slot = (slot + 1) & mask;
    }
    if (slots[slot] < 0) slots[slot] = row;
    else found = true;
    twinOf[row] = slots[slot];
  }
  return found ? { twinOf, possibleRows: possibleRows(columns) } : undefined;
});

function mixColumn(hashes: Int32Array, values: Float64Array): void {
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  for (let row = 0; row < hashes.length; row++) {
    // Zero and NaN each have more than one bit pattern.
    const bits = values[row] ? Math.imul(words[2 * row], 0x9e3779b1) ^ words[2 * row + 1] : +(values[row] === 0);
    hashes[row] = scramble(hashes[row] ^ bits) + 1;
  }
}

function sameCells(columns: readonly Column[], a: number, b: number): boolean {
  return columns.every(({ values }) => values[a] === values[b] || Object.is(values[a], values[b]));
}

function possibleRows(columns: readonly Column[]): number {
  let product = 1;
  for (const { values } of columns) {
    const seen = new Set<number>();
    for (let row = 0; row < values.length; row++) {
      if (seen.add(values[row]).size * product > values.length) return Infinity;
    }
    product *= seen.size;
  }
  return product;
}
