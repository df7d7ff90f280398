// Orderings between columns, such as years in a role ≤ years at the company: finding them, and making new rows keep them.
import type { Column } from '../dataset/dataset';
import type { SyntheticRows } from '../dataset/resample';
import { cached, type TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { extent } from '../math/statistics';

/** A column is compared with this many of those next to it in mean, which keeps the work linear in the columns. */
const COLUMNS_COMPARED = 128;
/** A column keeps its orderings with this many of those above it. In a chain of columns the rest follow from these. */
const MAX_ORDERINGS = 8;

/** In every real row, a column's value less that of column `other` lies from `min` to `max`, and never changes sign. */
interface Ordering {
  readonly other: number;
  readonly min: number;
  readonly max: number;
}

/** Each column's orderings. Every one is listed under both of its columns. */
export type Orderings = readonly (readonly Ordering[])[];

export function orderingsOf(trainSet: TrainSet, executor: Executor): Promise<Orderings> {
  return cached(trainSet, 'orderings', () => executor.run(findOrderings, trainSet.data.columns, trainSet.rows));
}

export function findOrderings(columns: readonly Column[], rows: Int32Array): Orderings {
  const numeric = columns
    .flatMap(({ kind, values }, c) => (kind === 'categorical' ? [] : { c, values, ...extent(values, rows) }))
    .filter(({ min, max }) => min < max)
    .map((column) => ({ ...column, mean: sumOfPresent(column.values, rows) / column.present }))
    .sort((a, b) => a.mean - b.mean);
  const orderings = columns.map((): Ordering[] => []);
  numeric.forEach((lower, i) => {
    let found = 0;
    for (const upper of numeric.slice(i + 1, i + 1 + COLUMNS_COMPARED)) {
      // New values stay within their column's range, so columns whose ranges do not meet need no rule.
      const gap = lower.max >= upper.min && gapBetween(upper.values, lower.values, rows);
      if (!gap) continue;
      orderings[upper.c].push({ other: lower.c, ...gap });
      orderings[lower.c].push({ other: upper.c, min: -gap.max, max: -gap.min });
      if (++found === MAX_ORDERINGS) break;
    }
  });
  return orderings;
}

function sumOfPresent(values: Float64Array, rows: Int32Array): number {
  let sum = 0;
  for (let i = 0; i < rows.length; i++) sum += values[rows[i]] || 0;
  return sum;
}

/** The range of `a − b`, unless it takes both signs, which unrelated columns show within a few rows. */
function gapBetween(a: Float64Array, b: Float64Array, rows: Int32Array): { min: number; max: number } | undefined {
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < rows.length; i++) {
    const gap = a[rows[i]] - b[rows[i]];
    if (gap < min) min = gap;
    if (gap > max) max = gap;
    if (min < 0 && max > 0) return undefined;
  }
  return min <= max ? { min, max } : undefined;
}

/**
 * Where a new row breaks an ordering, both cells go back to their source row's values. That may break another ordering,
 * but it must end, since the source row keeps them all.
 */
export function keepOrderings(
  orderings: Orderings,
  columns: readonly Column[],
  { sources, values }: Pick<SyntheticRows, 'sources' | 'values'>,
): void {
  const count = sources.length;
  const cells = columns.map((_, c) => values.subarray(c * count, (c + 1) * count));
  const restored: number[] = [];
  const restore = (c: number, row: number): void => {
    const real = columns[c].values[sources[row]];
    if (cells[c][row] === real) return;
    cells[c][row] = real;
    restored.push(c);
  };
  const mend = (first: number, row: number): void => {
    for (let c: number | undefined = first; c !== undefined; c = restored.pop()) {
      for (const ordering of orderings[c]) {
        if (!breaks(cells[c][row] - cells[ordering.other][row], ordering)) continue;
        restore(c, row);
        restore(ordering.other, row);
      }
    }
  };
  orderings.forEach((own, c) => {
    for (const ordering of own.filter(({ other }) => other > c)) {
      const [a, b] = [cells[c], cells[ordering.other]];
      for (let row = 0; row < count; row++) if (breaks(a[row] - b[row], ordering)) mend(c, row);
    }
  });
}

/** A missing cell makes the gap NaN, which breaks nothing. */
function breaks(gap: number, { min, max }: Ordering): boolean {
  return gap < min || gap > max;
}
