// A classifier: a fitted model with its calibration and its threshold.
import { InputError, note } from '../../diagnostics/diagnostic';
import { countClasses, type Column } from '../dataset/dataset';
import type { TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { predictScores, type Model } from '../learners/model';
import { gather, indices } from '../math/arrays';
import { lastWhere } from '../math/sorting';
import { calibrate, probabilityOf } from '../metrics/calibration';
import { chooseClasses, type Confusion } from '../metrics/confusion';
import { confusionAtPoint, curveTotals, exactCurve } from '../metrics/curve';
import type { Objective } from '../metrics/objective';
import { decide, type Decision } from '../metrics/threshold';
import type { Estimator, Fit } from './estimator';
import { heldOutScores } from './inner-validation';

/** A fit, with the rule that turns its scores into probabilities and answers. */
export interface Classifier extends Decision {
  readonly fit: Fit;
  /** The counts at the chosen threshold among the held-out training rows. */
  readonly heldOut: Confusion;
}

/** Fits an estimator, and then calibrates it and chooses its threshold on held-out scores of the training rows. */
export async function fitClassifier(
  estimator: Estimator,
  trainSet: TrainSet,
  objective: Objective,
  executor: Executor,
): Promise<Classifier & { heldOutScores: Float64Array }> {
  const fit = await estimator.fit(trainSet, executor);
  const scores = await heldOutScores(estimator, trainSet, fit, executor);
  const { data, rows } = trainSet;
  const decision = await executor.run(decideOnHeldOut, { data, rows }, scores, objective, fit.threshold);
  return { fit, ...decision, heldOutScores: scores };
}

/** @param fixedThreshold The uncalibrated score at which the method's own rule flags a row, if it has such a rule. */
export function decideOnHeldOut(
  { data, rows }: Pick<TrainSet, 'data' | 'rows'>,
  scores: Float64Array,
  objective: Objective,
  fixedThreshold?: number,
): Omit<Classifier, 'fit'> {
  const curve = exactCurve(scores, gather(data.labels, rows));
  const scored = curveTotals(curve);
  // With times, the held-out rows are the latest, and their class ratio is the best guess at that of the rows to come.
  const recent = data.times && scored.positives > 0 && scored.negatives > 0;
  const { calibration, threshold: tuned } = decide(curve, recent ? scored : countClasses(data.labels, rows), objective);
  const threshold = fixedThreshold === undefined ? tuned : probabilityOf(calibration, fixedThreshold);
  const last = lastWhere(
    curve.thresholds.length,
    (point) => probabilityOf(calibration, curve.thresholds[point]) >= threshold,
  );
  return {
    calibration,
    threshold,
    heldOut: confusionAtPoint(curve, last),
  };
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
