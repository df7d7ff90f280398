import * as v from 'valibot';
import { countClasses, gather, type Column } from '../dataset/dataset';
import { encodingSchema, forEachPoint, widthOf, type Encoding } from '../features/encoder';
import { minimise } from '../math/lbfgs';
import { Random } from '../math/random';
import { boundedFloats, boundedNumber, rowsWithin, scoreOfLogOdds, type FitInput } from './learner';

export const MAX_LOGISTIC_ROWS = 50_000;

export interface LogisticOptions {
  /** The weight of the rows' summed log loss against half the squared length of the coefficients. */
  readonly C: number;
  /** Rows left out under this cap pass their weight to the rest of their class. */
  readonly maxRows: number;
}

export const logisticSchema = v.pipe(
  v.object({ kind: v.literal('logistic'), encoding: encodingSchema, weights: boundedFloats, bias: boundedNumber }),
  v.check(({ encoding, weights }) => weights.length === widthOf(encoding), 'The weights do not match the columns.'),
);
export type LogisticModel = v.InferOutput<typeof logisticSchema>;

/** Non-zero coordinates, row by row: a categorical column costs one entry however many levels it has. */
interface SparseRows {
  /** Row `i`'s entries run from `starts[i]` to `starts[i + 1]`. */
  readonly starts: Int32Array;
  readonly coordinates: Int32Array;
  readonly values: Float64Array;
}

export function fitLogistic({ data, rows, encoding, seed }: FitInput, options: LogisticOptions): LogisticModel {
  const kept = rowsWithin(data.labels, rows, options.maxRows, new Random(seed, 'logistic rows'));
  const labels = gather(data.labels, kept);
  const sparse = sparseRows(encoding, data.columns, kept);
  const sampled = countClasses(data.labels, kept);
  const total = countClasses(data.labels, rows);
  const costs = Float64Array.of(total.negatives / sampled.negatives, total.positives / sampled.positives).map(
    (weight) => weight * options.C,
  );

  // The bias is the last coefficient. It starts at the best value for a model with no others.
  const width = widthOf(encoding);
  const start = new Float64Array(width + 1);
  start[width] = Math.log(total.positives / total.negatives);
  const spread = (total.positives * total.negatives) / rows.length ** 2;
  const scales = inverseCurvatures(sparse, labels, costs, spread, width);
  const best = minimise((at, gradient) => penalisedLoss(sparse, labels, costs, at, gradient), start, scales);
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

/** From the Hessian's diagonal at the start, where every row's probability has the variance `spread`. */
function inverseCurvatures(
  { starts, coordinates, values }: SparseRows,
  labels: Uint8Array,
  costs: Float64Array,
  spread: number,
  width: number,
): Float64Array {
  const curvatures = new Float64Array(width + 1).fill(1, 0, width);
  for (let i = 0; i < labels.length; i++) {
    const weight = spread * costs[labels[i]];
    for (let e = starts[i]; e < starts[i + 1]; e++) curvatures[coordinates[e]] += weight * values[e] * values[e];
    curvatures[width] += weight;
  }
  return curvatures.map((curvature) => 1 / curvature);
}

function penalisedLoss(
  { starts, coordinates, values }: SparseRows,
  labels: Uint8Array,
  costs: Float64Array,
  at: Float64Array,
  gradient: Float64Array,
): number {
  const bias = at.length - 1;
  let loss = 0;
  for (let d = 0; d < bias; d++) loss += (at[d] * at[d]) / 2;
  gradient.set(at);
  gradient[bias] = 0;
  for (let i = 0; i < labels.length; i++) {
    const end = starts[i + 1];
    let logOdds = at[bias];
    for (let e = starts[i]; e < end; e++) logOdds += at[coordinates[e]] * values[e];
    const sign = 2 * labels[i] - 1;
    const margin = sign * logOdds;
    const odds = Math.exp(-Math.abs(margin));
    loss += costs[labels[i]] * (Math.log1p(odds) - (margin < 0 ? margin : 0));
    const slope = (-sign * costs[labels[i]] * (margin < 0 ? 1 : odds)) / (1 + odds);
    for (let e = starts[i]; e < end; e++) gradient[coordinates[e]] += slope * values[e];
    gradient[bias] += slope;
  }
  return loss;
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
