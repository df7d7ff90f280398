// The ONNX forms of the transformers. As in the engine, a column holds doubles: a category is its level's position,
// one past the last level if it is unseen, and a missing cell is NaN.
import {
  hotValue,
  MAX_MAGNITUDE,
  STANDARD_TAIL,
  widthOf,
  type Encoding,
  type NumberFeature,
} from '../features/encoder';
import type { Rotation } from '../features/rotation';
import { indices } from '../math/arrays';
import { doubleConstant, type Graph, type Tensor } from './graph';

/** The entry of `byLevel` for each cell of a categorical column. */
export function levelLookUp(
  graph: Graph,
  column: Tensor,
  byLevel: readonly number[],
  unseen: number,
  missing: number,
): Tensor {
  return graph.lookUp(doubleConstant([...byLevel, unseen, missing]), graph.fillMissing(column, byLevel.length + 1));
}

function encodeToOnnx({ scaling, features }: Encoding, graph: Graph, columns: readonly Tensor[]): Tensor {
  const standard = scaling === 'standard';
  const parts = features.flatMap((feature, c) => {
    if (!feature) return [];
    if (feature.kind === 'number') return [scaleNumbers(feature, graph, columns[c], standard)];
    const { slotOf, missingSlot, pooledSlot } = feature;
    const slots = levelLookUp(graph, columns[c], slotOf, pooledSlot, missingSlot);
    const isHot = graph.cast(graph.op('Equal', [slots, doubleConstant(indices(pooledSlot + 1))]), 'double');
    return [graph.multiply(isHot, hotValue(scaling))];
  });
  return graph.join(parts);
}

function scaleNumbers(
  { fill, offset, scale, low = -Infinity, high = Infinity }: NumberFeature,
  graph: Graph,
  column: Tensor,
  standard: boolean,
): Tensor {
  const cells = graph.clip(graph.fillMissing(column, fill), low, high);
  const value = graph.clip(graph.multiply(graph.subtract(cells, offset), scale), -MAX_MAGNITUDE, MAX_MAGNITUDE);
  return standard ? withLogTails(graph, value, STANDARD_TAIL) : value;
}

/** Beyond `start` on either side, the excess is replaced by its `log1p`, taken so many `times`. */
export function withLogTails(graph: Graph, x: Tensor, start: number, times = 1): Tensor {
  let excess = graph.op('Max', [graph.subtract(graph.abs(x), start), 0]);
  for (let i = 0; i < times; i++) excess = graph.log(graph.add(1, excess));
  return graph.add(graph.clip(x, -start, start), graph.multiply(graph.sign(x), excess));
}

/** The points times a matrix that has `width` columns. */
export function linearMap(
  encoding: Encoding,
  weights: Float64Array,
  width: number,
  graph: Graph,
  columns: readonly Tensor[],
): Tensor {
  if (weights.length === 0) return graph.times(graph.filled(columns[0], 0), new Float64Array(width), width);
  return graph.times(encodeToOnnx(encoding, graph, columns), weights, width);
}

export function rotationToOnnx({ encoding, axes }: Rotation, graph: Graph, columns: readonly Tensor[]): Tensor[] {
  if (axes.length === 0) return [...columns];
  const matrix = new Float64Array(widthOf(encoding) * axes.length);
  axes.forEach(({ coordinates, weights }, a) =>
    coordinates.forEach((c, i) => (matrix[c * axes.length + a] = weights[i])),
  );
  const rotated = linearMap(encoding, matrix, axes.length, graph, columns);
  return [...columns, ...axes.map((_, a) => graph.pick(rotated, [a]))];
}
