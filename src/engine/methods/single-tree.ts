import type { Resample } from '../dataset/resample';
import type { TrainSet } from '../dataset/train-set';
import { defineTask, type Runner } from '../executor';
import { binnedTrainSet, type BinnedTable } from '../features/binner';
import { averageOfTrees, type TreeModel } from '../learners/trees/ensemble';
import { Grower, growOnResample } from '../learners/trees/grower';
import { classHistograms } from '../learners/trees/histogram-builders';
import { c45Params, cartParams, type TreeParams } from '../learners/trees/params';
import { Random } from '../math/random';
import type { Method } from './method';

interface TreeWork {
  readonly table: BinnedTable;
  readonly labels: Uint8Array;
  readonly resample: Resample;
  readonly params: TreeParams;
  readonly seed: number;
}

const growTree = defineTask('grow tree', ({ table, labels, resample, params, seed }: TreeWork) => {
  const grower = new Grower(params, classHistograms, table.bins);
  growOnResample(grower, table, labels, resample, new Random(seed, 'tree'));
  return grower.grove.build();
});

/** One tree, such as `cart` or `c45`, on a resample of the training's rows. */
export async function fitSingleTree(
  trainSet: TrainSet,
  resample: Resample,
  params: TreeParams,
  run: Runner,
): Promise<TreeModel> {
  const table = await binnedTrainSet(trainSet, run);
  const grove = await run(growTree, { table, labels: trainSet.data.labels, resample, params, seed: trainSet.seed });
  return averageOfTrees(table.bins, [grove]);
}

function plainTree(id: string, name: string, description: string, params: TreeParams): Method<object> {
  const fit: Method['fit'] = async (trainSet, _options, run) => ({
    model: await fitSingleTree(trainSet, { rows: trainSet.rows }, params, run),
  });
  return { id, name, description, options: {}, cost: 0.2, fit };
}

export const tree = plainTree('tree', 'Decision tree', 'One unpruned Gini tree, with no balancing.', cartParams);
export const c45 = plainTree('c45', 'C4.5', 'One pruned gain-ratio tree, with no balancing.', c45Params);
