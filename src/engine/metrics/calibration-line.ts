// The calibration slope and intercept (Cox, 1958): the labels regressed on the log-odds of their forecasts.
import { denseRows, solveByNewton } from '../math/logistic-regression';
import type { ClassPredictions } from './intervals';

/** Rows are pooled in bins of log-odds, so the regression's size does not grow with the table. */
const BINS = { perUnit: 50, bound: 20 };
/** A penalty this strong holds the slope at its prior of 1, which makes the log-odds an offset. */
const FIXED = 1e12;

export interface CalibrationLine {
  /** 1 is ideal. Below 1, the probabilities are too extreme. */
  readonly slope: number;
  /** With the slope held at 1. 0 is ideal. Below 0, the probabilities are too high on the whole. */
  readonly intercept: number;
}

/** There is no line unless the classes' forecasts overlap, since the slope would be infinite. */
export function calibrationLine({
  labels,
  probabilities,
}: Omit<ClassPredictions, 'flagged'>): CalibrationLine | undefined {
  const { perUnit, bound } = BINS;
  const bins = Array.from({ length: 2 * bound * perUnit + 1 }, () => ({ rows: 0, positives: 0, logOdds: 0 }));
  for (let row = 0; row < labels.length; row++) {
    const logOdds = Math.max(-bound, Math.min(bound, Math.log(probabilities[row] / (1 - probabilities[row]))));
    const bin = bins[Math.round((logOdds + bound) * perUnit)];
    bin.rows++;
    bin.positives += labels[row];
    bin.logOdds += logOdds;
  }
  const filled = bins.filter(({ rows }) => rows > 0);
  const classes = [filled.map(({ positives }) => positives > 0), filled.map(({ rows, positives }) => positives < rows)];
  if (!classes.every((own, c) => own.includes(true) && own.indexOf(true) < classes[1 - c].lastIndexOf(true)))
    return undefined;
  const solve = (penalty: number): Float64Array =>
    solveByNewton({
      features: denseRows([filled.map(({ rows, logOdds }) => logOdds / rows)], filled.length),
      targets: filled.map(({ rows, positives }) => positives / rows),
      weights: filled.map(({ rows }) => rows),
      penalties: [penalty],
      prior: Float64Array.of(1, 0),
    });
  return { slope: solve(0)[0], intercept: solve(FIXED)[1] };
}
