// Gradient boosting and the additive model as methods, with early stopping on the inner folds.
import { note } from '../../diagnostics/diagnostic';
import { countClasses, rowsOfClass, type ClassCounts } from '../dataset/dataset';
import type { TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { binnedTrainSet, type BinnedTable } from '../features/binner';
import { realNumber, wholeNumber } from '../hyperparameters';
import { predictInParallel, type Model } from '../learners/model';
import type { TreeModel } from '../learners/trees/ensemble';
import { afterRounds, boostTrees, type Boosted, type Boosting } from '../learners/trees/gradient-boosting';
import { additiveTreeParams, boostedTreeParams, type TreeParams } from '../learners/trees/params';
import { gather, indices } from '../math/arrays';
import { Random } from '../math/random';
import { meanOf } from '../math/statistics';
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
/** An inner fold's held-out rows are cut into this many parts, each scored at the round that the others choose. */
const VALIDATION_PARTS = 5;

interface BoostingOptions {
  members: number;
  learningRate: number;
  maxRows: number;
}

const members = wholeNumber(1000, 1, 10_000, 'The most trees. Early stopping usually keeps far fewer.');
const learningRate = realNumber(0.15, 0.001, 1, 'The share of each tree’s correction that is applied.');
export const maxRows = wholeNumber(
  30_000,
  100,
  100_000_000,
  `The most common rows to learn from, or ${NEGATIVES_PER_POSITIVE} for each rare one if that is more.`,
);

/** How many of the negatives a booster learns from, under the option `maxRows`. */
export const negativesBoosted = ({ positives, negatives }: ClassCounts, most: number): number =>
  Math.min(negatives, Math.max(most, NEGATIVES_PER_POSITIVE * positives));

export const boosting: Method<BoostingOptions & { depth: number }> = {
  id: 'boosting',
  name: 'Gradient boosting',
  description: 'Small trees that each correct the last, stopped early on held-out rows, with no balancing.',
  options: { members, learningRate, depth: wholeNumber(4, 1, 16, 'The depth of each tree.'), maxRows },
  cost: 0.5,
  tasks: [boost],
  fit: (trainSet, options, executor) =>
    fitBoosting(trainSet, boostedTreeParams(trainSet.data.columns.length, options.depth), options, executor),
};

/** A generalised additive model, as in InterpretML's EBM. Each tree picks its column, so idle ones are seldom used. */
export const additive: Method<BoostingOptions> = {
  id: 'additive',
  name: 'Additive model',
  description: 'Boosted trees of one column each, so that the log-odds are a sum of one curve per column.',
  options: { members, learningRate, maxRows },
  cost: 0.4,
  fit: (trainSet, options, executor) =>
    fitBoosting(trainSet, additiveTreeParams(trainSet.data.columns.length), options, executor),
};

function boost(
  { data, rows, seed }: TrainSet,
  validation: readonly Int32Array[],
  table: BinnedTable,
  settings: Boosting,
): Boosted {
  return boostTrees(table, data.labels, { rows, validation }, settings, new Random(seed, 'boosting'));
}

/** Fits on the inner folds find the number of rounds and give the held-out scores. The final fit then uses all rows. */
async function fitBoosting(
  trainSet: TrainSet,
  params: TreeParams,
  options: BoostingOptions,
  executor: Executor,
): Promise<Fit> {
  const table = await binnedTrainSet(trainSet, executor);
  const { positives, negatives } = countClasses(trainSet.data.labels, trainSet.rows);
  const negativesTaken = negativesBoosted({ positives, negatives }, options.maxRows);
  const settings: Boosting = {
    params,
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
  const { heldOut, stops } = await validateRounds(trainSet, table, innerSettings, executor);
  const meanStop = meanOf(stops) ?? 0;
  const rounds = Math.min(
    options.members,
    Math.max(MIN_ROUNDS, Math.round(FINAL_ROUNDS_FACTOR * LEARNING_RATE_FACTOR * meanStop)),
  );
  const capped = note('boosting-capped', { rows: negativesTaken });
  return {
    model: (await executor.run(boost, trainSet, [], table, { ...settings, rounds })).model,
    heldOut: () => Promise.resolve(heldOut),
    notes: negativesTaken < negatives ? [capped] : [],
  };
}

/** Boosts on each inner fold. No row is scored at a round that it, or any row of its group, helped to choose. */
async function validateRounds(trainSet: TrainSet, table: BinnedTable, settings: Boosting, executor: Executor) {
  const { data, rows, groups } = trainSet;
  const partOf = new Uint8Array(data.labels.length);
  rows.forEach((row, position) => (partOf[row] = groups.of[position] % VALIDATION_PARTS));
  const stopsOf = new Map<Model, readonly number[]>();
  const fit = async (inner: TrainSet, validation: Int32Array): Promise<Fit> => {
    const parts = Array.from(indices(VALIDATION_PARTS), (part) => rowsOfClass(partOf, validation, part));
    const { model, stops } = await executor.run(boost, inner, parts, table, settings);
    stopsOf.set(model, stops);
    return { model };
  };
  const predict = async (model: Model, validation: Int32Array): Promise<Float64Array> => {
    const scores = new Float64Array(validation.length);
    const scorePart = async (stop: number, part: number): Promise<void> => {
      const positions = rowsOfClass(gather(partOf, validation), indices(validation.length), part);
      const stopped = afterRounds(model as TreeModel, stop);
      const own = await predictInParallel(stopped, data.columns, gather(validation, positions), executor);
      own.forEach((score, i) => (scores[positions[i]] = score));
    };
    await Promise.all(stopsOf.get(model)!.map(scorePart));
    return scores;
  };
  const heldOut = await innerValidation(trainSet, fit, executor, predict);
  return { heldOut, stops: [...stopsOf.values()].flat() };
}
