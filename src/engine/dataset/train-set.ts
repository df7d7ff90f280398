import { sharedCopy, sharedInts } from '../math/arrays';
import { indices, type Dataset } from './dataset';

/** The rows that a method may learn from. It reads no other row of `data`. */
export interface TrainSet {
  readonly data: Dataset;
  readonly rows: Int32Array;
  readonly units: Groups;
  /** Differs by repeat and fold. A method derives its own streams from it. */
  readonly seed: number;
}

/**
 * Rows that are not independent (copies, one patient's visits) form one unit. Bootstraps and inner folds
 * take or leave a unit whole, so that a held-out row has no twin among the rows learned from.
 */
export interface Groups {
  /** The unit of each of the training's rows, by position. Those that hold a positive row are numbered first. */
  readonly of: Int32Array;
  readonly positive: number;
  readonly count: number;
}

/** @param groups A non-negative group number for each of `rows`, by position. Without it each row stands alone. */
export function trainSetOf(data: Dataset, rows: Int32Array, seed: number, groups?: Int32Array): TrainSet {
  const groupOf = groups ?? indices(rows.length);
  const unitOfGroup = new Int32Array(greatest(groupOf) + 1).fill(-1);
  const of = sharedInts(rows.length);
  const numberUnits = (label: number, first: number): number => {
    const { labels } = data;
    let count = first;
    for (let i = 0; i < rows.length; i++) {
      if (labels[rows[i]] !== label) continue;
      if (unitOfGroup[groupOf[i]] < 0) unitOfGroup[groupOf[i]] = count++;
      of[i] = unitOfGroup[groupOf[i]];
    }
    return count;
  };
  const positive = numberUnits(1, 0);
  return { data, rows: sharedCopy(rows), units: { of, positive, count: numberUnits(0, positive) }, seed };
}

function greatest(numbers: Int32Array): number {
  let most = 0;
  for (let i = 0; i < numbers.length; i++) if (numbers[i] > most) most = numbers[i];
  return most;
}

const workDone = new WeakMap<TrainSet, Map<string, unknown>>();

/** Work that methods share on one training (bins, encoding, clusters) is done once, by whichever asks first. */
export function once<T>(trainSet: TrainSet, key: string, work: () => T): T {
  const done = workDone.get(trainSet) ?? new Map<string, unknown>();
  workDone.set(trainSet, done);
  if (!done.has(key)) done.set(key, work());
  return done.get(key) as T;
}
