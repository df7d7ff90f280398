// The TrainSet: the rows that one fit may learn from, and the cache of what has been fitted on them.
import { gather, indices, largest, sharedCopy, sharedInts } from '../math/arrays';
import type { Dataset } from './dataset';
import { groupDuplicates } from './duplicates';

/** Copies may join groups up to this share of the rows. */
const LARGEST_JOINED = 0.1;

/**
 * Rows that are not independent, such as duplicates or one patient's visits, form one group. Splitters and bootstraps
 * take or leave a group whole, so that a held-out row has no close relative among the training rows.
 */
export interface Groups {
  /** The group of each row, by its position in the subset. */
  readonly of: Int32Array;
  readonly count: number;
}

/** Some rows of a dataset, with their groups. */
export interface Subset {
  readonly data: Dataset;
  readonly rows: Int32Array;
  readonly groups: Groups;
}

/** The rows that a fit may learn from. It must read no other row of `data`. */
export interface TrainSet extends Subset {
  /** The groups that hold a positive row are numbered first, and `positive` counts them. */
  readonly groups: Groups & { readonly positive: number };
  /** It differs by repeat and fold. A method derives its own random streams from it. */
  readonly seed: number;
}

/** @param groupOf A group number for each of `rows`, by position. By default the dataset decides. */
export function trainSetOf(data: Dataset, rows: Int32Array, seed: number, groupOf = groupsIn(data, rows)): TrainSet {
  const renumbered = new Int32Array(largest(groupOf) + 1).fill(-1);
  const of = sharedInts(rows.length);
  const numberClass = (label: number, first: number): number => {
    const { labels } = data;
    let count = first;
    for (let i = 0; i < rows.length; i++) {
      if (labels[rows[i]] !== label) continue;
      if (renumbered[groupOf[i]] < 0) renumbered[groupOf[i]] = count++;
      of[i] = renumbered[groupOf[i]];
    }
    return count;
  };
  const positive = numberClass(1, 0);
  return { data, rows: sharedCopy(rows), groups: { of, positive, count: numberClass(0, positive) }, seed };
}

/** Numbers the different values of a group column from 0. A row whose cell is missing is a group of its own. */
export function numberGroups(cells: Float64Array): Int32Array {
  const numberOf = new Map<number, number>();
  const groups = sharedInts(cells.length);
  for (let row = 0, count = 0; row < cells.length; row++) {
    groups[row] = numberOf.get(cells[row]) ?? count++;
    if (!Number.isNaN(cells[row])) numberOf.set(cells[row], groups[row]);
  }
  return groups;
}

/** A split's entries are freed together with its TrainSet. */
const fits = new WeakMap<TrainSet, Map<string, Promise<unknown>>>();

/**
 * The cache of fits, which is how methods share work on a split. Whoever first asks for `key` does the work.
 * @param lifetime A large result that is only shared between concurrent callers should be kept just `while running`.
 */
export function cached<T>(
  trainSet: TrainSet,
  key: string,
  work: () => Promise<T>,
  lifetime: 'with the split' | 'while running' = 'with the split',
): Promise<T> {
  const entries = fits.get(trainSet) ?? new Map<string, Promise<unknown>>();
  fits.set(trainSet, entries);
  const shared = entries.get(key) as Promise<T> | undefined;
  // The first caller may have failed for a reason of its own, such as a lost worker, so the others try for themselves.
  if (shared) return shared.catch(() => cached(trainSet, key, work, lifetime));
  const result = work();
  const forget = (): boolean => entries.delete(key);
  entries.set(key, result);
  result.then(lifetime === 'while running' ? forget : undefined, forget);
  return result;
}

/** The group of each of `rows`. Duplicates are judged from those rows alone, so that other rows' labels have no influence. */
export function groupsIn({ groups, duplicates, labels }: Dataset, rows: Int32Array): Int32Array {
  const copies = duplicates && groupDuplicates(duplicates, labels, rows).groupOf;
  if (!groups) return copies ?? indices(rows.length);
  return copies ? joinedByCopies(gather(groups, rows), copies) : gather(groups, rows);
}

/** Union-find over the groups: two that hold copies of one row become one, unless that would be too large to fit in a fold. */
function joinedByCopies(groupOf: Int32Array, originalOf: Int32Array): Int32Array {
  const parents = indices(largest(groupOf) + 1);
  const sizes = new Int32Array(parents.length);
  groupOf.forEach((group) => sizes[group]++);
  const rootOf = (group: number): number => {
    while (parents[group] !== group) group = parents[group] = parents[parents[group]];
    return group;
  };
  originalOf.forEach((original, position) => {
    const [a, b] = [rootOf(groupOf[original]), rootOf(groupOf[position])];
    if (a === b || sizes[a] + sizes[b] > LARGEST_JOINED * groupOf.length) return;
    parents[b] = a;
    sizes[a] += sizes[b];
  });
  return groupOf.map(rootOf);
}
