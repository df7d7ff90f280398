// A linear SVM with the squared hinge loss, by dual coordinate descent (Hsieh et al., 2008), as in LIBLINEAR.
import type { Random } from '../../math/random';
import { dotRow, type SparseRows } from './tf-idf';

const MOST_PASSES = 30;
/** The descent ends when no projected gradient in a pass is larger than this. */
const TOLERANCE = 0.3;

export interface LinearModel {
  readonly weights: Float32Array;
  readonly bias: number;
}

/**
 * @param points Their rows have unit length, or are empty.
 * @param cost The weight of the loss against the L2 penalty, which LIBLINEAR calls C.
 * @param duals Each row's dual variable, which is updated in place. Those of an earlier fit on some of the same rows
 *   make a warm start.
 */
export function fitLinearSvm(
  points: SparseRows,
  labels: Uint8Array,
  rows: Int32Array,
  cost: number,
  random: Random,
  duals: Float64Array = new Float64Array(labels.length),
): LinearModel {
  const model = { weights: new Float32Array(points.width), bias: 0 };
  for (const row of rows) if (duals[row] > 0) addRow(model, points, row, (2 * labels[row] - 1) * duals[row]);
  const diagonal = 1 / (2 * cost);
  let active = rows;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const isWhole = active.length === rows.length;
    const order = random.shuffled(active);
    let [steepest, kept] = [0, 0];
    for (let i = 0; i < order.length; i++) {
      const row = order[i];
      const sign = 2 * labels[row] - 1;
      const gradient = sign * (dotRow(points, row, model.weights) + model.bias) - 1 + diagonal * duals[row];
      // Shrinking: a row that is outside the margin is set aside, and checked again when the others have converged.
      if (duals[row] === 0 && gradient >= 0) continue;
      order[kept++] = row;
      steepest = Math.max(steepest, Math.abs(gradient));
      // The bias is the weight of a constant 1, so a row's squared length is 2.
      const step = Math.max(-duals[row], -gradient / (2 + diagonal));
      duals[row] += step;
      addRow(model, points, row, sign * step);
    }
    if (steepest <= TOLERANCE && isWhole) break;
    active = steepest <= TOLERANCE ? rows : order.subarray(0, kept);
  }
  return model;
}

function addRow(model: { weights: Float32Array; bias: number }, points: SparseRows, row: number, times: number): void {
  const { weights } = model;
  const { starts, columns, values } = points;
  model.bias += times;
  for (let at = starts[row], end = starts[row + 1]; at < end; at++) weights[columns[at]] += times * values[at];
}
