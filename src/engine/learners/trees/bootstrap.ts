// Bootstrap samples and their out-of-bag rows (Breiman, 1996).
import type { TrainSet } from '../../dataset/train-set';
import type { Random } from '../../math/random';
import { entryOf, MAX_WEIGHT } from './entries';

/** One member's share of the training rows, as entries. */
export interface Bag {
  /** Each row's weight is the number of times that it was drawn. */
  readonly inBag: Int32Array;
  /** The rows whose whole group was left out, and which this member is to score. */
  readonly outOfBag: Int32Array;
}

/** How often each group is drawn in a stratified bootstrap. The negative draws are scaled down by `negativeShare`. */
export function bootstrapCounts(
  { positive, count }: TrainSet['groups'],
  negativeShare: number,
  random: Random,
): Uint8Array {
  const times = new Uint8Array(count);
  const negative = count - positive;
  for (let draw = 0; draw < positive; draw++) times[random.below(positive)]++;
  const negativeDraws = Math.ceil(negativeShare * negative - 1e-9);
  for (let draw = 0; draw < negativeDraws; draw++) times[positive + random.below(negative)]++;
  return times;
}

/**
 * Takes each group once, but leaves out one of `parts` equal parts of each class. Calls with the same random stream
 * divide the groups in the same way.
 */
export function allButOnePart(
  { positive, count }: TrainSet['groups'],
  part: number,
  parts: number,
  random: Random,
): Uint8Array {
  const times = new Uint8Array(count).fill(1);
  for (const [start, end] of [
    [0, positive],
    [positive, count],
  ]) {
    // One group is left out of each run of `parts` groups, a different one for each `part`. A class's only group stays.
    for (let run = start; run < end && end - start > 1; run += parts) {
      const group = run + ((part + random.below(parts)) % parts);
      if (group < end) times[group] = 0;
    }
  }
  return times;
}

/** Members take turns to score out-of-bag negatives: each scores one in every `of`, at an offset set by `member`. */
interface Turn {
  readonly member: number;
  readonly of: number;
}

export function bagOf(
  { data: { labels }, rows, groups: { of: groupOf } }: TrainSet,
  timesDrawn: Uint8Array,
  { member, of }: Turn,
): Bag {
  const entries = new Int32Array(rows.length + 1);
  let front = 0;
  let back = rows.length;
  // In-bag rows collect at the front and rows to score at the back. Each row is written to both ends, and at most one
  // cursor then moves, which avoids a branch that the CPU could not predict.
  for (let i = 0, wait = member % of; i < rows.length; i++, wait = (wait || of) - 1) {
    const row = rows[i];
    const times = Math.min(timesDrawn[groupOf[i]], MAX_WEIGHT);
    entries[front] = entries[back] = entryOf(row, times, labels[row]);
    front += +(times > 0);
    back -= +(times === 0) & (labels[row] | +(wait === 0));
  }
  return { inBag: entries.subarray(0, front), outOfBag: entries.subarray(back + 1) };
}
