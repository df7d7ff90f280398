// The rows that a sampler gives to a learner.
import { concat, gather, sharedBytes, sharedCopy, sharedFloats } from '../math/arrays';
import type { Random } from '../math/random';
import { countClasses, rowsOfClass, type ClassCounts, type Dataset } from './dataset';

/** Made-up rows of one class, with the dataset's columns. */
export interface SyntheticRows {
  readonly label: 0 | 1;
  /** The dataset row that each one was made from. Its length is the number of synthetic rows. */
  readonly sources: Int32Array;
  /** Column-major: the cell of `row` in `column` is at `column * sources.length + row`. */
  readonly values: Float64Array;
}

/** What a learner is given after balancing: real rows, which may repeat, and perhaps synthetic ones. */
export interface Resample {
  readonly rows: Int32Array;
  readonly synthetic?: SyntheticRows;
}

export interface Balance extends ClassCounts {
  /** How many of those rows are synthetic. */
  readonly synthetic: number;
}

export function balanceOf(labels: Uint8Array, { rows, synthetic }: Resample): Balance {
  const made = synthetic?.sources.length ?? 0;
  let positives = made * (synthetic?.label ?? 0);
  for (let i = 0; i < rows.length; i++) positives += labels[rows[i]];
  return { positives, negatives: rows.length + made - positives, synthetic: made };
}

/** A resample as a dataset of its own: its real rows in order, then its synthetic ones. */
export function materialise(data: Dataset, { rows, synthetic }: Resample): Dataset {
  const made = synthetic?.sources.length ?? 0;
  const count = rows.length + made;
  const labels = sharedBytes(count).fill(synthetic?.label ?? 0);
  for (let i = 0; i < rows.length; i++) labels[i] = data.labels[rows[i]];
  const cells = sharedFloats(count * data.columns.length);
  const columns = data.columns.map((column, c) => {
    const values = cells.subarray(c * count, (c + 1) * count);
    for (let i = 0; i < rows.length; i++) values[i] = column.values[rows[i]];
    if (synthetic) values.set(synthetic.values.subarray(c * made, (c + 1) * made), rows.length);
    return { ...column, values };
  });
  const times = data.times && sharedCopy(gather(data.times, originsOf({ rows, synthetic })));
  return { columns, labels, times, labelDelay: data.labelDelay };
}

/** For each row of a resample, the real row that it is or was made from. */
export const originsOf = ({ rows, synthetic }: Resample): Int32Array =>
  synthetic ? concat(rows, synthetic.sources) : rows;

/**
 * How many rows of each class to keep under a cap. Negatives are dropped first, and positives only down to half the
 * cap.
 */
export function countsWithin({ positives, negatives }: ClassCounts, maxRows: number): ClassCounts {
  const kept = Math.min(positives, Math.max(maxRows >> 1, maxRows - negatives));
  return { positives: kept, negatives: Math.min(negatives, maxRows - kept) };
}

/** `rows` themselves if they fit under the cap, otherwise a sample with the class counts of `countsWithin`. */
export function rowsWithin(labels: Uint8Array, rows: Int32Array, maxRows: number, random: Random): Int32Array {
  if (rows.length <= maxRows) return rows;
  const { positives, negatives } = countsWithin(countClasses(labels, rows), maxRows);
  const kept = new Int32Array(positives + negatives);
  kept.set(random.sample(rowsOfClass(labels, rows, 1), positives));
  kept.set(random.sample(rowsOfClass(labels, rows, 0), negatives), positives);
  return kept.sort();
}
