// L2-penalised logistic regression with row weights and soft targets. The logistic learner, the blend and calibration
// all fit it here.
import { indices } from './arrays';
import { sigmoid } from './exponentials';
import { minimise } from './lbfgs';
import { addScaled, solvePositiveDefinite } from './linear-algebra';

/** A matrix in compressed sparse row form. A one-hot column then costs one entry however many levels it has. */
export interface SparseRows {
  /** The entries of row `i` run from `starts[i]` to `starts[i + 1]`. */
  readonly starts: Int32Array;
  readonly coordinates: Int32Array;
  readonly values: Float64Array;
}

/** A solution has one coefficient for each feature, followed by the intercept, which is not penalised. */
export interface LogisticProblem {
  readonly features: SparseRows;
  /** Each row's probability of being positive. With hard labels it is 0 or 1. */
  readonly targets: ArrayLike<number>;
  readonly weights: ArrayLike<number>;
  /** The strength of the L2 penalty on each feature's coefficient. */
  readonly penalties: ArrayLike<number>;
  /** Where the search starts. The penalty also pulls the coefficients towards these values. */
  readonly prior: Float64Array;
}

const NEWTON = { maxSteps: 60, longestStep: 3, tolerance: 0.01 };

export function denseRows(columns: readonly ArrayLike<number>[], rowCount: number): SparseRows {
  const width = columns.length;
  const coordinates = new Int32Array(rowCount * width).map((_, entry) => entry % width);
  const values = new Float64Array(rowCount * width);
  columns.forEach((column, c) => {
    for (let row = 0; row < rowCount; row++) values[row * width + c] = column[row];
  });
  return { starts: indices(rowCount + 1).map((row) => row * width), coordinates, values };
}

function logOddsOfRow({ starts, coordinates, values }: SparseRows, row: number, coefficients: Float64Array): number {
  let logOdds = coefficients[coefficients.length - 1];
  for (let e = starts[row], end = starts[row + 1]; e < end; e++) logOdds += coefficients[coordinates[e]] * values[e];
  return logOdds;
}

/** Returns the penalised log loss at `at`, and writes its gradient. */
function logLoss(
  { features, targets, weights, penalties, prior }: LogisticProblem,
  at: Float64Array,
  gradient: Float64Array,
): number {
  const { starts, coordinates, values } = features;
  const intercept = at.length - 1;
  let loss = 0;
  for (let d = 0; d < intercept; d++) {
    gradient[d] = penalties[d] * (at[d] - prior[d]);
    loss += (gradient[d] * (at[d] - prior[d])) / 2;
  }
  gradient[intercept] = 0;
  for (let row = 0; row < targets.length; row++) {
    const logOdds = logOddsOfRow(features, row, at);
    const odds = Math.exp(-Math.abs(logOdds));
    loss += weights[row] * (Math.log1p(odds) + Math.max(0, logOdds) - targets[row] * logOdds);
    const slope = weights[row] * ((logOdds > 0 ? 1 : odds) / (1 + odds) - targets[row]);
    for (let e = starts[row], end = starts[row + 1]; e < end; e++) gradient[coordinates[e]] += slope * values[e];
    gradient[intercept] += slope;
  }
  return loss;
}

/**
 * The solver for many rows or features.
 * @param scales Roughly the inverse of the Hessian's diagonal.
 */
export function solveByLbfgs(problem: LogisticProblem, scales: Float64Array): Float64Array {
  return minimise((at, gradient) => logLoss(problem, at, gradient), problem.prior.slice(), scales);
}

/** The solver for a few features that may be nearly collinear, where L-BFGS would need many steps. */
export function solveByNewton(problem: LogisticProblem): Float64Array {
  const at = problem.prior.slice();
  const gradient = new Float64Array(at.length);
  for (let step = 0; step < NEWTON.maxSteps; step++) {
    logLoss(problem, at, gradient);
    const move = solvePositiveDefinite(hessianAt(problem, at), gradient);
    let longest = 0;
    for (let row = 0; row < problem.targets.length; row++) {
      longest = Math.max(longest, Math.abs(logOddsOfRow(problem.features, row, move)));
    }
    if (!Number.isFinite(longest)) break;
    // A full Newton step can overshoot, so no row's log-odds may move further than the longest step.
    addScaled(at, -1 / Math.max(1, longest / NEWTON.longestStep), move);
    if (longest < NEWTON.tolerance) break;
  }
  return at;
}

/** Only the upper triangle is filled. */
export function hessianAt({ features, weights, penalties }: LogisticProblem, at: Float64Array): Float64Array[] {
  const { starts, coordinates, values } = features;
  const intercept = at.length - 1;
  const hessian = Array.from(at, () => new Float64Array(at.length));
  for (let d = 0; d < intercept; d++) hessian[d][d] = penalties[d];
  for (let row = 0; row < weights.length; row++) {
    const probability = sigmoid(logOddsOfRow(features, row, at));
    const weight = weights[row] * probability * (1 - probability);
    for (let e = starts[row]; e < starts[row + 1]; e++) {
      const line = hessian[coordinates[e]];
      for (let f = e; f < starts[row + 1]; f++) line[coordinates[f]] += weight * values[e] * values[f];
      line[intercept] += weight * values[e];
    }
    hessian[intercept][intercept] += weight;
  }
  return hessian;
}

/**
 * Keeps coefficients from being negative: it drops the feature with the most negative one and solves again.
 * @param solve Solves the problem with only the given features.
 * @param minFeatures At least this many features are kept, whatever their sign.
 * @returns The features that are left, and their solution.
 */
export function solveNonNegative(
  features: readonly number[],
  solve: (features: readonly number[]) => Float64Array,
  minFeatures = 0,
): { kept: readonly number[]; solution: Float64Array } {
  const solution = solve(features);
  const lowest = Math.min(...solution.subarray(0, -1));
  if (!(lowest < 0) || features.length <= minFeatures) return { kept: features, solution };
  return solveNonNegative(features.toSpliced(solution.indexOf(lowest), 1), solve, minFeatures);
}
