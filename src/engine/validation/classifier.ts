import * as v from 'valibot';
import { countClasses, gather, type ClassCounts } from '../dataset/dataset';
import type { TrainSet } from '../dataset/train-set';
import { defineTask, type Runner } from '../executor';
import type { Estimator, Fit } from '../methods/method';
import { calibrationSchema, fitCalibration, priorCalibration, probabilityOf } from '../metrics/calibration';
import { curveTotals, exactCurve, thinCurve, type Curve } from '../metrics/curve';
import { bestPoint, type Objective } from '../metrics/objective';
import { chooseThreshold } from '../metrics/threshold';
import { heldOutScores } from './inner-validation';

/** How scores become answers: a row is flagged when its calibrated probability is at or above `threshold`. */
export const decisionSchema = v.object({
  calibration: calibrationSchema,
  threshold: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
});
export type Decision = v.InferOutput<typeof decisionSchema>;

export interface Classifier extends Decision {
  readonly fit: Fit;
}

const HELD_OUT_POINTS = 400;
const UNUSUAL = 0.05;

interface HeldOut extends Pick<TrainSet, 'rows'> {
  readonly labels: Uint8Array;
  readonly scores: Float64Array;
  readonly objective: Objective;
  readonly fixedThreshold?: number;
}

const decideTask = defineTask('calibrate', ({ labels, rows, scores, objective, fixedThreshold }: HeldOut): Decision => {
  const decision = decide(exactCurve(scores, gather(labels, rows)), countClasses(labels, rows), objective);
  return fixedThreshold === undefined
    ? decision
    : { ...decision, threshold: probabilityOf(decision.calibration, fixedThreshold) };
});

/** @param trainSet The class counts of all training rows, of which the held-out ones may be an uneven sample. */
export function decide(heldOut: Curve<Float64Array>, trainSet: ClassCounts, objective: Objective): Decision {
  const { positives, negatives } = curveTotals(heldOut);
  if (positives === 0 || negatives === 0) {
    const calibration = priorCalibration(trainSet.positives / (trainSet.positives + trainSet.negatives));
    // A model of a single positive seldom reaches one half, but the negatives still show what score is unusual.
    const unusual = heldOut.thresholds[heldOut.fp.findLastIndex((count) => count > 0 && count <= UNUSUAL * negatives)];
    return { calibration, threshold: probabilityOf(calibration, Math.min(0.5, unusual ?? 0.5)) };
  }
  const weight = (trainSet.negatives * positives) / (trainSet.positives * negatives);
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

/** Fits a method, then calibrates it and chooses its threshold on held-out scores of the training rows. */
export async function fitClassifier(
  estimator: Estimator,
  trainSet: TrainSet,
  objective: Objective,
  run: Runner,
): Promise<Classifier> {
  const fit = await estimator.fit(trainSet, run);
  const scores = await heldOutScores(estimator, trainSet, fit, run);
  const { data, rows } = trainSet;
  const heldOut = { labels: data.labels, rows, scores, objective, fixedThreshold: fit.threshold };
  return { fit, ...(await run(decideTask, heldOut)) };
}
