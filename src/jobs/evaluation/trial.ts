import { countClasses } from '../../engine/dataset/dataset';
import type { TrainSet } from '../../engine/dataset/train-set';
import type { Runner } from '../../engine/executor';
import type { TestedModel } from '../../engine/explain/importance';
import { projectBalancing } from '../../engine/explain/projection';
import { predictInParallel } from '../../engine/learners/model';
import type { Estimator, Fit } from '../../engine/methods/method';
import { calibrate, priorCalibration } from '../../engine/metrics/calibration';
import { chooseClasses, confusionMatrix } from '../../engine/metrics/confusion';
import { defaultObjective } from '../../engine/metrics/objective';
import { scoreFold, type FoldScore } from '../../engine/metrics/score';
import { fitClassifier, type Decision } from '../../engine/validation/classifier';
import type { BinaryResult } from '../../protocol/report/result';
import type { Experiment } from './experiment';

/** Points on one method's curves, over all its splits and classes, and the bounds for each curve. */
const CURVE_POINTS = { inAll: 1000, least: 25, most: 300 };

/** A split made ready once for all methods, which share work through its trainings. */
export interface Stage {
  /** One for each scored class. */
  readonly trainSets: readonly TrainSet[];
  readonly test: Int32Array;
  readonly first: boolean;
  /** Whether permutation importance will come back to this split's models. */
  readonly keepModels: boolean;
}

/** One method on one split, for one class against the rest. */
export interface ClassTrial extends Pick<Fit, 'notes' | 'details'>, Pick<BinaryResult, 'balance' | 'projection'> {
  readonly score: FoldScore;
  readonly tested?: TestedModel;
  /** Kept when the run has a single test set, where only a bootstrap can compare methods. */
  readonly scores?: Float64Array;
}

export interface Trial {
  readonly classes: readonly ClassTrial[];
  /** `matrix[actual][predicted]`, for a multi-class target. */
  readonly matrix?: number[][];
}

export async function runTrial(
  experiment: Experiment,
  estimator: Estimator,
  stage: Stage,
  run: Runner,
): Promise<Trial> {
  const { rows, plan } = experiment;
  const multiClass = stage.trainSets.length > 1;
  const outcomes = await Promise.all(
    stage.trainSets.map((trainSet, c) => {
      const pictured = stage.first && (!multiClass || c === rows.rareClass);
      return runClassTrial(experiment, estimator, { ...stage, trainSet, pictured }, run);
    }),
  );
  const classes = outcomes.map(({ trial, scores }) => (hasOneTestSet(plan) ? { ...trial, scores } : trial));
  if (!multiClass) return { classes };
  const probabilities = outcomes.map(({ decision, scores }) => calibrate(decision.calibration, scores));
  const chosen = chooseClasses(
    probabilities,
    outcomes.map(({ decision }) => decision.threshold),
  );
  return { classes, matrix: confusionMatrix(rows, stage.test, chosen) };
}

export const hasOneTestSet = ({ splits, redealt }: Experiment['plan']): boolean =>
  splits.filter(({ repeat }) => redealt || repeat === 0).length === 1;

/** For a class that a multi-class split's training rows lack. */
const NEVER_FLAGS: Decision = { calibration: priorCalibration(1e-9), threshold: 1 };

async function runClassTrial(
  { options, plan }: Experiment,
  estimator: Estimator,
  { trainSet, trainSets, test, keepModels, pictured }: Stage & { trainSet: TrainSet; pictured: boolean },
  run: Runner,
): Promise<{ trial: ClassTrial; decision: Decision; scores: Float64Array }> {
  const { data } = trainSet;
  const before = countClasses(data.labels, trainSet.rows);
  const { fit, ...decision } =
    before.positives > 0
      ? await fitClassifier(estimator, trainSet, options.optimize ?? defaultObjective, run)
      : { fit: undefined, ...NEVER_FLAGS };
  const scores = fit ? await predictInParallel(fit.model, data.columns, test, run) : new Float64Array(test.length);
  const share = Math.round(CURVE_POINTS.inAll / (plan.splits.length * trainSets.length));
  const score = await run(scoreFold, {
    ...decision,
    labels: data.labels,
    rows: test,
    scores,
    fixedThreshold: fit?.threshold ?? 0.5,
    curvePoints: Math.min(CURVE_POINTS.most, Math.max(CURVE_POINTS.least, share)),
  });
  const trial = {
    score,
    notes: fit?.notes,
    details: fit?.details,
    balance: { before, after: fit?.balance ?? { ...before, synthetic: 0 } },
    projection: pictured && fit?.example ? projectBalancing(trainSet, await fit.example()) : undefined,
    tested: keepModels && fit ? { model: fit.model, data, rows: test } : undefined,
  };
  return { trial, decision, scores };
}
