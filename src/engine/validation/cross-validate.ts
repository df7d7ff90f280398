// Cross-validation of several estimators on the same splits. Its product is their out-of-fold scores.
import {
  classCountOf,
  countClasses,
  oneVsRest,
  scoredClasses,
  type ClassCounts,
  type Dataset,
} from '../dataset/dataset';
import type { Balance } from '../dataset/resample';
import { trainSetOf, type TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { predictInParallel } from '../learners/model';
import { gather } from '../math/arrays';
import { deriveSeed } from '../math/random';
import { sum } from '../math/statistics';
import { calibrate, priorCalibration } from '../metrics/calibration';
import { chooseClasses, confusionMatrix } from '../metrics/confusion';
import type { Objective } from '../metrics/objective';
import { scoreFold, type FoldScore, type OutOfFold } from '../metrics/score';
import type { Decision } from '../metrics/threshold';
import { decideOnHeldOut, fitClassifier } from './classifier';
import type { Estimator, Fit } from './estimator';
import type { SplitPlan } from './plan';
import { sidesOf } from './splitters';

/** The fits that methods share on a split take memory for every cell, so a large table gets few splits at once. */
const BYTES_PER_CELL = 40;
const SPLITS_IN_FLIGHT = 10;
/** The total number of curve points kept for one estimator, and the fewest and most for any one curve. */
const CURVE_POINTS = { inAll: 1000, least: 25, most: 300 };
/** The decision for a class that a multi-class split's training rows lack. */
const NEVER_FLAGS: Decision = { calibration: priorCalibration(1e-9), threshold: 1 };

/** Scores that another tool made. Only their calibration and threshold are learned. */
export interface GivenScores extends Pick<Estimator, 'cost'> {
  /** From 0 to 1, for each row of the dataset. */
  readonly scores: Float64Array;
}

type Scorer = Estimator | GivenScores;

/** One split, made ready once for all estimators. They share work through its TrainSets. */
interface Fold {
  /** Its position among the plan's splits. */
  readonly index: number;
  /** There is one for each scored class. */
  readonly trainSets: readonly TrainSet[];
  readonly test: Int32Array;
}

/** One estimator on one split, for one class against the rest. */
export interface ClassResult<Extra> extends Pick<Fit, 'notes' | 'details'> {
  readonly score: FoldScore;
  /** The scores are kept for the first repeat, so that memory does not grow with the repeats. */
  readonly outOfFold?: OutOfFold;
  readonly balance: { readonly before: ClassCounts; readonly after: Balance };
  readonly extra?: Extra;
}

interface FoldResult<Extra> {
  readonly classes: readonly ClassResult<Extra>[];
  /** With more than two classes, this is the confusion matrix as `matrix[actual][predicted]`. */
  readonly matrix?: number[][];
}

export interface CrossValidation<E extends Scorer, Extra> {
  readonly estimator: E;
  /** They are in the order of the plan's splits. */
  readonly folds: FoldResult<Extra>[];
  /** The estimator's share of the run's elapsed time. */
  seconds: number;
  failure?: { readonly cause: unknown };
}

interface ValidationSettings<E extends Scorer, Extra> {
  readonly seed: number;
  readonly objective: Objective;
  /** Takes whatever else is wanted from a fit. The fit is then dropped, since models can be large. */
  readonly inspect?: (
    fit: Fit,
    where: { split: number; scoredClass: number; trainSet: TrainSet; test: Int32Array },
  ) => Promise<Extra>;
  /** It is called when an estimator has finished its last split, or has failed. */
  readonly onFinished?: (result: CrossValidation<E, Extra>) => void;
  readonly onProgress?: (fraction: number, awaited: E) => void;
}

/** Runs every estimator on every split, the cheap ones first. If one fails, the others go on. */
export async function crossValidate<E extends Scorer, Extra = never>(
  estimators: readonly E[],
  data: Dataset,
  plan: SplitPlan,
  settings: ValidationSettings<E, Extra>,
  executor: Executor,
): Promise<CrossValidation<E, Extra>[]> {
  const datasets = scoredClasses(classCountOf(data)).map((c) => oneVsRest(data, c));
  const results = estimators.map((estimator): CrossValidation<E, Extra> => ({ estimator, folds: [], seconds: 0 }));
  const clock = { lastReply: performance.now() };
  const queue = results
    .toSorted((a, b) => a.estimator.cost - b.estimator.cost)
    .map((result, rank) => ({
      result,
      executor: timed(executor.withPriority(rank), result, clock),
      splitsLeft: plan.splits.length,
    }));

  const workLeft = (): number => sum(queue.map(({ result, splitsLeft }) => result.estimator.cost * splitsLeft));
  const work = workLeft();
  const reportProgress = (): void => {
    const awaited = queue.find(({ splitsLeft }) => splitsLeft > 0);
    if (awaited) settings.onProgress?.(1 - workLeft() / work, awaited.result.estimator);
  };

  const advance = async (entry: (typeof queue)[number], fold: Fold): Promise<void> => {
    const { result } = entry;
    try {
      if (entry.splitsLeft > 0)
        result.folds[fold.index] = await runFold(result.estimator, data, plan, fold, settings, entry.executor);
    } catch (error) {
      executor.signal?.throwIfAborted();
      result.failure ??= { cause: error };
    }
    if (entry.splitsLeft === 0) return;
    entry.splitsLeft = result.failure ? 0 : entry.splitsLeft - 1;
    if (entry.splitsLeft === 0) settings.onFinished?.(result);
    reportProgress();
  };

  let next = 0;
  const takeSplits = async (): Promise<void> => {
    while (next < plan.splits.length) {
      const index = next++;
      const split = plan.splits[index];
      const { train, test } = sidesOf(split);
      const seed = deriveSeed(settings.seed, split.repeat, split.fold);
      const fold = { index, test, trainSets: datasets.map((binary) => trainSetOf(binary, train, seed)) };
      await Promise.all(queue.map((entry) => advance(entry, fold)));
    }
  };

  const { threads, memory } = executor;
  const cells = data.labels.length * data.columns.length * datasets.length;
  const affordable = Math.max(1, Math.floor(memory / (BYTES_PER_CELL * cells)));
  reportProgress();
  await Promise.all(Array.from({ length: Math.min(affordable, Math.max(SPLITS_IN_FLIGHT, threads)) }, takeSplits));
  return results;
}

async function runFold<E extends Scorer, Extra>(
  estimator: E,
  data: Dataset,
  { splits }: SplitPlan,
  { index, trainSets, test }: Fold,
  { objective, inspect }: ValidationSettings<E, Extra>,
  executor: Executor,
): Promise<FoldResult<Extra>> {
  const share = Math.round(CURVE_POINTS.inAll / (splits.length * trainSets.length));
  const curvePoints = Math.min(CURVE_POINTS.most, Math.max(CURVE_POINTS.least, share));
  const classes = await Promise.all(
    trainSets.map(async (trainSet, scoredClass) => {
      const { labels } = trainSet.data;
      const before = countClasses(labels, trainSet.rows);
      const { fit, scores, ...decision }: Tested =
        before.positives > 0
          ? await fitAndScore(estimator, trainSet, test, objective, executor)
          : { scores: new Float64Array(test.length), ...NEVER_FLAGS };
      const { calibration, threshold } = decision;
      const outOfFold = { calibration, threshold, rows: test, scores, fixedThreshold: fit?.threshold ?? 0.5 };
      return {
        outOfFold,
        score: await executor.run(scoreFold, outOfFold, labels, curvePoints),
        notes: fit?.notes,
        details: fit?.details,
        balance: { before, after: fit?.balance ?? { ...before, synthetic: 0 } },
        extra: fit && (await inspect?.(fit, { split: index, scoredClass, trainSet, test })),
      };
    }),
  );
  const kept =
    splits[index].repeat === splits[0].repeat
      ? classes
      : classes.map((result) => ({ ...result, outOfFold: undefined }));
  if (classes.length === 1) return { classes: kept };
  const chosen = chooseClasses(
    classes.map(({ outOfFold: { calibration, scores } }) => calibrate(calibration, scores)),
    classes.map(({ outOfFold }) => outOfFold.threshold),
  );
  return { classes: kept, matrix: confusionMatrix(data.labels, classes.length, test, chosen) };
}

interface Tested extends Decision {
  readonly fit?: Fit;
  readonly scores: Float64Array;
}

async function fitAndScore(
  scorer: Scorer,
  trainSet: TrainSet,
  test: Int32Array,
  objective: Objective,
  executor: Executor,
): Promise<Tested> {
  const { data, rows } = trainSet;
  if ('scores' in scorer) {
    const decision = await executor.run(decideOnHeldOut, { data, rows }, gather(scorer.scores, rows), objective);
    return { ...decision, scores: gather(scorer.scores, test) };
  }
  const classifier = await fitClassifier(scorer, trainSet, objective, executor);
  return { ...classifier, scores: await predictInParallel(classifier.fit.model, data.columns, test, executor) };
}

/**
 * Estimators run concurrently, so the time between two finished tasks is charged to the owner of the later one. A
 * failed estimator starts no more tasks.
 */
function timed(executor: Executor, result: CrossValidation<Scorer, unknown>, clock: { lastReply: number }): Executor {
  const run: Executor['run'] = async (task, ...args): Promise<Awaited<ReturnType<typeof task>>> => {
    if (result.failure) throw result.failure.cause;
    const output = await executor.run(task, ...args);
    const now = performance.now();
    result.seconds += (now - clock.lastReply) / 1000;
    clock.lastReply = now;
    return output;
  };
  return { ...executor, run };
}
