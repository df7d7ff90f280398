// Oversampling from a Gaussian kernel density estimate, and the choice of its bandwidth.
import * as v from 'valibot';
import { note } from '../../diagnostics/diagnostic';
import { rowsOfClass, type Column } from '../dataset/dataset';
import { cached } from '../dataset/train-set';
import type { Option } from '../hyperparameters';
import { Random } from '../math/random';
import { extent, type Extent } from '../math/statistics';
import { correlatedNoise, deviationsOf, independentNoise, standardDeviation } from './kernel-noise';
import { keepOrderings, orderingsOf, type Orderings } from './orderings';
import { drawRobustly } from './robust-kernel';
import { spreadOver, type Sampler } from './sampler';

const rules = ['robust', 'diagonal', 'full', 'scott', 'cv'] as const;
export type Bandwidth = (typeof rules)[number] | number;

export const bandwidthOption: Option<Bandwidth> = {
  schema: v.union([v.picklist(rules), v.pipe(v.number(), v.minValue(0), v.maxValue(10))]),
  default: 'robust',
  help: 'How far synthetic rows stray: a rule, cross-validation, or a multiple of each column’s standard deviation.',
  accepts: note('one-of', { names: rules, cause: note('real-number', { min: 0, max: 10 }) }),
};

/** The widths that cross-validation tries, from 0.02 to 2 on a logarithmic scale. */
const CANDIDATE_WIDTHS = Array.from({ length: 31 }, (_, step) => 0.02 * 100 ** (step / 30));

/** Cross-validation compares every pair of rows, so it uses at most this many. */
const CROSS_VALIDATED_ROWS = 300;

/** The paper's rules clip each column to its range over the training rows. The robust rule keeps their orderings. */
type KdePlan =
  | { readonly bandwidth: 'robust'; readonly orderings: Orderings }
  | { readonly bandwidth: Exclude<Bandwidth, 'robust' | 'cv'>; readonly bounds: readonly Extent[] };

export const kde: Sampler<{ bandwidth: Bandwidth }, KdePlan> = {
  id: 'kde',
  name: 'KDE sampling',
  description: 'Draws new rare rows from a kernel density estimate of the real ones.',
  options: { bandwidth: bandwidthOption },
  direction: 'over',
  tasks: [crossValidateWidth, findBounds],

  async plan(trainSet, { bandwidth }, executor) {
    if (bandwidth === 'robust')
      return { plan: { bandwidth, orderings: await orderingsOf(trainSet, executor) }, notes: [] };
    const { columns, labels } = trainSet.data;
    const bounds = await cached(trainSet, 'column bounds', () => executor.run(findBounds, columns, trainSet.rows));
    if (bandwidth !== 'cv') return { plan: { bandwidth, bounds }, notes: [] };

    const positives = rowsOfClass(labels, trainSet.rows, 1);
    const rows = new Random(trainSet.seed, 'bandwidth').sample(positives, CROSS_VALIDATED_ROWS).slice();
    const width = await executor.run(crossValidateWidth, columns, rows, positives.length);
    const capped = note('bandwidth-capped', { rows: CROSS_VALIDATED_ROWS });
    return { plan: { bandwidth: width, bounds }, notes: rows.length < positives.length ? [capped] : [] };
  },

  draw({ data: { columns, labels } }, plan, bag, wanted, random) {
    const positives = rowsOfClass(labels, bag, 1);
    const count = wanted.positives - positives.length;
    const sources = spreadOver(positives, count, random);
    const dimensions = columns.filter(({ kind }) => kind !== 'categorical').length;
    const { width, correlated } = kernelOf(plan.bandwidth, positives.length, dimensions);
    const fillNoise = correlated
      ? correlatedNoise(width, positives.length, count, random)
      : independentNoise(width, random);

    const values = new Float64Array(count * columns.length);
    const deviations = new Float64Array(positives.length);
    columns.forEach((column, c) => {
      const cells = values.subarray(c * count, (c + 1) * count);
      if (column.kind === 'categorical') for (let i = 0; i < count; i++) cells[i] = column.values[sources[i]];
      else if (plan.bandwidth === 'robust') drawRobustly(cells, column, positives, sources, fillNoise);
      else {
        fillNoise(cells, deviationsOf(column.values, positives, deviations));
        addSources(cells, column.values, sources, plan.bounds[c], column.kind === 'integer');
      }
    });
    const synthetic = { label: 1, sources, values } as const;
    if (plan.bandwidth === 'robust') keepOrderings(plan.orderings, columns, synthetic);
    return { rows: bag, synthetic };
  },
};

