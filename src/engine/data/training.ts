import type { Dataset } from './dataset';
import { sharedCopy, sharedInts } from './shared-memory';

/** The rows that a method may learn from. It reads no other row of `data`. */
export interface Training {
  readonly data: Dataset;
  readonly rows: Int32Array;
  readonly units: Units;
  /** Differs by repeat and fold. A method derives its own streams from it. */
  readonly seed: number;
}

/**
 * Rows that are not independent (copies, one patient's visits) form one unit. Bootstraps and inner folds
 * take or leave a unit whole, so that a held-out row has no twin among the rows learned from.
 */
export interface Units {
  /** The unit of each of the training's rows, by position. Those that hold a positive row are numbered first. */
  readonly of: Int32Array;
  readonly positive: number;
  readonly count: number;
}

/** @param groups A non-negative group number for each of `rows`, by position. Without it each row stands alone. */
export function trainingOf(data: Dataset, rows: Int32Array, seed: number, groups?: Int32Array): Training {
  const groupAt = (position: number): number => (groups ? groups[position] : position);
  const groupCount = groups ? groups.reduce((most, group) => Math.max(most, group), 0) + 1 : rows.length;
  const unitOfGroup = new Int32Array(groupCount).fill(-1);
  const of = sharedInts(rows.length);
  let count = 0;
  const numberUnits = (label: number): number => {
    for (let i = 0; i < rows.length; i++) {
      if (data.labels[rows[i]] !== label) continue;
      if (unitOfGroup[groupAt(i)] < 0) unitOfGroup[groupAt(i)] = count++;
      of[i] = unitOfGroup[groupAt(i)];
    }
    return count;
  };
  return { data, rows: sharedCopy(rows), units: { of, positive: numberUnits(1), count: numberUnits(0) }, seed };
}

const workDone = new WeakMap<Training, Map<string, unknown>>();

/** Work that methods share on one training (bins, encoding, clusters) is done once, by whichever asks first. */
export function once<T>(training: Training, key: string, work: () => T): T {
  const done = workDone.get(training) ?? new Map<string, unknown>();
  workDone.set(training, done);
  if (!done.has(key)) done.set(key, work());
  return done.get(key) as T;
}
