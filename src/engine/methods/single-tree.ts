import { Random } from '../data/random';
import type { Resample } from '../data/resample';
import { defineTask, type Runner } from '../data/task';
import type { Training } from '../data/training';
import { binnedTraining, type Binned } from '../learners/trees/binned';
import { growOnResample } from '../learners/trees/grow-on-resample';
import { Grower } from '../learners/trees/grower';
import { c45 as c45Growth, cart, type Growth } from '../learners/trees/growth';
import { classTally } from '../learners/trees/class-tally';
import { averageOfTrees, type TreeModel } from '../learners/trees/tree-model';
import type { Method } from './method';

interface TreeWork {
  readonly table: Binned;
  readonly labels: Uint8Array;
  readonly resample: Resample;
  readonly growth: Growth;
  readonly seed: number;
}

const growTree = defineTask('grow tree', ({ table, labels, resample, growth, seed }: TreeWork) => {
  const grower = new Grower(growth, classTally, table.bins);
  growOnResample(grower, table, labels, resample, new Random(seed, 'tree'));
  return grower.grove.build();
});

/** One tree, such as `cart` or `c45`, on a resample of the training's rows. */
export async function fitSingleTree(
  training: Training,
  resample: Resample,
  growth: Growth,
  run: Runner,
): Promise<TreeModel> {
  const table = await binnedTraining(training, run);
  const grove = await run(growTree, { table, labels: training.data.labels, resample, growth, seed: training.seed });
  return averageOfTrees(table.bins, [grove]);
}

function plainTree(id: string, name: string, description: string, growth: Growth): Method<object> {
  const fit: Method['fit'] = async (training, _options, run) => ({
    model: await fitSingleTree(training, { rows: training.rows }, growth, run),
  });
  return { id, name, description, options: {}, cost: 0.2, fit };
}

export const tree = plainTree('tree', 'Decision tree', 'One unpruned Gini tree, with no balancing.', cart);
export const c45 = plainTree('c45', 'C4.5', 'One pruned gain-ratio tree, with no balancing.', c45Growth);
