import { sampleLimits } from '../budget';
import { countClasses, gather } from '../dataset/dataset';
import { once, trainSetOf, type TrainSet } from '../dataset/train-set';
import type { Runner } from '../executor';
import { predictInParallel, type Model } from '../learners/model';
import { deriveSeed, Random } from '../math/random';
import type { Estimator, Fit } from '../methods/method';
import { sidesOf, stratifiedFolds } from './splitters';

const INNER_FOLDS = 3;
/** Once this many positives have held-out scores, further folds cost more than they sharpen a threshold. */
const ENOUGH_POSITIVES = 400;

interface InnerSplit {
  readonly trainSet: TrainSet;
  /** Positions in the outer training's rows. */
  readonly heldOut: Int32Array;
}

/** A score for each training row, by position, from models that did not learn from it; NaN where there is none. */
export function heldOutScores(
  estimator: Pick<Estimator, 'fit'>,
  trainSet: TrainSet,
  fit: Fit,
  run: Runner,
): Promise<Float64Array> {
  return fit.heldOut?.() ?? innerValidation(trainSet, (inner) => estimator.fit(inner, run), run);
}

/** Repeats a whole fit, sampler included, on inner folds. All methods share the folds, and so the work done on them. */
export async function innerValidation(
  trainSet: TrainSet,
  fit: (inner: TrainSet, heldOut: Int32Array) => Promise<Pick<Fit, 'model'>>,
  run: Runner,
  score = (model: Model, rows: Int32Array) => predictInParallel(model, trainSet.data.columns, rows, run),
): Promise<Float64Array> {
  const scores = new Float64Array(trainSet.rows.length).fill(NaN);
  await Promise.all(
    once(trainSet, 'inner splits', () => innerSplits(trainSet)).map(async ({ trainSet: inner, heldOut }) => {
      const rows = gather(trainSet.rows, heldOut);
      const { model } = await fit(inner, rows);
      const foldScores = await score(model, rows);
      heldOut.forEach((position, i) => (scores[position] = foldScores[i]));
    }),
  );
  return scores;
}

function innerSplits({ data, rows, units, seed }: TrainSet): InnerSplit[] {
  const foldOf = stratifiedFolds(
    { classOf: gather(data.labels, rows), classCount: 2 },
    { unitOf: units.of, unitCount: units.count },
    INNER_FOLDS,
    new Random(seed, 'inner folds'),
  );
  const foldsNeeded = Math.min(INNER_FOLDS, Math.ceil((INNER_FOLDS * ENOUGH_POSITIVES) / units.positive));
  const splits = Array.from({ length: foldsNeeded }, (_, fold) => {
    const { kept, heldOut } = sidesOf(foldOf, fold);
    return {
      trainSet: trainSetOf(data, gather(rows, kept), deriveSeed(seed, 'inner', fold), gather(units.of, kept)),
      heldOut,
    };
  });
  return splits.filter(({ trainSet, heldOut }) => {
    const { positives, negatives } = countClasses(data.labels, trainSet.rows);
    return heldOut.length > 0 && positives > 0 && negatives > 0;
  });
}

/**
 * Held-out scores for a model that is dearer to apply than to fit. Every positive is scored but, where there are many
 * negatives, only an evenly spaced sample of them, each standing in for those up to the next. That is right as a
 * distribution, which is all that a threshold or a calibration needs, but not row by row.
 */
export async function thinnedScores(
  labels: Uint8Array,
  rows: Int32Array,
  score: (rows: Int32Array) => Promise<Float64Array>,
): Promise<Float64Array> {
  const { negatives } = countClasses(labels, rows);
  const share = Math.min(1, Math.max(sampleLimits.scoredShare, sampleLimits.scoredNegatives / negatives));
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
