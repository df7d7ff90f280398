// The Dataset: features, labels, and what makes some rows depend on others.
import { indices, largest, sharedBytes } from '../math/arrays';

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
  /** Set for free text. Each value is then the number of a text in the corpus, and a pipeline turns it into a score. */
  readonly corpus?: Corpus;
  /** For a derived column, the table's columns that it was made from. */
  readonly sources?: readonly string[];
}

/** Texts as sets of n-grams. Text `t` has the `terms` from `starts[t]` up to `starts[t + 1]`. */
export interface Corpus {
  readonly starts: Int32Array;
  readonly terms: Int32Array;
  /** Each term's hash, by which it is known in any other corpus. They are in rising order. */
  readonly hashes: Int32Array;
}

/**
 * Every array has one entry for each row and lies in shared memory. A subset is an array of row numbers, not a copy.
 * Methods and samplers are given datasets of two classes, which `oneVsRest` makes from one of several.
 */
export interface Dataset {
  readonly columns: readonly Column[];
  /** Each row's class. With two classes, 1 is the positive one. */
  readonly labels: Uint8Array;
  /** Each row's patient, customer or other group, numbered from 0. */
  readonly groups?: Int32Array;
  /** The rows with equal features. It is left out when there are none. */
  readonly duplicates?: Duplicates;
  readonly times?: Float64Array;
  /** When each row happened, where that is no feature. Rows that differ in it are not duplicates. */
  readonly eventTime?: Column;
  /** How long after its time a row's label is known. Training stops that long before each test period. */
  readonly labelDelay?: number;
}

export interface Duplicates {
  /** For each row, the first row that has the same features. */
  readonly originalOf: Int32Array;
  /** How many different rows the columns' values could make, or Infinity if that is more than the table has. */
  readonly possibleRows: number;
}

export const continuousColumn = (name: string, values: Float64Array): Column => ({
  name,
  kind: 'continuous',
  levels: [],
  values,
});

export const classCountOf = ({ labels }: Pick<Dataset, 'labels'>): number => Math.max(2, largest(labels) + 1);

/** The classes that get a model of their own against the rest. Of two classes, only the positive one needs it. */
export const scoredClasses = (classCount: number): number[] => (classCount > 2 ? [...indices(classCount)] : [1]);

/** The same rows, with one class as the positive one and all the others as the negative one. */
export function oneVsRest(data: Dataset, positiveClass: number): Dataset {
  const labels = sharedBytes(data.labels.length);
  for (let row = 0; row < labels.length; row++) labels[row] = data.labels[row] === positiveClass ? 1 : 0;
  return { ...data, labels };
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

export function rowsOfClass(labels: Uint8Array, rows: Int32Array, label: number): Int32Array {
  const found = new Int32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (labels[rows[i]] === label) found[count++] = rows[i];
  return found.slice(0, count);
}
