import type { Twins } from './twins';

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
export function copyUnits(
  { twinOf, possibleRows }: Twins,
  classOf: Uint8Array,
  rows: Int32Array,
  folds = USUAL_FOLDS,
): { unitOf: Int32Array; joined: number; spread: number } {
  const classSizes = new Int32Array(256);
  const inAllClasses = new Int32Array(twinOf.length);
  let distinct = 0;
  for (let i = 0; i < rows.length; i++) {
    classSizes[classOf[rows[i]]]++;
    if (inAllClasses[twinOf[rows[i]]]++ === 0) distinct++;
  }
  const crowded = rows.length >= CROWDING * possibleRows;
  const shares = Math.min(Math.max(folds, USUAL_FOLDS), 2 * USUAL_FOLDS);
  const unitOf = new Int32Array(rows.length);
  const copies = new Int32Array(twinOf.length);
  const first = new Int32Array(twinOf.length);
  let joined = 0;
  let spread = 0;
  classSizes.forEach((size, c) => {
    if (size === 0) return;
    copies.fill(0);
    let own = 0;
    let repeated = 0;
    for (let i = 0; i < rows.length; i++) {
      if (classOf[rows[i]] !== c) continue;
      const count = ++copies[twinOf[rows[i]]];
      if (count === 2) repeated++;
      if (count > 1) continue;
      first[twinOf[rows[i]]] = i;
      own++;
    }
    // Chance that gives a class none of some rows and several of others also gives it just one. Oversampling does not.
    const byChance = repeated < own || own > 0.75 * distinct || (crowded && own < FEW_DISTINCT);
    const most = Math.min(size - 1, Math.max(FEW_COPIES, Math.ceil(size / shares)));
    for (let i = 0; i < rows.length; i++) {
      if (classOf[rows[i]] !== c) continue;
      const twin = twinOf[rows[i]];
      const common = copies[twin] > most || (copies[twin] < inAllClasses[twin] ? byChance : crowded);
      unitOf[i] = common ? i : first[twin];
      if (unitOf[i] !== i) joined++;
      else if (common && copies[twin] > 1) spread++;
    }
  });
  return { unitOf, joined, spread };
}
