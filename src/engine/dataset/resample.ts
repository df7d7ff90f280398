// The rows that a sampler gives to a learner.
import { sharedBytes, sharedFloats } from '../math/arrays';
import type { ClassCounts, Dataset } from './dataset';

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
  return { columns, labels };
}
