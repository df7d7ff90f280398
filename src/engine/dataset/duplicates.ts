// Duplicate rows: finding them, and deciding which of them must stay on one side of a split.
import { sharedInts } from '../math/arrays';
import { scramble } from '../math/random';
import type { Column, Duplicates } from './dataset';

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

/** Copies that make up more than a fold's share of their class are a common value, not one row repeated. */
const USUAL_FOLDS = 5;
/** So few copies are an accident, however small their class. */
const FEW_COPIES = 3;
/** With this many rows for each that the columns could spell, rows repeat by themselves. */
const CROWDING = 3;
/** A class with fewer distinct rows shows no pattern in its counts. */
const FEW_DISTINCT = 10;

/**
 * Joins those of `rows` that have the same features and class, unless they are a common value. Holding all of a
 * common value out would leave only the other class's rows of it to learn from, and score below chance.
 * @returns The unit of each of `rows` by position, numbered by its first position; and how many rows were joined to
 * an earlier one, or left apart as a common value.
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
    let own = 0;
    let repeated = 0;
    for (let i = 0; i < rows.length; i++) {
      if (labels[rows[i]] !== c) continue;
      const count = ++copies[originalOf[rows[i]]];
      if (count === 2) repeated++;
      if (count > 1) continue;
      first[originalOf[rows[i]]] = i;
      own++;
    }
    // If every distinct row of a class is repeated, the class was probably oversampled. Natural repeats would
    // leave some rows that occur only once.
    const byChance = repeated < own || own > 0.75 * distinct || (crowded && own < FEW_DISTINCT);
    const most = Math.min(size - 1, Math.max(FEW_COPIES, Math.ceil(size / shares)));
    for (let i = 0; i < rows.length; i++) {
      if (labels[rows[i]] !== c) continue;
      const original = originalOf[rows[i]];
      const common = copies[original] > most || (copies[original] < inAllClasses[original] ? byChance : crowded);
      groupOf[i] = common ? i : first[original];
      if (groupOf[i] !== i) joined++;
      else if (common && copies[original] > 1) spread++;
    }
  });
  return { groupOf, joined, spread };
}
