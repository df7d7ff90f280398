// Bootstrap samples and their out-of-bag rows (Breiman, 1996). A bag is drawn in two stages. Whole groups are drawn
// first, which decides the rows that are held out. The rows of those groups are then brought to the class counts wanted.
import type { ClassCounts } from '../../dataset/dataset';
import type { TrainSet } from '../../dataset/train-set';
import { concat } from '../../math/arrays';
import type { Random } from '../../math/random';
import { entriesOf, entryOf, labelOf, MAX_WEIGHT, rowOf, weightOf } from './entries';

/** One member's share of the training rows, as entries. */
export interface Bag {
  /** Each row's weight is the number of times that it was drawn. */
  readonly inBag: Int32Array;
  /** The rows whose whole group was left out. */
  readonly outOfBag: Int32Array;
}

/** How often each group is drawn in a bootstrap that is stratified by whether a group holds a positive. */
export function bootstrapCounts({ positive, count }: TrainSet['groups'], random: Random): Uint8Array {
  const times = new Uint8Array(count);
  const negative = count - positive;
  for (let draw = 0; draw < positive; draw++) times[random.below(positive)]++;
  for (let draw = 0; draw < negative; draw++) times[positive + random.below(negative)]++;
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

/** A bag with exactly the `wanted` rows of each class, from the groups in proportion to `timesDrawn`. */
export function bagOf(trainSet: TrainSet, timesDrawn: Uint8Array, wanted: ClassCounts, random: Random): Bag {
  const { inBag, outOfBag } = divideRows(trainSet, timesDrawn);
  const { positives, negatives } = weighClasses(inBag);
  if (positives === wanted.positives && negatives === wanted.negatives) return { inBag, outOfBag };
  // If the groups left out hold all of a class, this member must do without held-out rows.
  if (positives === 0 || negatives === 0)
    return bagOf(trainSet, new Uint8Array(timesDrawn.length).fill(1), wanted, random);
  const rows = concat(
    drawClass(inBag, 1, positives, wanted.positives, random),
    drawClass(inBag, 0, negatives, wanted.negatives, random),
  );
  return { inBag: entriesOf(rows, trainSet.data.labels), outOfBag };
}

function divideRows({ data: { labels }, rows, groups: { of: groupOf } }: TrainSet, timesDrawn: Uint8Array): Bag {
  const entries = new Int32Array(rows.length);
  let front = 0;
  let back = rows.length - 1;
  // In-bag rows collect at the front and the others at the back. Each row is written to both ends, and one cursor then
  // moves, which avoids a branch that the CPU could not predict.
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const times = Math.min(timesDrawn[groupOf[i]], MAX_WEIGHT);
    entries[front] = entries[back] = entryOf(row, times, labels[row]);
    front += +(times > 0);
    back -= +(times === 0);
  }
  return { inBag: entries.subarray(0, front), outOfBag: entries.subarray(front) };
}

function weighClasses(entries: Int32Array): ClassCounts {
  let total = 0;
  let positives = 0;
  for (let i = 0; i < entries.length; i++) {
    total += weightOf(entries[i]);
    positives += weightOf(entries[i]) * labelOf(entries[i]);
  }
  return { positives, negatives: total - positives };
}

/**
 * Draws `count` rows of one class, whose entries weigh `total`, by cutting that weight into `count` even runs and
 * taking one row at random from each. This drops or repeats no more rows than it must, and unlike a fixed stride it
 * cannot fall in step with a pattern in the table's order.
 */
function drawClass(entries: Int32Array, label: number, total: number, count: number, random: Random): Int32Array {
  const rows = new Int32Array(count);
  const offset = random.below(count);
  for (let i = 0, start = 0, next = 0, passed = 0; i < count; i++) {
    const end = Math.floor(((i + 1) * total + offset) / count);
    const mark = end - start > 1 ? start + random.below(end - start) : Math.min(start, total - 1);
    for (; passed <= mark; next++) passed += weightOf(entries[next]) * +(labelOf(entries[next]) === label);
    rows[i] = rowOf(entries[next - 1]);
    start = end;
  }
  return rows;
}
