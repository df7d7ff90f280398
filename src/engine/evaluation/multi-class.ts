import type { Classes } from '../data/prepare/classes';
import { sharedBytes } from '../data/shared-memory';
import { confusionMetrics, type Confusion } from './confusion';
import type { Metrics } from './metric-catalog';
import { combineMetrics, meanOf, sum } from './statistics';

/** The labels for one class against the rest. */
export function oneAgainstRest(classOf: ArrayLike<number>, positiveClass: number): Uint8Array {
  const labels = sharedBytes(classOf.length);
  for (let row = 0; row < labels.length; row++) labels[row] = classOf[row] === positiveClass ? 1 : 0;
  return labels;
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
export function confusionMatrix({ classOf, classCount }: Classes, rows: Int32Array, chosen: Uint8Array): number[][] {
  const matrix = Array.from({ length: classCount }, () => new Array<number>(classCount).fill(0));
  for (let i = 0; i < rows.length; i++) matrix[classOf[rows[i]]][chosen[i]]++;
  return matrix;
}

export function classConfusion(matrix: readonly number[][], c: number): Confusion {
  const tp = matrix[c][c];
  const fn = sum(matrix[c]) - tp;
  const fp = sum(matrix.map((row) => row[c])) - tp;
  return { tp, fp, fn, tn: sum(matrix.flat()) - tp - fp - fn };
}

/** Means over the classes that have test rows. @param againstRest Each class's own figures, for those of ranking. */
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

/** The classes that get a model of their own against the rest. Of two, only the positive one needs it. */
export function scoredClasses(classCount: number): number[] {
  return classCount > 2 ? Array.from({ length: classCount }, (_, c) => c) : [1];
}
