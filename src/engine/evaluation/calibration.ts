import * as v from 'valibot';
import { sigmoid } from '../data/sigmoid';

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
