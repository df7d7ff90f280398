import { gather, type Column, type Dataset } from '../data/dataset';
import { scramble } from '../data/random';
import { sharedInts } from '../data/shared-memory';
import { defineTask, type Runner } from '../data/task';
import { trainingOf, type Training } from '../data/training';

/** Which rows are not independent of each other. No label has a part in it. */
export interface Kinship {
  /** For each row, the first row with the same features. Left out when all rows differ. */
  readonly twinOf?: Int32Array;
  /** For each row, its patient, customer or the like. Groups take the place of copies as the units. */
  readonly groupOf?: Int32Array;
}

/** Copies that make up more than a fold's share of their class are a common value, not one row repeated. */
const USUAL_FOLDS = 5;
/** So few copies are an accident, however small their class. */
const FEW_COPIES = 3;

/** @param groups Equal for the rows of one group. A row whose group is missing stands alone. */
export async function findKinship(columns: readonly Column[], run: Runner, groups?: Float64Array): Promise<Kinship> {
  if (!groups) return { twinOf: await run(twinsTask, columns) };
  const numberOf = new Map<number, number>();
  const groupOf = new Int32Array(groups.length);
  let count = 0;
  for (let row = 0; row < groups.length; row++) {
    groupOf[row] = numberOf.get(groups[row]) ?? count++;
    if (!Number.isNaN(groups[row])) numberOf.set(groups[row], groupOf[row]);
  }
  return { groupOf };
}

/** A training whose units are its groups, or else its copies, judged from its own rows alone. */
export function trainingOn(data: Dataset, rows: Int32Array, seed: number, { twinOf, groupOf }: Kinship): Training {
  const units = groupOf ? gather(groupOf, rows) : twinOf && copyUnits(twinOf, data.labels, rows).unitOf;
  return trainingOf(data, rows, seed, units);
}

/**
 * Joins those of `rows` that have the same features and class, unless they are too many for one fold.
 * @returns The unit of each of `rows` by position, numbered by its first position; and how many rows were joined to
 * an earlier one, or left apart for being too many.
 */
export function copyUnits(
  twinOf: Int32Array,
  classOf: ArrayLike<number>,
  rows: Int32Array,
  folds = USUAL_FOLDS,
): { unitOf: Int32Array; joined: number; spread: number } {
  const classSizes: number[] = [];
  for (let i = 0; i < rows.length; i++) {
    while (classSizes.length <= classOf[rows[i]]) classSizes.push(0);
    classSizes[classOf[rows[i]]]++;
  }
  const shares = Math.min(Math.max(folds, USUAL_FOLDS), 2 * USUAL_FOLDS);
  const unitOf = new Int32Array(rows.length);
  const copies = new Int32Array(twinOf.length);
  const first = new Int32Array(twinOf.length);
  let joined = 0;
  let spread = 0;
  classSizes.forEach((size, c) => {
    const most = Math.min(size - 1, Math.max(FEW_COPIES, Math.ceil(size / shares)));
    copies.fill(0);
    for (let i = 0; i < rows.length; i++) {
      if (classOf[rows[i]] === c && copies[twinOf[rows[i]]]++ === 0) first[twinOf[rows[i]]] = i;
    }
    for (let i = 0; i < rows.length; i++) {
      if (classOf[rows[i]] !== c) continue;
      const twin = twinOf[rows[i]];
      unitOf[i] = copies[twin] > most ? i : first[twin];
      if (unitOf[i] !== i) joined++;
      else if (copies[twin] > Math.max(1, most)) spread++;
    }
  });
  return { unitOf, joined, spread };
}

const twinsTask = defineTask('find copies', (columns: readonly Column[]): Int32Array | undefined => {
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
  return found ? twinOf : undefined;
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
