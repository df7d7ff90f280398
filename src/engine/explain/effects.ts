// Partial dependence (Friedman, 2001): the mean probability of test rows when all are given one value of a column.
import { distinctIn } from '../checks/distribution';
import type { Column } from '../dataset/dataset';
import { predictScores } from '../learners/model';
import { indices } from '../math/arrays';
import { Random } from '../math/random';
import { sortedSample } from '../math/sorting';
import { meanOf, sum } from '../math/statistics';
import { calibrate, type Calibration } from '../metrics/calibration';
import type { TestedModel } from './importance';
import { columnsAt } from './shapley';

const POINTS = 10;
/** The test rows that are averaged over, in all folds together. */
const SAMPLE_ROWS = 300;
/** A rarer category is left out, so that a report cannot name single rows. */
const FEWEST_ROWS = 5;

/** A value of a column, NaN for a blank, with the share of the rows that it stands for. */
interface GridPoint {
  readonly value: number;
  readonly share: number;
}

export interface Effect {
  readonly points: (GridPoint & { readonly probability: number })[];
  /** Whether being blank or not explains more of the probability's variation than the values do. */
  readonly mostlyBlank: boolean;
}

/** @param column A position among the dataset's columns. */
export function partialDependence(
  folds: readonly (TestedModel & { calibration: Calibration })[],
  column: number,
  seed: number,
): Effect {
  const grid = gridOf(folds[0].data.columns[column], folds[0].data.labels);
  const byFold = folds.map(({ model, calibration, data, rows }, fold) => {
    const sample = new Random(seed, 'effects', fold).sample(rows, Math.ceil(SAMPLE_ROWS / folds.length));
    const columns = columnsAt(data.columns, sample);
    return grid.map(({ value }) => {
      columns[column].values.fill(value);
      return meanOf([...calibrate(calibration, predictScores(model, columns, indices(sample.length)))]);
    });
  });
  const points = grid.map((point, p) => ({ ...point, probability: meanOf(byFold.map((means) => means[p]))! }));
  const filled = points.filter(({ value }) => !Number.isNaN(value));
  return { points, mostlyBlank: filled.length < points.length && variation(filled) < variation(points) / 2 };
}

/** The weighted sum of squares about the weighted mean. */
function variation(points: Effect['points']): number {
  const mean = sum(points.map(({ share, probability }) => share * probability)) / sum(points.map(({ share }) => share));
  return sum(points.map(({ share, probability }) => share * (probability - mean) ** 2));
}

/**
 * The first and last deciles of the positive rows' values, or nothing if they are too few. A rare class can lie wholly
 * in a column's tail, which a chart of the usual values would miss.
 */
export function spanOfPositives(values: Float64Array, labels: Uint8Array): number[] {
  const sample = sortedSample(values.filter((_, row) => labels[row] === 1));
  const tail = Math.floor(sample.length / 10);
  return tail === 0 ? [] : [sample[tail], sample[sample.length - 1 - tail]];
}

/**
 * The commonest categories, every value of a column that has few, or else the middle of each decile. Numbers also reach
 * out to the positive rows.
 */
function gridOf({ kind, values }: Column, labels: Uint8Array): GridPoint[] {
  const sample = sortedSample(values);
  const blanks = values.reduce((count, value) => count + Number(Number.isNaN(value)), 0) / values.length;
  const isSparse = kind === 'categorical' || distinctIn(sample, POINTS + 1).length <= POINTS;
  const drawn = isSparse
    ? [...sample]
    : Array.from({ length: POINTS }, (_, p) => sample[Math.floor(((p + 0.5) * sample.length) / POINTS)]);
  const counts = new Map<number, number>();
  for (const value of drawn) counts.set(value, (counts.get(value) ?? 0) + 1);
  const kept =
    kind === 'categorical'
      ? [...counts].filter(([, count]) => count >= FEWEST_ROWS).sort((a, b) => b[1] - a[1])
      : [...counts];
  const grid = kept.slice(0, POINTS).map(([value, count]) => ({ value, share: ((1 - blanks) * count) / drawn.length }));
  if (kind !== 'categorical') {
    const [low, high] = spanOfPositives(values, labels);
    if (low < drawn[0]) grid.unshift({ value: low, share: 0 });
    if (high > drawn.at(-1)!) grid.push({ value: high, share: 0 });
  }
  return blanks > 0 ? [...grid, { value: NaN, share: blanks }] : grid;
}
