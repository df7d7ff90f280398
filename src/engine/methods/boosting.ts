// Gradient boosting as a method, with early stopping on the inner folds.
import { note } from '../../diagnostics/diagnostic';
import { countClasses } from '../dataset/dataset';
import type { TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { binnedTrainSet, type BinnedTable } from '../features/binner';
import { realNumber, wholeNumber } from '../hyperparameters';
import type { TreeModel } from '../learners/trees/ensemble';
import { boostTrees, type Boosting } from '../learners/trees/gradient-boosting';
import { boostedTreeParams } from '../learners/trees/params';
import { Random } from '../math/random';
import type { Fit } from '../validation/estimator';
import { innerValidation } from '../validation/inner-validation';
import type { Method } from './method';

/** The inner fits multiply the learning rate by this, so that they need that many times fewer rounds. */
const LEARNING_RATE_FACTOR = 2;
/** The final model has more rows than the inner fits, and so can use more rounds. */
const FINAL_ROUNDS_FACTOR = 1.25;
/** The final model gets at least this many rounds, since with few rare rows an inner fit may stop at once by chance. */
const MIN_ROUNDS = 30;
const NEGATIVES_PER_POSITIVE = 40;
const MAX_ROWS_PER_TREE = 30_000;

interface BoostingOptions {
  members: number;
  learningRate: number;
  depth: number;
  maxRows: number;
}

export const boosting: Method<BoostingOptions> = {
  id: 'boosting',
  name: 'Gradient boosting',
  description: 'Small trees that each correct the last, stopped early on held-out rows, with no balancing.',
  options: {
    members: wholeNumber(1000, 1, 10_000, 'The most trees. Early stopping usually keeps far fewer.'),
    learningRate: realNumber(0.15, 0.001, 1, 'The share of each tree’s correction that is applied.'),
    depth: wholeNumber(4, 1, 16, 'The depth of each tree.'),
    maxRows: wholeNumber(
      30_000,
      100,
      100_000_000,
      `The most common rows to learn from, or ${NEGATIVES_PER_POSITIVE} for each rare one if that is more.`,
    ),
  },
  cost: 0.5,
  tasks: [boost],
  fit: fitBoosting,
};

function boost(
  { data, rows, seed }: TrainSet,
  validation: Int32Array,
  table: BinnedTable,
  settings: Boosting,
): TreeModel {
  return boostTrees(table, data.labels, { rows, validation }, settings, new Random(seed, 'boosting'));
}

/** Fits on the inner folds find the number of rounds and give the held-out scores. The final fit then uses all rows. */
async function fitBoosting(trainSet: TrainSet, options: BoostingOptions, executor: Executor): Promise<Fit> {
  const table = await binnedTrainSet(trainSet, executor);
  const { positives, negatives } = countClasses(trainSet.data.labels, trainSet.rows);
  const negativesTaken = Math.min(negatives, Math.max(options.maxRows, NEGATIVES_PER_POSITIVE * positives));
  const settings: Boosting = {
    params: boostedTreeParams(table.bins.length, options.depth),
    learningRate: options.learningRate,
    rounds: options.members,
    rowsPerTree: Math.min(trainSet.rows.length, MAX_ROWS_PER_TREE, 3 * positives + 150),
    negativeShare: negativesTaken / negatives,
  };
  const innerSettings = {
    ...settings,
    learningRate: LEARNING_RATE_FACTOR * options.learningRate,
    rounds: Math.ceil(options.members / LEARNING_RATE_FACTOR),
  };
  const stops: number[] = [];
  const fitInner = async (inner: TrainSet, validation: Int32Array): Promise<Fit> => {
    const model = await executor.run(boost, inner, validation, table, innerSettings);
    stops.push(model.groves[0].roots.length);
    return { model };
  };
  const heldOut = await innerValidation(trainSet, fitInner, executor);
  const meanStop = stops.reduce((sum, stop) => sum + stop, 0) / Math.max(1, stops.length);
  const rounds = Math.min(
    options.members,
    Math.max(MIN_ROUNDS, Math.round(FINAL_ROUNDS_FACTOR * LEARNING_RATE_FACTOR * meanStop)),
  );
  const capped = note('boosting-capped', { rows: negativesTaken });
  return {
    model: await executor.run(boost, trainSet, new Int32Array(0), table, { ...settings, rounds }),
    heldOut: () => Promise.resolve(heldOut),
    notes: negativesTaken < negatives ? [capped] : [],
  };
}
