// Adjusted odds ratios, from one logistic regression on all the columns, with Wald intervals. A group's rows are not
// independent, so the variance is the cluster-robust sandwich's wherever that is larger.
import { countClasses, type Dataset } from '../dataset/dataset';
import { groupsIn } from '../dataset/train-set';
import { gather } from '../math/arrays';
import { sigmoid } from '../math/exponentials';
import { addScaled, dot, solvePositiveDefinite } from '../math/linear-algebra';
import { denseRows, hessianAt, solveByNewton } from '../math/logistic-regression';
import { medianOf } from '../math/sorting';
import { spreadOf } from '../math/statistics';
import type { Interval } from '../metrics/intervals';
import { Z_95 } from '../metrics/significance';

export const ODDS_RATIO_LIMITS = { rows: 20_000, terms: 60, rareRowsPerTerm: 2 };
/** A rarer category joins the others, and rarer blanks get no term of their own. */
const FEWEST_ROWS = 5;
/** Just enough penalty to solve for terms that repeat each other or that separate the classes. */
const L2 = 0.01;
/** A term with a larger standard error is held by the penalty and not by the data, so it has no odds ratio. */
const LARGEST_ERROR = 3;

/** A rise of `step`, or one value against another. NaN is a blank, and a missing value stands for all the others. */
export type Contrast = { readonly step: number } | { readonly value?: number; readonly against?: number };

interface Term {
  readonly column: number;
  readonly contrast: Contrast;
  readonly cells: Float64Array;
}

export interface OddsRatio extends Omit<Term, 'cells'> {
  readonly estimate?: { readonly ratio: number; readonly interval: Interval };
}

/**
 * @param units For each column, the unit in which its step is a power of ten.
 * @returns Nothing if there are too many terms for the rows.
 */
export function oddsRatios(data: Dataset, rows: Int32Array, units: readonly number[]): OddsRatio[] | undefined {
  const { terms: mostTerms, rareRowsPerTerm } = ODDS_RATIO_LIMITS;
  const { positives, negatives } = countClasses(data.labels, rows);
  const terms: Term[] = [];
  for (const [c, { kind, values }] of data.columns.entries()) {
    const cells = gather(values, rows);
    terms.push(...(kind === 'categorical' ? categoryTerms(c, cells, mostTerms) : numberTerms(c, cells, units[c])));
    if (terms.length > Math.min(mostTerms, positives / rareRowsPerTerm, negatives / rareRowsPerTerm)) return undefined;
  }
  const labels = gather(data.labels, rows);
  const problem = {
    features: denseRows(
      terms.map(({ cells }) => cells),
      rows.length,
    ),
    targets: labels,
    weights: new Float64Array(rows.length).fill(1),
    penalties: terms.map(() => L2),
    prior: Float64Array.of(...terms.map(() => 0), Math.log(positives / negatives)),
  };
  const solution = solveByNewton(problem);
  const hessian = hessianAt(problem, solution);

  const groupOf = groupsIn(data, rows);
  const gradients = new Map<number, Float64Array>();
  labels.forEach((label, row) => {
    const point = solution.map((_, t) => terms[t]?.cells[row] ?? 1);
    const gradient = gradients.get(groupOf[row]) ?? new Float64Array(point.length);
    gradients.set(groupOf[row], addScaled(gradient, label - sigmoid(dot(point, solution)), point));
  });
  return terms.map(({ column, contrast }, t) => {
    const inverse = solvePositiveDefinite(
      hessian.map((line) => line.slice()),
      solution.map((_, d) => Number(d === t)),
    );
    let sandwich = 0;
    for (const gradient of gradients.values()) sandwich += dot(inverse, gradient) ** 2;
    const error = Math.sqrt(Math.max(inverse[t], sandwich));
    if (!(error < LARGEST_ERROR)) return { column, contrast };
    const [low, ratio, high] = [-Z_95, 0, Z_95].map((z) => Math.exp(solution[t] + z * error));
    return { column, contrast, estimate: { ratio, interval: [low, high] } };
  });
}

/** Each category against the commonest. It stops soon after `most`, since the table is then refused anyway. */
function categoryTerms(column: number, codes: Float64Array, most: number): Term[] {
  const counts = new Map<number, number>();
  for (const code of codes) counts.set(code, (counts.get(code) ?? 0) + 1);
  const common = [...counts].filter(([, count]) => count >= FEWEST_ROWS).sort((a, b) => b[1] - a[1]);
  const [against, ...others] = common.slice(0, most + 2).map(([code]) => code);
  const terms = others.map((value) => ({
    column,
    contrast: { value, against },
    cells: codes.map((code) => Number(Object.is(code, value))),
  }));
  if (common.length === 0 || common.length === counts.size) return terms;
  return [
    ...terms,
    { column, contrast: { against }, cells: codes.map((code) => Number(counts.get(code)! < FEWEST_ROWS)) },
  ];
}

/** The step is the power of ten nearest to the standard deviation. A blank is given the median. */
function numberTerms(column: number, values: Float64Array, unit: number): Term[] {
  const filled = values.filter((value) => !Number.isNaN(value));
  const deviation = spreadOf([...filled]) ?? 0;
  if (!(deviation > 0 && deviation < Infinity)) return [];
  const power = Math.round(Math.log10(deviation / unit));
  const step = 10 ** (filled.every(Number.isInteger) && unit === 1 ? Math.max(0, power) : power);
  const median = medianOf(filled);
  const slope = { column, contrast: { step }, cells: values.map((value) => (value - median) / (step * unit) || 0) };
  if (values.length - filled.length < FEWEST_ROWS) return [slope];
  return [
    slope,
    { column, contrast: { value: NaN, against: median }, cells: values.map((value) => Number(Number.isNaN(value))) },
  ];
}
