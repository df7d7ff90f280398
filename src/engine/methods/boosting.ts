import { countClasses } from '../data/dataset';
import { realNumber, wholeNumber } from '../data/options';
import { Random } from '../data/random';
import { defineTask, type Runner } from '../data/task';
import { withCommas } from '../data/text';
import { once, type Training } from '../data/training';
import { binnedTraining, type Binned } from '../learners/trees/binned';
import { boostTrees, meanOfBoosted, type Boosting } from '../learners/trees/gradient-boosting';
import { boostedTree } from '../learners/trees/growth';
import type { TreeModel } from '../learners/trees/tree-model';
import { innerValidation } from './held-out';
import type { Fit, Method } from './method';

const NEGATIVES_PER_POSITIVE = 40;
const MOST_ROWS_PER_TREE = 30_000;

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
    members: wholeNumber(
      1000,
      1,
      10_000,
      'The most trees in each of its three fits. Early stopping usually keeps far fewer.',
    ),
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
  // `auto` asks for the same fit.
  fit: (training, options, run) =>
    once(training, `boosting ${JSON.stringify(options)}`, () => fitBoosting(training, options, run)),
};

const boostTask = defineTask(
  'boost trees',
  ([{ data, rows, seed }, watched, table, settings]: [Training, Int32Array, Binned, Boosting]) =>
    boostTrees(table, data.labels, { rows, watched }, settings, new Random(seed, 'boosting')),
);

/**
 * Each inner fold is left out of one fit, which it stops and gives held-out scores to. The mean of those fits ranks
 * new rows as well as a further fit on all the rows does.
 */
async function fitBoosting(training: Training, options: BoostingOptions, run: Runner): Promise<Fit> {
  const table = await binnedTraining(training, run);
  const { positives, negatives } = countClasses(training.data.labels, training.rows);
  const negativesTaken = Math.min(negatives, Math.max(options.maxRows, NEGATIVES_PER_POSITIVE * positives));
  const settings: Boosting = {
    growth: boostedTree(table.bins.length, options.depth),
    learningRate: options.learningRate,
    rounds: options.members,
    rowsPerTree: Math.min(training.rows.length, MOST_ROWS_PER_TREE, 3 * training.units.positive + 150),
    negativeShare: negativesTaken / negatives,
  };
  const fits: Promise<TreeModel>[] = [];
  const fitOn = async (part: Training, watched: Int32Array): Promise<Fit> => {
    const model = run(boostTask, [part, watched, table, settings]);
    fits.push(model);
    return { model: await model };
  };
  const heldOut = await innerValidation(training, fitOn, run, { everyFold: true });
  // With one row of each class no fold can be left out.
  if (fits.length === 0) await fitOn(training, training.rows);
  const capped = `Boosting learned from ${withCommas(negativesTaken)} of the common rows, weighted to stand for all.`;
  return {
    model: meanOfBoosted(await Promise.all(fits)),
    heldOut: () => Promise.resolve(heldOut),
    notes: negativesTaken < negatives ? [capped] : [],
  };
}
