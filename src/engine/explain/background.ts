// The background of Shapley values: typical training rows or, since a saved model holds none, cells made up from profiles.
import type { Column } from '../dataset/dataset';
import type { ColumnProfile } from '../dataset/profile';
import type { Executor } from '../executor';
import { predictInParallel, type Model } from '../learners/model';
import { indices } from '../math/arrays';
import type { Random } from '../math/random';
import { sum } from '../math/statistics';

/** The share of a column's numbers between two of its profile's keys, ties apart. */
const BAND_SHARE = 0.1;

/** Each typical row is the middle one of this many, by score. */
const CANDIDATES_PER_ROW = 20;

/**
 * Some of `rows`, at evenly spaced ranks of their scores. Among so few drawn at random, one row of the rare class would
 * raise the baseline so far that a listed row could seem to have no reason.
 */
export async function typicalRows(
  model: Model,
  { columns, rows }: { columns: readonly Column[]; rows: Int32Array },
  count: number,
  random: Random,
  executor: Executor,
): Promise<Int32Array> {
  const candidates = random.sample(rows, CANDIDATES_PER_ROW * count).slice();
  const scores = await predictInParallel(model, columns, candidates, executor);
  const ranked = indices(candidates.length).sort((a, b) => scores[a] - scores[b]);
  const taken = Math.min(count, ranked.length);
  return indices(taken).map((place) => candidates[ranked[Math.floor(((place + 0.5) * ranked.length) / taken)]]);
}

/** Cells at evenly spaced ranks, in random order. So few cells drawn at random would often misrepresent the column. */
export function typicalCells(
  { kind, levels }: Pick<Column, 'kind' | 'levels'>,
  { keys, usual, tally: { counts } }: ColumnProfile,
  count: number,
  random: Random,
): Float64Array {
  const total = sum(counts);
  const filled = total - counts[keys.length + 1];
  const rare = indices(levels.length).filter((level) => !keys.includes(level));
  return Float64Array.from(random.shuffled(indices(count)), (place) => {
    const { bin, within } = binAt(counts, (total * (place + 0.5)) / count);
    if (bin > keys.length) return NaN;
    if (!usual) return keys[bin] ?? rare[random.below(rare.length)] ?? levels.length;
    const [low, high] = [keys[bin - 1] ?? usual[0], keys[bin] ?? usual[1]];
    // What a band holds beyond its share are ties at its top.
    const value = low + (high - low) * Math.min(1, within / Math.min(counts[bin], BAND_SHARE * filled));
    return kind === 'integer' ? Math.ceil(value) : value;
  });
}

/** The median of a column of numbers, which is one of its keys. The keys and the counts come from different samples. */
export function medianIn({ keys, tally: { counts } }: ColumnProfile): number {
  const filled = sum(counts) - counts[keys.length + 1];
  return keys[binAt(counts, (0.5 - BAND_SHARE / 4) * filled).bin] ?? NaN;
}

function binAt(counts: readonly number[], rank: number): { bin: number; within: number } {
  let [bin, within] = [0, rank];
  while (bin < counts.length - 1 && within >= counts[bin]) within -= counts[bin++];
  return { bin, within };
}
