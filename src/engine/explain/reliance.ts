// Model reliance: how far the probabilities move when a column is shuffled. Unlike permutation importance it needs no
// test rows, so it can be measured on the model that is saved.
import { rowsOfClass, type Column, type Dataset } from '../dataset/dataset';
import type { Executor } from '../executor';
import { predictScores, type Model } from '../learners/model';
import { gather, indices } from '../math/arrays';
import { Random } from '../math/random';
import { calibrate, type Calibration } from '../metrics/calibration';

/** About how many rows are scored over all columns. It is small, so that training takes no noticeably longer. */
const SCORING_BUDGET = 6000;
const ROWS = { fewest: 8, most: 200 };

/**
 * The mean change in probability when each of the table's columns is shuffled, with the features made from it. There is
 * none if the columns are too many for the budget.
 */
export async function relianceOn(
  names: readonly string[],
  { model, calibration }: { model: Model; calibration: Calibration },
  data: Dataset,
  seed: number,
  executor: Executor,
): Promise<number[] | undefined> {
  const affordable = Math.min(ROWS.most, Math.floor(SCORING_BUDGET / names.length));
  if (affordable < ROWS.fewest) return undefined;
  const random = new Random(seed, 'reliance');
  const all = indices(data.labels.length);
  // Half of the sample is positive, since most probabilities of a rare class stay near zero whatever is shuffled.
  const sample = Int32Array.from(
    [0, 1].flatMap((label) => [...random.sample(rowsOfClass(data.labels, all, label), affordable >> 1)]),
  );
  const donors = sample.map(() => random.below(all.length));
  const size = sample.length;

  // One table holds the sample once for each shuffled column and once more as it is, so that it is scored in one call.
  const stacked = (column: Column): Column => {
    const [own, shuffled] = [sample, donors].map((rows) => gather(column.values, rows));
    const sources = column.sources ?? [column.name];
    const values = new Float64Array((names.length + 1) * size);
    names.forEach((name, copy) => values.set(sources.includes(name) ? shuffled : own, copy * size));
    values.set(own, names.length * size);
    return { ...column, values };
  };
  const rows = indices((names.length + 1) * size);
  const probabilities = calibrate(
    calibration,
    await executor.run(predictScores, model, data.columns.map(stacked), rows),
  );
  const before = probabilities.subarray(names.length * size);
  return names.map(
    (_, copy) => before.reduce((total, own, row) => total + Math.abs(probabilities[copy * size + row] - own), 0) / size,
  );
}
