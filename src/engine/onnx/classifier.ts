// A whole classifier as an ONNX graph: from the table's own columns to a probability and a class.
import { InputError } from '../../diagnostics/diagnostic';
import type { ColumnSpec } from '../dataset/table';
import type { Recipe } from '../features/recipe';
import { modelToOnnx, type Model } from '../learners/model';
import type { Decision } from '../metrics/threshold';
import { doubleConstant, Graph, stringConstant, type Tensor } from './graph';
import { recipeToOnnx } from './recipe';
import { calibrationToOnnx } from './scores';

export const ONNX_OUTPUTS = ['probability', 'prediction'] as const;

/** @param classifiers One for a target of two classes, or else one for each class against the rest. */
export function classifierToOnnx(
  specs: readonly ColumnSpec[],
  classifiers: readonly (Decision & { model: Model })[],
  labels: readonly string[],
  recipe?: Recipe,
): Graph {
  const names = new Set(specs.map(({ name }) => name));
  const clash = ONNX_OUTPUTS.find((name) => names.has(name));
  if (clash) throw new InputError('onnx-name-taken', { column: clash });
  const graph = new Graph(names);
  const inputs = new Map(
    specs.map((spec) => [spec.name, spec.kind === 'categorical' ? levelsOf(spec, graph) : spec.name]),
  );
  const columns = recipe ? recipeToOnnx(recipe, graph, inputs) : [...inputs.values()];
  const byClass = classifiers.map(({ model, calibration }) =>
    calibrationToOnnx(calibration, graph, modelToOnnx(model, graph, columns)),
  );
  const probability = graph.op('Concat', byClass, { axis: 1 }, ONNX_OUTPUTS[0]);
  const thresholds = doubleConstant(classifiers.map(({ threshold }) => threshold));
  const chosen =
    classifiers.length > 1
      ? graph.op('ArgMax', [graph.divide(probability, thresholds)], { axis: 1 })
      : graph.cast(graph.op('GreaterOrEqual', [probability, thresholds]), 'int64');
  graph.op('Gather', [stringConstant(labels), chosen], {}, ONNX_OUTPUTS[1]);
  return graph;
}

function levelsOf({ name, levels }: ColumnSpec, graph: Graph): Tensor {
  const positions = graph.op('LabelEncoder', [name], {
    keys_strings: [...levels, ''],
    values_int64s: [...levels.keys(), -1],
    default_int64: levels.length,
  });
  const cells = graph.cast(positions, 'double');
  return graph.where(graph.greater(0, cells), NaN, cells);
}
