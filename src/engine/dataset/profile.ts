// A small summary of a training column, and a tally of new cells in the same terms, so that the two can be compared.
import * as v from 'valibot';
import { finiteNumber } from '../math/bounded';
import { sortedSample } from '../math/sorting';
import type { Column } from './dataset';

const BANDS = 10;
/** The share of the values at each end that is outside a column's usual range. */
const TAIL_SHARE = 0.005;
/** At most this many evenly spaced rows of a batch are tallied, so that tallying costs little beside scoring. */
const ROWS_TALLIED = 500;
const LARGEST_SIZE = 1000;

const numbers = v.array(finiteNumber);

const tallySchema = v.object({
  /** The cells in each band or listed category. The last two are the other categories, and the blanks. */
  counts: numbers,
  /** The numbers that are far outside the usual range. */
  far: finiteNumber,
  /** The count, sum and sum of squares of the base-10 logarithms of the numbers' sizes, zeros apart. */
  sizes: v.strictTuple([finiteNumber, finiteNumber, finiteNumber]),
});
export type Tally = v.InferOutput<typeof tallySchema>;

export const profileSchema = v.object({
  /** For numbers, the tops of all bands but the last. For categories, the commonest levels. */
  keys: numbers,
  /** A number is far out if it is beyond the usual range by as much again. */
  usual: v.optional(v.strictTuple([finiteNumber, finiteNumber])),
  tally: tallySchema,
});
export type ColumnProfile = v.InferOutput<typeof profileSchema>;

export function profileColumn(column: Column): ColumnProfile {
  const sample = sortedSample(column.values);
  const at = (share: number): number => sample[Math.min(sample.length - 1, Math.floor(share * sample.length))] ?? 0;
  const layout =
    column.kind === 'categorical'
      ? { keys: commonest(sample) }
      : {
          keys: [...new Set(Array.from({ length: BANDS - 1 }, (_, band) => at((band + 1) / BANDS)))],
          usual: [at(TAIL_SHARE), at(1 - TAIL_SHARE)] as [number, number],
        };
  return { ...layout, tally: tallyCells(layout, column.values, 10 * ROWS_TALLIED) };
}

function commonest(levels: Float64Array): number[] {
  const counts = new Map<number, number>();
  for (const level of levels) counts.set(level, (counts.get(level) ?? 0) + 1);
  return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!).slice(0, BANDS);
}

export function tallyCells(
  { keys, usual }: Omit<ColumnProfile, 'tally'>,
  values: Float64Array,
  most = ROWS_TALLIED,
): Tally {
  const tally: Tally = { counts: new Array<number>(keys.length + 2).fill(0), far: 0, sizes: [0, 0, 0] };
  const [low, high] = usual ?? [0, 0];
  // Sizes are capped, so that a few codes such as 1e12 do not pass for other units.
  const largest = LARGEST_SIZE * Math.max(-low, high) || Infinity;
  const count = Math.min(most, values.length);
  for (let i = 0; i < count; i++) {
    const value = values[Math.floor((i * values.length) / count)];
    let bin = 0;
    if (Number.isNaN(value)) bin = keys.length + 1;
    else while (bin < keys.length && (usual ? value > keys[bin] : value !== keys[bin])) bin++;
    tally.counts[bin]++;
    if (!usual || Number.isNaN(value)) continue;
    if (high > low && (value < 2 * low - high || value > 2 * high - low)) tally.far++;
    if (value === 0) continue;
    const size = Math.log10(Math.min(Math.abs(value), largest));
    tally.sizes[0]++;
    tally.sizes[1] += size;
    tally.sizes[2] += size * size;
  }
  return tally;
}

export function addTallies(a: Tally | undefined, b: Tally): Tally {
  if (!a) return b;
  return {
    counts: a.counts.map((count, bin) => count + b.counts[bin]),
    far: a.far + b.far,
    sizes: [a.sizes[0] + b.sizes[0], a.sizes[1] + b.sizes[1], a.sizes[2] + b.sizes[2]],
  };
}
