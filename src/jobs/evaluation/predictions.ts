// A method's out-of-fold predictions, pooled over the folds of the first repeat, which tests no row twice.
import { scoredClasses } from '../../engine/dataset/dataset';
import { groupsIn } from '../../engine/dataset/train-set';
import { gather, indices } from '../../engine/math/arrays';
import { calibrate } from '../../engine/metrics/calibration';
import { chooseClasses } from '../../engine/metrics/confusion';
import type { ClassPredictions } from '../../engine/metrics/intervals';
import type { OutOfFold } from '../../engine/metrics/score';
import { sidesOf } from '../../engine/validation/splitters';
import type { Run } from './run';

/** The rows that have out-of-fold scores. */
export interface TestedRows {
  /** Rows of the dataset, in order. */
  readonly rows: Int32Array;
  /** For each of `rows`, the position of the split that tested it, and its group. */
  readonly splitOf: Int32Array;
  readonly groupOf: Int32Array;
}

/** Every array has an entry for each tested row. */
export interface Predictions {
  /** There is one for each scored class. */
  readonly classes: readonly ClassPredictions[];
  /** The one of `classes` that is to be found. */
  readonly positive: ClassPredictions;
  readonly chosen: Uint8Array;
}

/** All that is needed of a method's cross-validation to pool its predictions. Later repeats have no scores. */
export interface MethodScores {
  readonly estimator: { readonly id: string };
  readonly folds: readonly { readonly classes: readonly { readonly outOfFold?: OutOfFold }[] }[];
}

export function testedRowsOf({ plan: { splits }, data }: Run): TestedRows {
  const splitOf = new Int32Array(data.labels.length).fill(-1);
  splits.forEach((split, s) => {
    if (split.repeat === splits[0].repeat) for (const row of sidesOf(split).test) splitOf[row] = s;
  });
  const rows = indices(splitOf.length).filter((row) => splitOf[row] >= 0);
  return { rows, splitOf: gather(splitOf, rows), groupOf: groupsIn(data, rows) };
}

export function predictionsOf({ folds }: MethodScores, { rows }: TestedRows, { data, loaded }: Run): Predictions {
  const scored = scoredClasses(loaded.classes.length);
  const probabilities = scored.map(() => new Float64Array(data.labels.length));
  const allChosen = new Uint8Array(data.labels.length);
  for (const fold of folds) {
    const tested = fold.classes.flatMap(({ outOfFold }) => outOfFold ?? []);
    if (tested.length === 0) continue;
    const own = tested.map(({ calibration, scores }) => calibrate(calibration, scores));
    const thresholds = tested.map(({ threshold }) => threshold);
    const chosen =
      own.length > 1 ? chooseClasses(own, thresholds) : own[0].map((value) => Number(value >= thresholds[0]));
    tested[0].rows.forEach((row, i) => {
      allChosen[row] = chosen[i];
      for (let c = 0; c < own.length; c++) probabilities[c][row] = own[c][i];
    });
  }
  const [labels, chosen] = [gather(data.labels, rows), gather(allChosen, rows)];
  const classes = scored.map((c, i) => ({
    labels: labels.map((label) => Number(label === c)),
    probabilities: gather(probabilities[i], rows),
    flagged: chosen.map((label) => Number(label === c)),
  }));
  return { classes, positive: classes[scored.indexOf(loaded.positive)], chosen };
}
