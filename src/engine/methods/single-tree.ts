// One decision tree: CART (Breiman, Friedman, Olshen and Stone, 1984) or C4.5 (Quinlan, 1993).
import type { Resample } from '../dataset/resample';
import type { TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { binnedTrainSet, type BinnedTable } from '../features/binner';
import { averageOfTrees, type TreeEnsemble, type TreeModel } from '../learners/trees/ensemble';
import { Grower, growOnResample } from '../learners/trees/grower';
import { classHistograms } from '../learners/trees/histogram-builders';
import { c45Params, cartParams, type TreeParams } from '../learners/trees/params';
import { Random } from '../math/random';
import type { Method } from './method';

export function growTree(
  table: BinnedTable,
  labels: Uint8Array,
  resample: Resample,
  params: TreeParams,
  seed: number,
): TreeEnsemble {
  const grower = new Grower(params, classHistograms, table.bins);
  growOnResample(grower, table, labels, resample, new Random(seed, 'tree'));
  return grower.trees.build();
}

/** Fits one tree on a resample of the training rows. */
export async function fitSingleTree(
  trainSet: TrainSet,
  resample: Resample,
  params: TreeParams,
  executor: Executor,
): Promise<TreeModel> {
  const table = await binnedTrainSet(trainSet, executor);
  const trees = await executor.run(growTree, table, trainSet.data.labels, resample, params, trainSet.seed);
  return averageOfTrees(table.bins, [trees]);
}

function plainTree(id: string, name: string, description: string, params: TreeParams): Method<object> {
  const fit: Method['fit'] = async (trainSet, _options, executor) => ({
    model: await fitSingleTree(trainSet, { rows: trainSet.rows }, params, executor),
  });
  return { id, name, description, options: {}, cost: 0.2, fit };
}

export const tree = plainTree('tree', 'Decision tree', 'One unpruned Gini tree, with no balancing.', cartParams);
export const c45 = plainTree('c45', 'C4.5', 'One pruned gain-ratio tree, with no balancing.', c45Params);
