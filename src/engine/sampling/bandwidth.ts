import * as v from 'valibot';
import type { Column } from '../data/dataset';
import type { Option } from '../data/options';
import { defineTask } from '../data/task';
import { deviationsOf, standardDeviation } from './noise';

const rules = ['diagonal', 'full', 'scott', 'cv'] as const;
export type Bandwidth = (typeof rules)[number] | number;

export const bandwidthOption: Option<Bandwidth> = {
  schema: v.union([v.picklist(rules), v.pipe(v.number(), v.minValue(0), v.maxValue(10))]),
  default: 'diagonal',
  help: 'How far synthetic rows stray: a rule, cross-validation, or a multiple of each column’s standard deviation.',
  accepts: `${rules.join(', ')}, or a number from 0 to 10`,
};

/** The kernel's covariance is width² times the rows' covariance: all of it if `correlated`, otherwise its diagonal. */
export function kernelOf(
  bandwidth: Exclude<Bandwidth, 'cv'>,
  rows: number,
  dimensions: number,
): { width: number; correlated: boolean } {
  if (bandwidth === 'full') return { width: rows ** (-0.5 / (dimensions + 4)), correlated: true };
  if (bandwidth === 'scott') return { width: rows ** (-1 / (dimensions + 4)), correlated: true };
  return { width: bandwidth === 'diagonal' ? rows ** -0.2 : bandwidth, correlated: false };
}

/** From 0.02 to 2, each a sixth wider than the last. */
const CANDIDATE_WIDTHS = Array.from({ length: 31 }, (_, step) => 0.02 * 100 ** (step / 30));

/** The diagonal kernel's width with the best leave-one-out likelihood on `rows`, a sample of `population` rows. */
export const crossValidateWidth = defineTask(
  'cross-validate the bandwidth',
  ({ columns, rows, population }: { columns: readonly Column[]; rows: Int32Array; population: number }): number => {
    const { squares, dimensions } = standardisedDistances(columns, rows);
    if (dimensions === 0) return 0;
    const likelihoods = CANDIDATE_WIDTHS.map((width) =>
      squares.reduce((sum, fromRow) => sum + logDensity(fromRow, width, dimensions), 0),
    );
    const best = CANDIDATE_WIDTHS[likelihoods.indexOf(Math.max(...likelihoods))];
    return best * (rows.length / population) ** (1 / (dimensions + 4));
  },
);

/** Each row's squared distances to the others, ascending. Its copies are left out with it: they would favour width 0. */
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

/** Up to a constant. The nearest row's term is factored out, or every term would underflow in many dimensions. */
function logDensity(squares: Float64Array, width: number, dimensions: number): number {
  if (squares.length === 0) return 0;
  const decay = -0.5 / width ** 2;
  let sum = 0;
  for (let j = 0; j < squares.length; j++) sum += Math.exp(decay * (squares[j] - squares[0]));
  return decay * squares[0] + Math.log(sum) - dimensions * Math.log(width);
}
