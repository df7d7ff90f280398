// Threshold tuning on held-out scores.
import * as v from 'valibot';
import type { ClassCounts } from '../dataset/dataset';
import { sigmoid } from '../math/exponentials';
import {
  calibrationSchema,
  fitCalibration,
  logOddsOf,
  priorCalibration,
  probabilityOf,
  type Calibration,
} from './calibration';
import { confusionAt, curveTotals, thinCurve, type Curve } from './curve';
import { bestPoint, utilityFor, type Objective } from './objective';

/** With this many held-out positives, their own best threshold counts as much as the calibration's. */
const POSITIVES_FOR_EQUAL_WEIGHT = 300;
/**
 * A smoothed threshold may lose this much utility ÷ √positives on the held-out rows, which is about one standard error.
 */
const TOLERATED_LOSS = 0.4;
/**
 * A threshold stays this share of the gap away from the scores on either side, so that it cannot land on tied scores.
 */
const MARGIN = 0.1;

/** The held-out curve is thinned to about this many points before the calibration is fitted to it. */
const HELD_OUT_POINTS = 400;
/** With no held-out positive, a score is flagged if at most this share of the negatives reach it. */
const FALLBACK_FALSE_POSITIVE_RATE = 0.05;

/** How scores become answers: a row is flagged when its calibrated probability is at or above `threshold`. */
export const decisionSchema = v.object({
  calibration: calibrationSchema,
  threshold: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
});
export type Decision = v.InferOutput<typeof decisionSchema>;

/**
 * Fits the calibration and chooses the threshold, from the curve of the held-out scores.
 * @param trained The class counts of all training rows, of which the held-out ones may be an uneven sample.
 */
export function decide(heldOut: Curve<Float64Array>, trained: ClassCounts, objective: Objective): Decision {
  const { positives, negatives } = curveTotals(heldOut);
  if (positives === 0 || negatives === 0) {
    const calibration = priorCalibration(trained.positives / (trained.positives + trained.negatives));
    // A model trained on one positive seldom scores one half, so the threshold comes from the negatives' upper tail.
    const unusual =
      heldOut.thresholds[
        heldOut.fp.findLastIndex((count) => count > 0 && count <= FALLBACK_FALSE_POSITIVE_RATE * negatives)
      ];
    return { calibration, threshold: probabilityOf(calibration, Math.min(0.5, unusual ?? 0.5)) };
  }
  const weight = (trained.negatives * positives) / (trained.positives * negatives);
  const weighted = weight === 1 ? heldOut : { ...heldOut, fp: heldOut.fp.map((count) => count * weight) };
  // On new rows, the threshold that catches k of n held-out positives catches k ÷ (n + 1) on average.
  const aim: Objective =
    objective.goal === 'recall'
      ? { ...objective, atLeast: Math.min(1, objective.atLeast * (1 + 1 / positives)) }
      : objective;
  const curve = thinCurve(weighted, HELD_OUT_POINTS, bestPoint(weighted, aim));
  const calibration = fitCalibration(curve);
  return { calibration, threshold: chooseThreshold(curve, calibration, aim) };
}

/**
 * The probability at which to flag a row. With few positives, the best point of the held-out curve is mostly luck,
 * so it is moved towards the best point of the smooth curve that the calibration implies.
 * @param heldOut The curve of the held-out scores, with both classes.
 */
function chooseThreshold(heldOut: Curve, calibration: Calibration, objective: Objective): number {
  const point = bestPoint(heldOut, objective);
  if (point < 0) {
    // No held-out row was worth flagging, but a new row with a far higher score still may be.
    const top = heldOut.thresholds[0];
    return objective.goal === 'cost' || top > 0.99 ? 1 : probabilityOf(calibration, (top + 1) / 2);
  }
  const curve = { ...heldOut, thresholds: Array.from(heldOut.thresholds, (score) => logOddsOf(calibration, score)) };
  const observed = thresholdInGap(curve, point);
  // A bound on recall, precision or rows flagged must hold on the observed rows, so that threshold is not smoothed.
  if ('atLeast' in objective || 'atMost' in objective) return sigmoid(observed);

  const totals = curveTotals(curve);
  const ownWeight = totals.positives / (totals.positives + POSITIVES_FOR_EQUAL_WEIGHT);
  const blended = ownWeight * observed + (1 - ownWeight) * smoothThreshold(expectedCurve(curve), objective);
  const utility = utilityFor(objective, totals);
  const { tp, fp } = confusionAt(curve, blended);
  const best = utility(curve.tp[point], curve.fp[point]);
  // A larger loss than chance explains means that the calibration fits badly, so the observed threshold is kept. A
  // threshold that separates the classes perfectly may lose nothing.
  const tolerated = best >= 1 ? 0 : TOLERATED_LOSS / Math.sqrt(totals.positives);
  return sigmoid(best - utility(tp, fp) <= tolerated ? blended : observed);
}

/** The counts that the calibrated probabilities predict. Thresholds are log-odds. */
function expectedCurve({ thresholds, tp, fp }: Curve): Curve {
  const expected = { thresholds, tp: new Float64Array(tp.length), fp: new Float64Array(tp.length) };
  for (let i = 0, flagged = 0, positives = 0; i < tp.length; i++) {
    positives += (tp[i] + fp[i] - flagged) * sigmoid(thresholds[i]);
    flagged = tp[i] + fp[i];
    expected.tp[i] = positives;
    expected.fp[i] = flagged - positives;
  }
  return expected;
}

/** The log-odds at which flagging one more row neither gains nor loses. */
function smoothThreshold(expected: Curve, objective: Objective): number {
  if (objective.goal === 'cost') return Math.log(objective.falseAlarm / objective.miss);
  const point = Math.max(0, bestPoint(expected, objective));
  const { positives, negatives } = curveTotals(expected);
  const [tp, fp] = [expected.tp[point], expected.fp[point]];
  return thresholdInGap(expected, point, Math.log(tp / (objective.goal === 'f1' ? positives + fp : negatives - fp)));
}

/** The threshold nearest to `wanted` that flags just what `point` does; by default, the middle one. */
function thresholdInGap({ thresholds }: Curve, point: number, wanted?: number): number {
  const high = thresholds[point];
  const low = point + 1 < thresholds.length ? thresholds[point + 1] : high - 1;
  const margin = MARGIN * (high - low);
  return Math.min(high - margin, Math.max(low + margin, wanted ?? (high + low) / 2));
}
