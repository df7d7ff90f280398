// A linear SVM with the squared hinge loss, by dual coordinate descent (Hsieh et al., 2008), as in LIBLINEAR.
import type { Random } from '../../math/random';
import { dotRow, type SparseRows } from './tf-idf';

const MOST_PASSES = 30;
/** The descent ends when no projected gradient in a pass is larger than this. */
const TOLERANCE = 0.1;

export interface LinearModel {
  readonly weights: Float32Array;
  readonly bias: number;
}

/**
 * @param points Their rows have unit length, or are empty.
 * @param cost The weight of the loss against the L2 penalty, which LIBLINEAR calls C.
 */
export function fitLinearSvm(
  points: SparseRows,
  labels: Uint8Array,
  rows: Int32Array,
  cost: number,
  random: Random,
): LinearModel {
  const { starts, columns, values } = points;
  const weights = new Float32Array(points.width);
  const duals = new Float64Array(labels.length);
  const diagonal = 1 / (2 * cost);
  let bias = 0;
  for (let pass = 0, steepest = Infinity; pass < MOST_PASSES && steepest > TOLERANCE; pass++) {
    steepest = 0;
    for (const row of random.shuffled(rows)) {
      const sign = 2 * labels[row] - 1;
      const gradient = sign * (dotRow(points, row, weights) + bias) - 1 + diagonal * duals[row];
      if (duals[row] === 0 && gradient >= 0) continue;
      steepest = Math.max(steepest, Math.abs(gradient));
      // The bias is the weight of a constant 1, so a row's squared length is 2.
      const step = Math.max(-duals[row], -gradient / (2 + diagonal));
      const move = sign * step;
      duals[row] += step;
      bias += move;
      for (let at = starts[row], end = starts[row + 1]; at < end; at++) weights[columns[at]] += move * values[at];
    }
  }
  return { weights, bias };
}
