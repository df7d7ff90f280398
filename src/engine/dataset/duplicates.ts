// Duplicate rows: finding them, and deciding which of them must stay on one side of a split.
import type { Executor } from '../executor';
import { sharedInts } from '../math/arrays';
import { scramble } from '../math/random';
import type { Column, Dataset, Duplicates } from './dataset';

/**
 * Copies that exceed one fold's share of their class count as a common value rather than as one repeated row. The share
 * is taken for between this many folds and twice as many.
 */
const USUAL_FOLDS = 5;
/** The limit that a fold's share puts on the number of copies is never lower than this. */
const FEW_COPIES = 3;
/** With this many rows for each possible combination of values, rows are bound to repeat by chance. */
const CROWDING = 3;
/** A class with fewer distinct rows than this gives too little evidence of oversampling. */
const FEW_DISTINCT = 10;

/** Finds the rows with equal features by hashing. It returns nothing when all rows differ. */
export function findDuplicates(columns: readonly Column[]): Duplicates | undefined {
  const rowCount = columns[0].values.length;
  const hashes = new Int32Array(rowCount);
  for (const { values } of columns) mixColumn(hashes, values);

  const mask = 2 ** Math.ceil(Math.log2(2 * rowCount)) - 1;
  const slots = new Int32Array(mask + 1).fill(-1);
  const originalOf = sharedInts(rowCount);
  let found = false;
  for (let row = 0; row < rowCount; row++) {
    let slot = hashes[row] & mask;
    while (slots[slot] >= 0 && !(hashes[slots[slot]] === hashes[row] && sameCells(columns, slots[slot], row))) {
      slot = (slot + 1) & mask;
    }
    if (slots[slot] < 0) slots[slot] = row;
    else found = true;
    originalOf[row] = slots[slot];
  }
  return found ? { originalOf, possibleRows: possibleRows(columns) } : undefined;
}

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

/**
 * Groups the `rows` that have the same features and class, unless they are a common value. If all of a common value
 * were held out together, only the other class's rows with that value would be left to learn from, and the model would
 * score below chance.
 * @returns For each of `rows`, its group, which is numbered by the position of its first row. `joined` counts the rows
 * that were grouped with an earlier one, and `spread` those that were left ungrouped as a common value.
 */
export function groupDuplicates(
  { originalOf, possibleRows }: Duplicates,
  labels: Uint8Array,
  rows: Int32Array,
  folds = USUAL_FOLDS,
): { groupOf: Int32Array; joined: number; spread: number } {
  const classSizes = new Int32Array(256);
  const inAllClasses = new Int32Array(originalOf.length);
  let distinct = 0;
  for (let i = 0; i < rows.length; i++) {
    classSizes[labels[rows[i]]]++;
    if (inAllClasses[originalOf[rows[i]]]++ === 0) distinct++;
  }
  const crowded = rows.length >= CROWDING * possibleRows;
  const shares = Math.min(Math.max(folds, USUAL_FOLDS), 2 * USUAL_FOLDS);
  const groupOf = new Int32Array(rows.length);
  const copies = new Int32Array(originalOf.length);
  const first = new Int32Array(originalOf.length);
  let joined = 0;
  let spread = 0;
  classSizes.forEach((size, c) => {
    if (size === 0) return;
    copies.fill(0);
    let distinctInClass = 0;
    let repeated = 0;
    for (let i = 0; i < rows.length; i++) {
      if (labels[rows[i]] !== c) continue;
      const count = ++copies[originalOf[rows[i]]];
      if (count === 2) repeated++;
      if (count > 1) continue;
      first[originalOf[rows[i]]] = i;
      distinctInClass++;
    }
    // If every distinct row of a class is repeated, the class was probably oversampled. Natural repeats would
    // leave some rows that occur only once.
    const byChance =
      repeated < distinctInClass || distinctInClass > 0.75 * distinct || (crowded && distinctInClass < FEW_DISTINCT);
    const maxCopies = Math.min(size - 1, Math.max(FEW_COPIES, Math.ceil(size / shares)));
    for (let i = 0; i < rows.length; i++) {
      if (labels[rows[i]] !== c) continue;
      const original = originalOf[rows[i]];
      const common = copies[original] > maxCopies || (copies[original] < inAllClasses[original] ? byChance : crowded);
      groupOf[i] = common ? i : first[original];
      if (groupOf[i] !== i) joined++;
      else if (common && copies[original] > 1) spread++;
    }
  });
  return { groupOf, joined, spread };
}

/** Finds duplicate rows, so that splits can keep them together. */
export async function withDuplicates(data: Dataset, executor: Executor): Promise<Dataset> {
  return { ...data, duplicates: await executor.run(findDuplicates, data.columns.concat(data.eventTime ?? [])) };
}
