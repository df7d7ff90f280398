// Beta calibration (Kull, Silva Filho and Flach, 2017), with one more term for extreme scores.
import * as v from 'valibot';
import { sigmoid } from '../math/exponentials';
import { dot } from '../math/linear-algebra';
import { curveTotals, type Curve } from './curve';

const finite = v.pipe(v.number(), v.finite());
const weight = v.pipe(finite, v.minValue(0));

/** A strictly increasing map from scores to probabilities. The log-odds are a weighted sum of `termsOf` the score. */
export const calibrationSchema = v.object({ intercept: finite, weights: v.strictTuple([weight, weight, weight]) });
export type Calibration = v.InferOutput<typeof calibrationSchema>;

/** Keeps a score of 0 or 1, which a vote often gives, a finite way from its neighbours. */
const SOFTENING = 0.01;
/** Added to the last weight, so that the map rises even where the held-out scores gave it no reason to. */
const LEAST_WEIGHT = 1e-3;
/** Log-odds beyond these are squeezed into twice as much, so that probabilities never round to 0, 1 or each other. */
const PLAIN_LOG_ODDS = { low: -100, high: 8 };

/** Beta calibration's two terms, and a third that still tells 1e-30 from 1e-3, as naive Bayes needs. */
export function termsOf(score: number): [number, number, number] {
  const rest = Math.max(0, 1 - score);
  return [
    Math.log(score + SOFTENING),
    -Math.log(rest + SOFTENING),
    Math.asinh(Math.log((score + 1e-300) / (rest + 1e-17))),
  ];
}

export function logOddsOf({ intercept, weights }: Calibration, score: number): number {
  const terms = termsOf(score);
  const logOdds = intercept + weights[0] * terms[0] + weights[1] * terms[1] + (weights[2] + LEAST_WEIGHT) * terms[2];
  const bound = logOdds < 0 ? PLAIN_LOG_ODDS.low : PLAIN_LOG_ODDS.high;
  return logOdds / bound <= 1 ? logOdds : bound * (2 - bound / logOdds);
}

export const probabilityOf = (calibration: Calibration, score: number): number =>
  sigmoid(logOddsOf(calibration, score));

export function calibrate(calibration: Calibration, scores: Float64Array): Float64Array {
  const probabilities = new Float64Array(scores.length);
  for (let i = 0; i < scores.length; i++) probabilities[i] = probabilityOf(calibration, scores[i]);
  return probabilities;
}

/** For scores that nothing is known about: one half maps to `prevalence`. */
export function priorCalibration(prevalence: number): Calibration {
  return { intercept: Math.log(prevalence / (1 - prevalence)), weights: [1, 1, 0] };
}

/** Rows of the other class that each class is credited with (Platt's targets), so that no class is ever certain. */
const DOUBT = 0.3;
/** On weights scaled by their term's variance, so that it does not matter how narrow a range the scores span. */
const RIDGE = 0.1;
/** A term that varies less than this is as good as constant. */
const LEAST_PENALTY = 1e-9;
const MOST_STEPS = 60;
const LONGEST_STEP = 3;
const TOLERANCE = 0.01;

/** Rows of one score. `terms` starts with the intercept's 1. */
interface Level {
  readonly terms: number[];
  readonly rows: number;
  readonly positives: number;
}

/** Logistic regression of the labels on the score's terms, with no negative weight. `curve` holds both classes. */
export function fitCalibration(curve: Curve): Calibration {
  const { positives, negatives } = curveTotals(curve);
  const levels = Array.from(curve.thresholds, (score, i) => {
    const tp = curve.tp[i] - (i > 0 ? curve.tp[i - 1] : 0);
    const fp = curve.fp[i] - (i > 0 ? curve.fp[i - 1] : 0);
    return {
      terms: [1, ...termsOf(score)],
      rows: tp + fp,
      positives: (tp * (positives + DOUBT)) / (positives + 2 * DOUBT) + (fp * DOUBT) / (negatives + 2 * DOUBT),
      share: (tp / positives + fp / negatives) / 2,
    };
  });
  const means = [0, 1, 2, 3].map((t) =>
    t ? levels.reduce((total, { terms, share }) => total + share * terms[t], 0) : 0,
  );
  for (const { terms } of levels) for (let t = 1; t < terms.length; t++) terms[t] -= means[t];
  const penalties = means.map((_, t) =>
    t ? RIDGE * levels.reduce((total, { terms, share }) => total + share * terms[t] ** 2, 0) : 0,
  );

  const free = penalties.map((penalty, t) => t === 0 || penalty > LEAST_PENALTY);
  for (;;) {
    const weights = newton(levels, penalties, free, Math.log(positives / negatives));
    const [intercept, first, second, third] = weights;
    const lowest = Math.min(first, second, third);
    if (!(lowest < 0)) return { intercept: intercept - dot(weights, means), weights: [first, second, third] };
    free[weights.lastIndexOf(lowest)] = false;
  }
}

/** The best weights when only the `free` ones may leave zero. */
function newton(levels: readonly Level[], penalties: number[], free: boolean[], intercept: number): number[] {
  const weights = [intercept, 0, 0, 0];
  for (let step = 0; step < MOST_STEPS; step++) {
    const gradient = weights.map((weight, t) => -penalties[t] * weight);
    const hessian = weights.map((_, t) => weights.map((_, u) => (t === u ? penalties[t] : 0)));
    for (const level of levels) accumulate(level, weights, gradient, hessian);
    const move = solve(hessian, gradient, free);
    const longest = levels.reduce((most, { terms }) => Math.max(most, Math.abs(dot(move, terms))), 0);
    if (!Number.isFinite(longest)) break;
    for (let t = 0; t < weights.length; t++) weights[t] += move[t] / Math.max(1, longest / LONGEST_STEP);
    if (longest < TOLERANCE) break;
  }
  return weights;
}

function accumulate(
  { terms, rows, positives }: Level,
  weights: number[],
  gradient: number[],
  hessian: number[][],
): void {
  const probability = sigmoid(dot(weights, terms));
  const curvature = rows * probability * (1 - probability);
  for (let t = 0; t < terms.length; t++) {
    gradient[t] += (positives - rows * probability) * terms[t];
    for (let u = t; u < terms.length; u++) hessian[t][u] += curvature * terms[t] * terms[u];
  }
}

/** Gaussian elimination, in place, on the upper triangle of a positive definite matrix. */
function solve(matrix: number[][], target: number[], free: boolean[]): number[] {
  const size = target.length;
  for (let pivot = 0; pivot < size; pivot++) {
    for (let row = pivot + 1; free[pivot] && row < size; row++) {
      const factor = matrix[pivot][row] / matrix[pivot][pivot];
      for (let column = row; column < size; column++) matrix[row][column] -= factor * matrix[pivot][column];
      target[row] -= factor * target[pivot];
    }
  }
  const solution = target.map(() => 0);
  for (let row = size - 1; row >= 0; row--) {
    if (free[row]) solution[row] = (target[row] - dot(matrix[row], solution)) / matrix[row][row];
  }
  return solution;
}
