import * as v from 'valibot';
import { countClasses, gather } from '../data/dataset';
import { defineTask, type Runner } from '../data/task';
import type { Training } from '../data/training';
import { heldOutScores } from '../methods/held-out';
import type { Fit, Recipe } from '../methods/method';
import { calibrationSchema, fitCalibration, probabilityOf } from './calibration';
import { exactCurve, thinCurve } from './curve';
import type { Objective } from './objective';
import { chooseThreshold } from './threshold';

/** How scores become answers: a row is flagged when its calibrated probability is at or above `threshold`. */
export const decisionSchema = v.object({
  calibration: calibrationSchema,
  threshold: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
});
export type Decision = v.InferOutput<typeof decisionSchema>;

export interface Classifier extends Decision {
  readonly fit: Fit;
}

const HELD_OUT_POINTS = 600;

interface HeldOut extends Pick<Training, 'rows'> {
  readonly labels: Uint8Array;
  readonly scores: Float64Array;
  readonly objective: Objective;
  readonly fixedThreshold?: number;
}

const decideTask = defineTask('calibrate', ({ labels, rows, scores, objective, fixedThreshold }: HeldOut): Decision => {
  const curve = thinCurve(exactCurve(scores, gather(labels, rows)), HELD_OUT_POINTS);
  const calibration = fitCalibration(curve, countClasses(labels, rows).positives / rows.length);
  const threshold =
    fixedThreshold === undefined
      ? chooseThreshold(curve, calibration, objective)
      : probabilityOf(calibration, fixedThreshold);
  return { calibration, threshold };
});

/** Fits a method, then calibrates it and chooses its threshold on held-out scores of the training rows. */
export async function fitClassifier(
  recipe: Recipe,
  training: Training,
  objective: Objective,
  run: Runner,
): Promise<Classifier> {
  const fit = await recipe.fit(training, run);
  const scores = await heldOutScores(recipe, training, fit, run);
  const { data, rows } = training;
  const heldOut = { labels: data.labels, rows, scores, objective, fixedThreshold: fit.threshold };
  return { fit, ...(await run(decideTask, heldOut)) };
}