/**
 * Adds each source row's value to the noise in `cells`, rounds it if `whole` and clips it to the column's range. A
 * missing source cell stays missing, as NaN passes through every step.
 */
function addSources(cells: Float64Array, values: Float64Array, sources: Int32Array, bounds: Extent, whole: boolean) {
  const { min, max } = bounds;
  for (let i = 0; i < cells.length; i++) {
    // Noise is NaN only where the spread of huge values overflows.
    const moved = values[sources[i]] + (Number.isNaN(cells[i]) ? 0 : cells[i]);
    const value = whole ? Math.floor(moved + 0.5) : moved;
    cells[i] = value < min ? min : value > max ? max : value;
  }
}

function findBounds(columns: readonly Column[], rows: Int32Array): Extent[] {
  return columns.map(({ values }) => extent(values, rows));
}

/** The kernel's covariance is width² times the rows' covariance: all of it if `correlated`, otherwise its diagonal. */
function kernelOf(
  bandwidth: Exclude<Bandwidth, 'cv'>,
  rows: number,
  dimensions: number,
): { width: number; correlated: boolean } {
  if (bandwidth === 'full') return { width: rows ** (-0.5 / (dimensions + 4)), correlated: true };
  if (bandwidth === 'scott') return { width: rows ** (-1 / (dimensions + 4)), correlated: true };
  return { width: typeof bandwidth === 'number' ? bandwidth : rows ** -0.2, correlated: bandwidth === 'robust' };
}

/** The diagonal kernel's width with the best leave-one-out likelihood on `rows`, a sample of `population` rows. */
function crossValidateWidth(columns: readonly Column[], rows: Int32Array, population: number): number {
  const { squares, dimensions } = standardisedDistances(columns, rows);
  if (dimensions === 0) return 0;
  const likelihoods = CANDIDATE_WIDTHS.map((width) =>
    squares.reduce((sum, fromRow) => sum + logDensity(fromRow, width, dimensions), 0),
  );
  const best = CANDIDATE_WIDTHS[likelihoods.indexOf(Math.max(...likelihoods))];
  return best * (rows.length / population) ** (1 / (dimensions + 4));
}

/**
 * Each row's squared distances to the others, ascending. Its duplicates are left out, since they would favour width 0.
 */
function standardisedDistances(columns: readonly Column[], rows: Int32Array) {
  const squares = Array.from(rows, () => new Float64Array(rows.length));
  const deviations = new Float64Array(rows.length);
  let dimensions = 0;
  for (const { kind, values } of columns) {
    if (kind === 'categorical') continue;
    const precision = standardDeviation(deviationsOf(values, rows, deviations)) ** -2;
    if (precision === 0 || !Number.isFinite(precision)) continue;
    dimensions++;
    squares.forEach((fromRow, i) => {
      for (let j = 0; j < rows.length; j++) fromRow[j] += (deviations[i] - deviations[j]) ** 2 * precision;
    });
  }
  return { squares: squares.map((fromRow) => fromRow.filter((square) => square > 0).sort()), dimensions };
}

/** The log density up to a constant. It uses log-sum-exp, since every term would underflow in many dimensions. */
function logDensity(squares: Float64Array, width: number, dimensions: number): number {
  if (squares.length === 0) return 0;
  const exponentScale = -0.5 / width ** 2;
  let sum = 0;
  for (let j = 0; j < squares.length; j++) sum += Math.exp(exponentScale * (squares[j] - squares[0]));
  return exponentScale * squares[0] + Math.log(sum) - dimensions * Math.log(width);
}
