import * as v from 'valibot';
import { curveTotals, type Curve } from './curve';

const finite = v.pipe(v.number(), v.finite());

/** A strictly increasing map from scores to probabilities: a line over the score's softened log-odds. */
export const calibrationSchema = v.object({ slope: v.pipe(finite, v.gtValue(0)), intercept: finite });
export type Calibration = v.InferOutput<typeof calibrationSchema>;

const SOFTENING = 0.005;
const LEAST_SLOPE = 0.01;
const softLogOdds = (score: number): number => Math.log((score + SOFTENING) / (1 - score + SOFTENING));
const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export function probabilityOf({ slope, intercept }: Calibration, score: number): number {
  return sigmoid(Math.min(30, slope * softLogOdds(score) + intercept));
}

export function calibrate(calibration: Calibration, scores: Float64Array): Float64Array {
  return scores.map((score) => probabilityOf(calibration, score));
}

/** Platt scaling on the held-out rows of `curve`. */
export function fitCalibration(curve: Curve, prevalence: number): Calibration {
  const { positives, negatives } = curveTotals(curve);
  const base = Math.log(prevalence / (1 - prevalence));
  if (positives === 0 || negatives === 0) return { slope: 1, intercept: base };
  const [high, low] = [(positives + 1) / (positives + 2), 1 / (negatives + 2)];
  let [slope, intercept] = [LEAST_SLOPE, base];
  for (let step = 0; step < 40; step++) {
    let [gs, gi, hss, hsi, hii] = [0, 0, 1e-3, 0, 1e-3];
    for (let i = 0; i < curve.tp.length; i++) {
      const tp = curve.tp[i] - (curve.tp[i - 1] ?? 0);
      const fp = curve.fp[i] - (curve.fp[i - 1] ?? 0);
      const x = softLogOdds(curve.thresholds[i]);
      const p = sigmoid(slope * x + intercept);
      const residual = tp * (high - p) + fp * (low - p);
      const weight = (tp + fp) * p * (1 - p);
      gs += residual * x;
      gi += residual;
      hss += weight * x * x;
      hsi += weight * x;
      hii += weight;
    }
    const ds = Math.max(LEAST_SLOPE - slope, (hii * gs - hsi * gi) / (hss * hii - hsi * hsi));
    const di = (gi - hsi * ds) / hii;
    const damping = Math.max(1, 3 * Math.abs(ds), Math.abs(di));
    slope += ds / damping;
    intercept += di / damping;
  }
  return { slope, intercept };
}
