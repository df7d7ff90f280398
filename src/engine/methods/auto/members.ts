import { withCommas } from '../../dataset/names';
import type { TrainSet } from '../../dataset/train-set';
import { defineTask, type Runner } from '../../executor';
import { encodingOf } from '../../features/encoder';
import { checkOptions } from '../../hyperparameters';
import { fitNetwork, mostNetworkRows, type NetworkModel } from '../../learners/network';
import { extraTreeParams } from '../../learners/trees/params';
import { innerValidation } from '../../validation/inner-validation';
import { fitBagging } from '../bagging';
import { boosting } from '../boosting';
import { extraTrees } from '../forests';
import type { Estimator, Fit } from '../method';
import { onRotatedColumns } from './rotated';

interface Member extends Pick<Estimator, 'name' | 'fit'> {
  /** Keeps a score of 0 or 1 a finite way from its neighbours on the scale of log-odds. */
  readonly softening: number;
  /** Its share of the say until held-out rows show better. */
  readonly trust: number;
}

/** Two votes in a hundred. */
const VOTES = 0.02;
const PROBABILITIES = 1e-5;
/** The negatives that a thinned tree draws: so many for each positive, and at least so many in all. */
const THINNED = { perPositive: 6, least: 200 };

/** Each is best on a different kind of table. */
export const members: readonly Member[] = [
  { name: extraTrees.name, softening: VOTES, trust: 0.4, fit: fitExtraTrees },
  {
    name: 'Rotated trees',
    softening: VOTES,
    trust: 0.2,
    fit: (trainSet, run) => onRotatedColumns(trainSet, (rotated) => fitThinnedTrees(rotated, run), run),
  },
  { name: boosting.name, softening: PROBABILITIES, trust: 0.2, fit: fitBoosting },
  {
    name: 'Rotated boosting',
    softening: PROBABILITIES,
    trust: 0.1,
    fit: (trainSet, run) => onRotatedColumns(trainSet, (rotated) => fitBoosting(rotated, run), run),
  },
  { name: 'Neural network', softening: PROBABILITIES, trust: 0.1, fit: fitNetworks },
];

function fitExtraTrees(trainSet: TrainSet, run: Runner): Promise<Fit> {
  return extraTrees.fit(trainSet, checkOptions(extraTrees.id, extraTrees.options, { members: 200 }), run);
}

function fitBoosting(trainSet: TrainSet, run: Runner): Promise<Fit> {
  return boosting.fit(trainSet, checkOptions(boosting.id, boosting.options, {}), run);
}

/** Seeing few negatives, these trees still rank the rows that the others all score 0. */
function fitThinnedTrees(trainSet: TrainSet, run: Runner): Promise<Fit> {
  const maxNegatives = Math.max(THINNED.least, THINNED.perPositive * trainSet.units.positive);
  const params = extraTreeParams(trainSet.data.columns.length);
  return fitBagging(trainSet, { id: 'thinned', members: 100, params, bootstrap: true, maxNegatives }, run);
}

const networkTask = defineTask('fit network', fitNetwork);

/** The networks made for held-out scores also vote, since one network alone depends much on its luck. */
async function fitNetworks(trainSet: TrainSet, run: Runner): Promise<Fit> {
  const encoding = await encodingOf(trainSet, run, 'standard');
  const networks: Promise<NetworkModel>[] = [];
  const fitOn = async ({ data, rows, seed }: TrainSet): Promise<Fit> => {
    const network = run(networkTask, { data, rows, encoding, seed });
    networks.push(network);
    return { model: await network };
  };
  const [heldOut] = await Promise.all([innerValidation(trainSet, fitOn, run), fitOn(trainSet)]);
  const voters = (await Promise.all(networks)).map((model) => ({
    model,
    weight: 1 / networks.length,
    softening: PROBABILITIES,
  }));
  const most = mostNetworkRows(encoding);
  const capped = `Each neural network learned from a sample of ${withCommas(most)} rows.`;
  return {
    model: { kind: 'blend', bias: 0, members: voters },
    heldOut: () => Promise.resolve(heldOut),
    notes: trainSet.rows.length > most ? [capped] : [],
  };
}
