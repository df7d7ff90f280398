// Beta calibration (Kull, Silva Filho and Flach, 2017), with one more term for extreme scores.
import * as v from 'valibot';
import { finiteNumber } from '../math/bounded';
import { sigmoid } from '../math/exponentials';
import { dot } from '../math/linear-algebra';
import { denseRows, solveByNewton, solveNonNegative } from '../math/logistic-regression';
import { curveTotals, type Curve } from './curve';

const weight = v.pipe(finiteNumber, v.minValue(0));

/** A strictly increasing map from scores to probabilities. The log-odds are a weighted sum of `termsOf` the score. */
export const calibrationSchema = v.object({
  intercept: finiteNumber,
  weights: v.strictTuple([weight, weight, weight]),
});
export type Calibration = v.InferOutput<typeof calibrationSchema>;

export const CALIBRATION = {
  /** Keeps the first two terms finite at scores of 0 and 1, which votes often give. */
  epsilon: 0.01,
  /** These do the same for the third. */
  leastScore: 1e-300,
  leastRest: 1e-17,
  /** It is added to the last weight, so that the map is strictly increasing even if all the fitted weights are 0. */
  minWeight: 1e-3,
  /** Log-odds beyond these are compressed to within twice the bound, so that probabilities do not round to 0 or 1. */
  plainLogOdds: { low: -100, high: 8 },
};
/** Each class is credited with this many rows of the other (Platt's targets), so that no class is ever certain. */
const LABEL_SMOOTHING = 0.3;
/** The penalty on a term is this times its variance, so it does not matter how narrow a range the scores span. */
const L2 = 0.1;
/** A term with a smaller penalty than this is as good as constant, and is left out. */
const MIN_PENALTY = 1e-9;

/** Beta calibration's two terms, and a third that still tells 1e-30 from 1e-3, as naive Bayes needs. */
function termsOf(score: number): [number, number, number] {
  const rest = Math.max(0, 1 - score);
  return [
    Math.log(score + CALIBRATION.epsilon),
    -Math.log(rest + CALIBRATION.epsilon),
    Math.asinh(Math.log((score + CALIBRATION.leastScore) / (rest + CALIBRATION.leastRest))),
  ];
}

export function logOddsOf({ intercept, weights }: Calibration, score: number): number {
  const terms = termsOf(score);
  const logOdds =
    intercept + weights[0] * terms[0] + weights[1] * terms[1] + (weights[2] + CALIBRATION.minWeight) * terms[2];
  const bound = logOdds < 0 ? CALIBRATION.plainLogOdds.low : CALIBRATION.plainLogOdds.high;
  return logOdds / bound <= 1 ? logOdds : bound * (2 - bound / logOdds);
}

export const probabilityOf = (calibration: Calibration, score: number): number =>
  sigmoid(logOddsOf(calibration, score));

export function calibrate(calibration: Calibration, scores: Float64Array): Float64Array {
  const probabilities = new Float64Array(scores.length);
  for (let i = 0; i < scores.length; i++) probabilities[i] = probabilityOf(calibration, scores[i]);
  return probabilities;
}

/** The calibration to use when there are no held-out scores to fit. It maps one half to `prevalence`. */
export function priorCalibration(prevalence: number): Calibration {
  return { intercept: Math.log(prevalence / (1 - prevalence)), weights: [1, 1, 0] };
}

/** Regresses the labels on the score's terms, with no negative weight. `curve` must hold both classes. */
export function fitCalibration(curve: Curve): Calibration {
  const { positives, negatives } = curveTotals(curve);
  // Each point of the curve is one row of the regression, weighted by the rows that have its score.
  const [tp, fp] = [curve.tp, curve.fp].map((counts) =>
    Float64Array.from(counts, (count, i) => count - (counts[i - 1] ?? 0)),
  );
  const weights = tp.map((count, i) => count + fp[i]);
  const positiveTarget = (positives + LABEL_SMOOTHING) / (positives + 2 * LABEL_SMOOTHING);
  const negativeTarget = LABEL_SMOOTHING / (negatives + 2 * LABEL_SMOOTHING);
  const targets = weights.map((rows, i) => (tp[i] * positiveTarget + fp[i] * negativeTarget) / rows);

  // In the terms' means and variances the two classes count equally.
  const shares = tp.map((count, i) => (count / positives + fp[i] / negatives) / 2);
  const termsByPoint = Array.from(curve.thresholds, termsOf);
  const terms = [0, 1, 2].map((t) => {
    const values = Float64Array.from(termsByPoint, (ofPoint) => ofPoint[t]);
    const mean = dot(shares, values);
    const centred = values.map((value) => value - mean);
    return {
      mean,
      centred,
      penalty:
        L2 *
        dot(
          shares,
          centred.map((value) => value ** 2),
        ),
    };
  });

  const varying = [...terms.keys()].filter((t) => terms[t].penalty > MIN_PENALTY);
  const { kept, solution } = solveNonNegative(varying, (some) =>
    solveByNewton({
      features: denseRows(
        some.map((t) => terms[t].centred),
        weights.length,
      ),
      targets,
      weights,
      penalties: some.map((t) => terms[t].penalty),
      prior: Float64Array.of(...some.map(() => 0), Math.log(positives / negatives)),
    }),
  );
  const [first, second, third] = terms.map((_, t) => solution[kept.indexOf(t)] ?? 0);
  const shift = dot(
    [first, second, third],
    terms.map(({ mean }) => mean),
  );
  return { intercept: solution[kept.length] - shift, weights: [first, second, third] };
}
