import type { Random } from '../../data/random';
import type { Training, Units } from '../../data/training';
import { entryOf, MAX_WEIGHT } from './entries';

/** One member's share of the training rows, as entries. */
export interface Bag {
  /** A row weighs as much as it was drawn. */
  readonly inBag: Int32Array;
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

export function bagOf(training: Training, timesDrawn: Uint8Array): Bag {
  const entries = new Int32Array(training.rows.length + 1);
  const drawn = writeEntries(training, timesDrawn, entries);
  return { inBag: entries.subarray(0, drawn), outOfBag: entries.subarray(drawn + 1) };
}

/** Writes the rows drawn from the front and the others from the back. @returns How many were drawn. */
function writeEntries(
  { data: { labels }, rows, units: { of: unitOf } }: Training,
  timesDrawn: Uint8Array,
  entries: Int32Array,
): number {
  let drawn = 0;
  // Each row is written at both ends, since a branch here is a coin toss.
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const times = Math.min(timesDrawn[unitOf[i]], MAX_WEIGHT);
    entries[drawn] = entries[rows.length - i + drawn] = entryOf(row, times, labels[row]);
    drawn += +(times > 0);
  }
  return drawn;
}
