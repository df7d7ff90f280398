import { countClasses, gather } from '../data/dataset';
import { sidesOf, stratifiedFolds } from '../data/folds';
import { deriveSeed, Random } from '../data/random';
import type { Runner } from '../data/task';
import { once, trainingOf, type Training } from '../data/training';
import type { Model } from '../learners/model';
import { scoreRows } from '../learners/score';
import type { Fit, Recipe } from './method';

const INNER_FOLDS = 3;
/** Once this many positives have held-out scores, further folds cost more than they sharpen a threshold. */
const ENOUGH_POSITIVES = 400;

interface InnerSplit {
  readonly training: Training;
  /** Positions in the outer training's rows. */
  readonly heldOut: Int32Array;
}

/** A score for each training row, by position, from models that did not learn from it; NaN where there is none. */
export function heldOutScores(
  recipe: Pick<Recipe, 'fit'>,
  training: Training,
  fit: Fit,
  run: Runner,
): Promise<Float64Array> {
  return fit.heldOut?.() ?? innerValidation(training, (inner) => recipe.fit(inner, run), run);
}

/** Repeats a whole fit, sampler included, on inner folds. All methods share the folds, and so the work done on them. */
export async function innerValidation(
  training: Training,
  fit: (inner: Training, heldOut: Int32Array) => Promise<Pick<Fit, 'model'>>,
  run: Runner,
  score = (model: Model, rows: Int32Array) => scoreRows(model, training.data.columns, rows, run),
): Promise<Float64Array> {
  const scores = new Float64Array(training.rows.length).fill(NaN);
  await Promise.all(
    once(training, 'inner splits', () => innerSplits(training)).map(async ({ training: inner, heldOut }) => {
      const rows = gather(training.rows, heldOut);
      const { model } = await fit(inner, rows);
      const foldScores = await score(model, rows);
      heldOut.forEach((position, i) => (scores[position] = foldScores[i]));
    }),
  );
  return scores;
}

function innerSplits({ data, rows, units, seed }: Training): InnerSplit[] {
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
      training: trainingOf(data, gather(rows, kept), deriveSeed(seed, 'inner', fold), gather(units.of, kept)),
      heldOut,
    };
  });
  return splits.filter(({ training, heldOut }) => {
    const { positives, negatives } = countClasses(data.labels, training.rows);
    return heldOut.length > 0 && positives > 0 && negatives > 0;
  });
}
