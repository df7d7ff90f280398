import { sharedBytes } from '../data/shared-memory';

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
