// Permutation importance (Breiman, 2001).
import { rowsOfClass, type Dataset } from '../dataset/dataset';
import type { Executor } from '../executor';
import { predictScores, type Model } from '../learners/model';
import { gather, indices, ranges, type Range } from '../math/arrays';
import { Random } from '../math/random';
import { meanOf, spreadOf } from '../math/statistics';
import { exactCurve, rankingMetrics } from '../metrics/curve';

/** About how many rows are scored in total, over all columns and shuffles. */
const SCORING_BUDGET = 120_000;
const MIN_ROWS = 100;
const SHUFFLES = 5;
const TASKS = 8;

/** A model with the rows that it was tested on. */
export interface TestedModel {
  readonly model: Model;
  readonly data: Dataset;
  readonly rows: Int32Array;
}

interface Importance {
  readonly columns: { name: string; drop: number; spread: number | null }[];
  /** The rows in each shuffle, when they are a sample of the test rows. */
  readonly sampledRows?: number;
}

interface Shuffle extends TestedModel {
  readonly range: Range;
  readonly maxRows: number;
  readonly seed: number;
  readonly shuffle: number;
}

/**
 * The fall in average precision when each column is shuffled among test rows, largest first.
 * @param splits For each split, a model for each scored class. Successive shuffles use the splits in turn.
 */
export async function permutationImportance(
  splits: TestedModel[][],
  seed: number,
  executor: Executor,
): Promise<Importance> {
  const { columns } = splits[0][0].data;
  const affordable = SCORING_BUDGET / (columns.length * splits[0].length);
  const shuffles = Math.max(1, Math.min(SHUFFLES, Math.floor(affordable / MIN_ROWS)));
  const maxRows = Math.max(MIN_ROWS, Math.floor(affordable / shuffles));
  const parts = ranges(columns.length, Math.ceil((columns.length * shuffles) / TASKS));
  const dropsOf = async (tested: TestedModel, shuffle: number): Promise<(number | null)[]> =>
    (
      await Promise.all(parts.map((range) => executor.run(measureDrops, { ...tested, range, maxRows, seed, shuffle })))
    ).flat();
  const drops = await Promise.all(
    Array.from({ length: shuffles }, (_, shuffle) =>
      Promise.all(splits[shuffle % splits.length].map((tested) => dropsOf(tested, shuffle))),
    ),
  );
  const measured = columns.flatMap(({ name }, c) => {
    const byShuffle = drops.map((byClass) => meanOf(byClass.map((byColumn) => byColumn[c])));
    const drop = meanOf(byShuffle);
    return drop === null ? [] : [{ name, drop, spread: spreadOf(byShuffle) }];
  });
  return {
    columns: measured.sort((a, b) => b.drop - a.drop),
    sampledRows: splits.some(([{ rows }]) => rows.length > maxRows) ? maxRows : undefined,
  };
}

export function measureDrops({ model, data, rows, range, maxRows, seed, shuffle }: Shuffle): (number | null)[] {
  const random = new Random(seed, 'importance', shuffle);
  const [allNegatives, allPositives] = ([0, 1] as const).map((label) => rowsOfClass(data.labels, rows, label));
  // Average precision is undefined with only one class.
  if (allNegatives.length === 0 || allPositives.length === 0)
    return new Array<null>(range.end - range.start).fill(null);
  const positives = random.sample(allPositives, Math.max(maxRows >> 2, maxRows - allNegatives.length));
  const negatives = random.sample(allNegatives, maxRows - positives.length);
  // Rare rows are over-represented in the sample, so each negative stands for several.
  const weight = allNegatives.length / negatives.length / (allPositives.length / positives.length);
  const sample = Int32Array.from([...positives, ...negatives]);
  const labels = gather(data.labels, sample);
  const columns = data.columns.map((column) => ({ ...column, values: gather(column.values, sample) }));
  const precisionWith = (shown: typeof columns): number | null => {
    const curve = exactCurve(predictScores(model, shown, indices(sample.length)), labels);
    return rankingMetrics({ ...curve, fp: curve.fp.map((count) => count * weight) }).averagePrecision;
  };
  const before = precisionWith(columns);
  // Values come from all test rows, so that they keep the column's real distribution.
  const donors = random.sample(rows, sample.length);
  return data.columns.slice(range.start, range.end).map((column, i) => {
    const after = precisionWith(columns.with(range.start + i, { ...column, values: gather(column.values, donors) }));
    return before === null || after === null ? null : before - after;
  });
}
