// L2-regularised logistic regression on encoded rows, fitted by L-BFGS.
import * as v from 'valibot';
import { countClasses, type Column } from '../dataset/dataset';
import { rowsWithin } from '../dataset/resample';
import { encoder, forEachPoint, widthOf, type Encoding } from '../features/encoder';
import { gather } from '../math/arrays';
import { boundedFloats, boundedNumber } from '../math/bounded';
import { solveByLbfgs, type LogisticProblem, type SparseRows } from '../math/logistic-regression';
import { Random } from '../math/random';
import { scoreOfLogOdds, type FitInput } from './learner';

export const MAX_LOGISTIC_ROWS = 50_000;

export interface LogisticOptions {
  /** The inverse strength of the L2 penalty, as in scikit-learn. */
  readonly C: number;
  /** Rows left out under this cap pass their weight to the rest of their class. */
  readonly maxRows: number;
}

export const logisticSchema = v.pipe(
  v.object({ kind: v.literal('logistic'), encoding: encoder.schema, weights: boundedFloats, bias: boundedNumber }),
  v.check(({ encoding, weights }) => weights.length === widthOf(encoding), 'The weights do not match the columns.'),
);
export type LogisticModel = v.InferOutput<typeof logisticSchema>;

export function fitLogistic({ data, rows, encoding, seed }: FitInput, options: LogisticOptions): LogisticModel {
  const kept = rowsWithin(data.labels, rows, options.maxRows, new Random(seed, 'logistic rows'));
  const labels = gather(data.labels, kept);
  const features = sparseRows(encoding, data.columns, kept);
  const sampled = countClasses(data.labels, kept);
  const total = countClasses(data.labels, rows);
  const costs = Float64Array.of(total.negatives / sampled.negatives, total.positives / sampled.positives).map(
    (weight) => weight * options.C,
  );

  const weights = new Float64Array(labels).map((label) => costs[label]);
  // The intercept starts at the best value for a model with no features.
  const width = widthOf(encoding);
  const prior = new Float64Array(width + 1);
  prior[width] = Math.log(total.positives / total.negatives);
  const problem = {
    features,
    targets: new Float64Array(labels),
    weights,
    penalties: new Float64Array(width).fill(1),
    prior,
  };
  const best = solveByLbfgs(
    problem,
    inverseHessianDiagonal(problem, (total.positives * total.negatives) / rows.length ** 2),
  );
  return { kind: 'logistic', encoding, weights: best.slice(0, width), bias: best[width] };
}

function sparseRows(encoding: Encoding, columns: readonly Column[], rows: Int32Array): SparseRows {
  const most = rows.length * encoding.features.filter(Boolean).length;
  const starts = new Int32Array(rows.length + 1);
  const coordinates = new Int32Array(most);
  const values = new Float64Array(most);
  forEachPoint(encoding, columns, rows, ({ width, values: dense }, point, position) => {
    let entry = starts[position];
    for (let d = 0; d < width; d++) {
      if (dense[point * width + d] === 0) continue;
      coordinates[entry] = d;
      values[entry++] = dense[point * width + d];
    }
    starts[position + 1] = entry;
  });
  return { starts, coordinates, values };
}

/**
 * A preconditioner for L-BFGS. It is taken at the starting point, where every row has the same `variance`, p(1 − p).
 */
function inverseHessianDiagonal(
  { features: { starts, coordinates, values }, weights, prior }: LogisticProblem,
  variance: number,
): Float64Array {
  const intercept = prior.length - 1;
  const diagonal = new Float64Array(prior.length).fill(1, 0, intercept);
  for (let i = 0; i < weights.length; i++) {
    const weight = variance * weights[i];
    for (let e = starts[i]; e < starts[i + 1]; e++) diagonal[coordinates[e]] += weight * values[e] * values[e];
    diagonal[intercept] += weight;
  }
  return diagonal.map((entry) => 1 / entry);
}

export function predictLogistic(model: LogisticModel, columns: readonly Column[], rows: Int32Array): Float64Array {
  const { encoding, weights, bias } = model;
  const scores = new Float64Array(rows.length);
  forEachPoint(encoding, columns, rows, ({ width, values }, point, position) => {
    let logOdds = bias;
    for (let d = 0; d < width; d++) logOdds += weights[d] * values[point * width + d];
    scores[position] = scoreOfLogOdds(logOdds);
  });
  return scores;
}
