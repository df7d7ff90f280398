export const columnKinds = ['continuous', 'integer', 'categorical'] as const;
export type ColumnKind = (typeof columnKinds)[number];

export interface Column {
  readonly name: string;
  readonly kind: ColumnKind;
  /** One finite value per row, or NaN for a missing cell. A categorical value is an index into `levels`. */
  readonly values: Float64Array;
  /**
   * Empty unless categorical. When new rows are scored, a category that the model never saw
   * has the index `levels.length` or above, and models treat it as they treat rare ones.
   */
  readonly levels: readonly string[];
}

/** Features and binary labels, in shared memory. Subsets are arrays of row indices over it. */
export interface Dataset {
  readonly columns: readonly Column[];
  /** 1 for the positive (rare) class, otherwise 0. */
  readonly labels: Uint8Array;
}

export interface ClassCounts {
  readonly positives: number;
  readonly negatives: number;
}

export function countClasses(labels: Uint8Array, rows: Int32Array): ClassCounts {
  let positives = 0;
  for (let i = 0; i < rows.length; i++) positives += labels[rows[i]];
  return { positives, negatives: rows.length - positives };
}

export function rowsOfClass(labels: Uint8Array, rows: Int32Array, label: 0 | 1): Int32Array {
  const found = new Int32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (labels[rows[i]] === label) found[count++] = rows[i];
  return found.slice(0, count);
}

/** 0, 1, … count − 1. */
export function indices(count: number): Int32Array {
  const all = new Int32Array(count);
  for (let i = 0; i < count; i++) all[i] = i;
  return all;
}

/** `source` at each of `positions`, in an array of the same type. */
export function gather<T extends Float64Array | Int32Array | Uint8Array>(source: T, positions: Int32Array): T {
  const picked = new (source.constructor as new (length: number) => T)(positions.length);
  for (let i = 0; i < positions.length; i++) picked[i] = source[positions[i]];
  return picked;
}

export function joined(first: Int32Array, second: Int32Array): Int32Array {
  const both = new Int32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
