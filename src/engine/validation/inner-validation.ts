// Nested validation. Thresholds, calibration, early stopping and blending are all decided on held-out training rows.
import { countClasses } from '../dataset/dataset';
import { cached, trainSetOf, type TrainSet } from '../dataset/train-set';
import type { Budget, Executor } from '../executor';
import { predictInParallel, type Model } from '../learners/model';
import { gather } from '../math/arrays';
import { deriveSeed, Random } from '../math/random';
import { sum } from '../math/statistics';
import type { Estimator, Fit } from './estimator';
import { sidesOf, stratifiedKFold, timeSeriesSplit, type TrainTestSplit } from './splitters';

const INNER_FOLDS = 3;
/** With times, the last two quarters of the rows are each scored by a model of all that came before. */
const INNER_TIME_CUTS = [0.5, 0.75];
/** With fewer positives than this in those periods, a threshold from shuffled rows is the lesser evil. */
const FEWEST_LATER_POSITIVES = 10;
/** Once this many positives have held-out scores, further folds cost more than they improve a threshold. */
const ENOUGH_POSITIVES = 400;

interface InnerFold {
  readonly trainSet: TrainSet;
  /** Positions among the rows of the outer TrainSet. */
  readonly heldOut: Int32Array;
  /** How many of those rows are positive. */
  readonly positives: number;
}

/** A score for each training row, by position, from models that did not learn from it, or NaN if there is none. */
export function heldOutScores(
  estimator: Estimator,
  trainSet: TrainSet,
  fit: Fit,
  executor: Executor,
): Promise<Float64Array> {
  return fit.heldOut?.() ?? innerValidation(trainSet, (inner) => estimator.fit(inner, executor), executor);
}

/** Repeats a whole fit, sampler included, on inner folds. All methods share the folds, and so the work done on them. */
export async function innerValidation(
  trainSet: TrainSet,
  fit: (inner: TrainSet, heldOut: Int32Array) => Promise<Pick<Fit, 'model'>>,
  executor: Executor,
  predict = (model: Model, rows: Int32Array) => predictInParallel(model, trainSet.data.columns, rows, executor),
): Promise<Float64Array> {
  const scores = new Float64Array(trainSet.rows.length).fill(NaN);
  const folds = await cached(trainSet, 'inner folds', () => Promise.resolve(innerFolds(trainSet)));
  await Promise.all(
    folds.map(async ({ trainSet: inner, heldOut }) => {
      const rows = gather(trainSet.rows, heldOut);
      const { model } = await fit(inner, rows);
      const foldScores = await predict(model, rows);
      heldOut.forEach((position, i) => (scores[position] = foldScores[i]));
    }),
  );
  return scores;
}

/**
 * Held-out scores for a model that is slow to predict. Every positive is scored. Of many negatives only an evenly
 * spaced sample is, and each skipped one copies the last sampled score. The scores are then wrong row by row but right
 * in distribution, which is all that a threshold or a calibration needs.
 */
export async function thinnedScores(
  labels: Uint8Array,
  rows: Int32Array,
  budget: Budget,
  score: (rows: Int32Array) => Promise<Float64Array>,
): Promise<Float64Array> {
  const { negatives } = countClasses(labels, rows);
  const share = Math.min(1, Math.max(budget.scoredShare, budget.scoredNegatives / negatives));
  const scored: number[] = [];
  const standIn = new Int32Array(rows.length);
  for (let i = 0, seen = 0, taken = 0, latest = 0; i < rows.length; i++) {
    if (labels[rows[i]] === 1) {
      standIn[i] = scored.push(rows[i]) - 1;
      continue;
    }
    if (seen++ * share >= taken) {
      latest = scored.push(rows[i]) - 1;
      taken++;
    }
    standIn[i] = latest;
  }
  return gather(await score(Int32Array.from(scored)), standIn);
}

/** Only as many folds are made as give enough held-out positives. Among periods, the latest come first. */
function innerFolds(outer: TrainSet): InnerFold[] {
  const random = new Random(outer.seed, 'inner folds');
  const byTime = outer.data.times ? foldsOf(outer, timeSeriesSplit(INNER_TIME_CUTS)(outer, random).reverse()) : [];
  if (sum(byTime.map(({ positives }) => positives)) >= FEWEST_LATER_POSITIVES) return byTime;
  return foldsOf(outer, stratifiedKFold(INNER_FOLDS)(outer, random));
}

function foldsOf({ data, rows, groups, seed }: TrainSet, splits: readonly TrainTestSplit[]): InnerFold[] {
  const folds: InnerFold[] = [];
  for (const split of splits) {
    if (sum(folds.map(({ positives }) => positives)) >= ENOUGH_POSITIVES) break;
    const { train, test } = sidesOf(split);
    const trainSet = trainSetOf(
      data,
      gather(rows, train),
      deriveSeed(seed, 'inner', split.fold),
      gather(groups.of, train),
    );
    const { positives, negatives } = countClasses(data.labels, trainSet.rows);
    if (test.length === 0 || positives === 0 || negatives === 0) continue;
    folds.push({ trainSet, heldOut: test, positives: countClasses(data.labels, gather(rows, test)).positives });
  }
  return folds;
}
