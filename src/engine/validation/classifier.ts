// A classifier: a fitted model with its calibration and its threshold.
import { InputError, note } from '../../diagnostics/diagnostic';
import { countClasses, type Column } from '../dataset/dataset';
import type { TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { predictScores, type Model } from '../learners/model';
import { gather, indices } from '../math/arrays';
import { calibrate, probabilityOf } from '../metrics/calibration';
import { chooseClasses } from '../metrics/confusion';
import { exactCurve } from '../metrics/curve';
import type { Objective } from '../metrics/objective';
import { decide, type Decision } from '../metrics/threshold';
import type { Estimator, Fit } from './estimator';
import { heldOutScores } from './inner-validation';

/** A fit, with the rule that turns its scores into probabilities and answers. */
export interface Classifier extends Decision {
  readonly fit: Fit;
}

/** Fits an estimator, and then calibrates it and chooses its threshold on held-out scores of the training rows. */
export async function fitClassifier(
  estimator: Estimator,
  trainSet: TrainSet,
  objective: Objective,
  executor: Executor,
): Promise<Classifier> {
  const fit = await estimator.fit(trainSet, executor);
  const scores = await heldOutScores(estimator, trainSet, fit, executor);
  const { calibration, threshold } = await executor.run(
    decideOnHeldOut,
    trainSet.data.labels,
    trainSet.rows,
    scores,
    objective,
  );
  return {
    fit,
    calibration,
    threshold: fit.threshold === undefined ? threshold : probabilityOf(calibration, fit.threshold),
  };
}

export function decideOnHeldOut(
  labels: Uint8Array,
  rows: Int32Array,
  scores: Float64Array,
  objective: Objective,
): Decision {
  return decide(exactCurve(scores, gather(labels, rows)), countClasses(labels, rows), objective);
}

export interface Answers {
  /** Each row's class. */
  readonly chosen: Uint8Array;
  /** The probability of the positive class or, with more than two classes, of the chosen one. */
  readonly probabilities: Float64Array;
}

/** @param classifiers One for a target of two classes, or else one for each class against the rest. */
export function classify(classifiers: readonly (Decision & { model: Model })[], columns: readonly Column[]): Answers {
  const rows = indices(columns[0].values.length);
  const byClass = classifiers.map(({ model, calibration }) =>
    calibrate(calibration, predictScores(model, columns, rows)),
  );
  if (byClass.some((probabilities) => probabilities.includes(NaN)))
    throw new InputError('damaged-model', { cause: note('model-gives-no-score') });
  const thresholds = classifiers.map(({ threshold }) => threshold);
  if (classifiers.length > 1) {
    const chosen = chooseClasses(byClass, thresholds);
    return { chosen, probabilities: Float64Array.from(chosen, (c, row) => byClass[c][row]) };
  }
  const [probabilities] = byClass;
  const chosen = new Uint8Array(rows.length);
  for (let row = 0; row < chosen.length; row++) chosen[row] = Number(probabilities[row] >= thresholds[0]);
  return { chosen, probabilities };
}
