import type { Random } from '../data/random';
import type { Training, Units } from '../data/training';

/** One member's share of the training rows, in their order. */
export interface Bag {
  /** A row drawn several times stands that many times in a row. */
  readonly rows: Int32Array;
  /** The rows whose whole unit was left out. */
  readonly outOfBag: Int32Array;
}

/** How often each unit is drawn in a stratified bootstrap, which takes only `negativeShare` as many negative units. */
export function bootstrapCounts({ positive, count }: Units, negativeShare: number, random: Random): Uint8Array {
  const times = new Uint8Array(count);
  const negative = count - positive;
  for (let draw = 0; draw < positive; draw++) times[random.below(positive)]++;
  const negativeDraws = Math.ceil(negativeShare * negative - 1e-9);
  for (let draw = 0; draw < negativeDraws; draw++) times[positive + random.below(negative)]++;
  return times;
}

/** Each unit once, but for one part in `parts` of each class. The same stream gives the same parts. */
export function allButOnePart({ positive, count }: Units, part: number, parts: number, random: Random): Uint8Array {
  const times = new Uint8Array(count).fill(1);
  for (const [start, end] of [
    [0, positive],
    [positive, count],
  ]) {
    // A class's only unit must stay in. Otherwise one of each run of `parts` units goes, each in its turn.
    for (let run = start; run < end && end - start > 1; run += parts) {
      const unit = run + ((part + random.below(parts)) % parts);
      if (unit < end) times[unit] = 0;
    }
  }
  return times;
}

const UNROLLED = 4;

export function bagOf({ rows, units: { of: unitOf } }: Training, timesDrawn: Uint8Array): Bag {
  let size = 0;
  for (let i = 0; i < rows.length; i++) size += timesDrawn[unitOf[i]];
  const inBag = new Int32Array(size + UNROLLED);
  const outOfBag = new Int32Array(rows.length + 1);
  let filled = 0;
  let leftOut = 0;
  // Each row is written as if it were needed and then kept or overwritten, since a branch here is a coin toss.
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const times = timesDrawn[unitOf[i]];
    inBag[filled] = inBag[filled + 1] = inBag[filled + 2] = inBag[filled + 3] = outOfBag[leftOut] = row;
    for (let copy = UNROLLED; copy < times; copy++) inBag[filled + copy] = row;
    filled += times;
    leftOut += +(times === 0);
  }
  return { rows: inBag.subarray(0, size), outOfBag: outOfBag.subarray(0, leftOut) };
}
