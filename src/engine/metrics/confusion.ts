// Confusion matrices and the metrics that come from them, for two classes and for several.
import { meanOf, sum } from '../math/statistics';
import { combineMetrics, type ConfusionMetrics, type Metrics } from './catalog';

export interface Confusion {
  readonly tp: number;
  readonly fp: number;
  readonly fn: number;
  readonly tn: number;
}

const ratio = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);
const midpoint = (a: number | null, b: number | null): number | null => (a === null || b === null ? null : (a + b) / 2);

export function confusionMetrics({ tp, fp, fn, tn }: Confusion): ConfusionMetrics {
  const recall = ratio(tp, tp + fn);
  const specificity = ratio(tn, tn + fp);
  // A class with no rows cannot be found, so neither its precision nor its F1 says anything.
  const precision = recall === null ? null : ratio(tp, tp + fp);
  const negativePrecision = specificity === null ? null : ratio(tn, tn + fn);
  const f1 = recall === null ? null : ratio(2 * tp, 2 * tp + fp + fn);
  const negativeF1 = specificity === null ? null : ratio(2 * tn, 2 * tn + fp + fn);
  return {
    gMean: recall === null || specificity === null ? null : Math.sqrt(recall * specificity),
    f1,
    precision,
    recall,
    specificity,
    negativePrecision,
    negativeF1,
    macroPrecision: midpoint(precision, negativePrecision),
    macroF1: midpoint(f1, negativeF1),
    balancedAccuracy: midpoint(recall, specificity),
    accuracy: ratio(tp + tn, tp + fp + fn + tn),
    mcc: ratio(tp * tn - fp * fn, Math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))),
  };
}

/** Summed over the splits and averaged over the repeats. */
export function totalConfusion(splits: readonly Confusion[], repeats: number): Confusion {
  const total = (cell: keyof Confusion): number => splits.reduce((sum, split) => sum + split[cell], 0) / repeats;
  return { tp: total('tp'), fp: total('fp'), fn: total('fn'), tn: total('tn') };
}

/**
 * Gives each row the class whose probability is the largest multiple of its own threshold, so that the objective
 * which set the thresholds also settles the choice between classes.
 * @param probabilities Per class, each row's calibrated probability against the rest.
 */
export function chooseClasses(probabilities: readonly Float64Array[], thresholds: readonly number[]): Uint8Array {
  const chosen = new Uint8Array(probabilities[0].length);
  for (let row = 0; row < chosen.length; row++) {
    let best = 0;
    for (let c = 1; c < probabilities.length; c++) {
      if (probabilities[c][row] * thresholds[best] > probabilities[best][row] * thresholds[c]) best = c;
    }
    chosen[row] = best;
  }
  return chosen;
}

/** `matrix[actual][predicted]`. @param chosen The class given to each of `rows`, by position. */
export function confusionMatrix(
  labels: Uint8Array,
  classCount: number,
  rows: Int32Array,
  chosen: Uint8Array,
): number[][] {
  const matrix = Array.from({ length: classCount }, () => new Array<number>(classCount).fill(0));
  for (let i = 0; i < rows.length; i++) matrix[labels[rows[i]]][chosen[i]]++;
  return matrix;
}

export function classConfusion(matrix: readonly number[][], c: number): Confusion {
  const tp = matrix[c][c];
  const fn = sum(matrix[c]) - tp;
  const fp = sum(matrix.map((row) => row[c])) - tp;
  return { tp, fp, fn, tn: sum(matrix.flat()) - tp - fp - fn };
}

/**
 * Macro averages over the classes that have test rows.
 * @param againstRest Each class's one-vs-rest metrics, which supply those that a confusion matrix cannot give.
 */
export function macroMetrics(matrix: readonly number[][], againstRest: readonly Metrics[]): Metrics {
  const present = [...matrix.keys()].filter((c) => sum(matrix[c]) > 0);
  const macro = combineMetrics(
    present.map((c) => ({ ...againstRest[c], ...confusionMetrics(classConfusion(matrix, c)) })),
    meanOf,
  );
  return {
    ...macro,
    macroPrecision: macro.precision,
    macroF1: macro.f1,
    balancedAccuracy: macro.recall,
    accuracy: sum(matrix.map((row, c) => row[c])) / sum(matrix.flat()),
  };
}
