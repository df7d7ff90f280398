import { encodingOf } from '../../data/encoding';
import { checkOptions } from '../../data/options';
import { defineTask, type Runner } from '../../data/task';
import { withCommas } from '../../data/text';
import type { Training } from '../../data/training';
import { fitNetwork, mostNetworkRows, type NetworkModel } from '../../learners/network';
import { extraTree } from '../../learners/trees/growth';
import { fitBagging } from '../bagging';
import { boosting } from '../boosting';
import { extraTrees } from '../forests';
import { innerValidation } from '../held-out';
import type { Fit, Recipe } from '../method';
import { onRotatedColumns } from './rotated';

interface Member extends Pick<Recipe, 'name' | 'fit'> {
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
    fit: (training, run) => onRotatedColumns(training, (rotated) => fitThinnedTrees(rotated, run), run),
  },
  { name: boosting.name, softening: PROBABILITIES, trust: 0.2, fit: fitBoosting },
  {
    name: 'Rotated boosting',
    softening: PROBABILITIES,
    trust: 0.1,
    fit: (training, run) => onRotatedColumns(training, (rotated) => fitBoosting(rotated, run), run),
  },
  { name: 'Neural network', softening: PROBABILITIES, trust: 0.1, fit: fitNetworks },
];

function fitExtraTrees(training: Training, run: Runner): Promise<Fit> {
  return extraTrees.fit(training, checkOptions(extraTrees.id, extraTrees.options, { members: 200 }), run);
}

function fitBoosting(training: Training, run: Runner): Promise<Fit> {
  return boosting.fit(training, checkOptions(boosting.id, boosting.options, {}), run);
}

/** Seeing few negatives, these trees still rank the rows that the others all score 0. */
function fitThinnedTrees(training: Training, run: Runner): Promise<Fit> {
  const maxNegatives = Math.max(THINNED.least, THINNED.perPositive * training.units.positive);
  const growth = extraTree(training.data.columns.length);
  return fitBagging(training, { id: 'thinned', members: 100, growth, bootstrap: true, maxNegatives }, run);
}

const networkTask = defineTask('fit network', fitNetwork);

/** The networks made for held-out scores also vote, since one network alone depends much on its luck. */
async function fitNetworks(training: Training, run: Runner): Promise<Fit> {
  const encoding = await encodingOf(training, run, 'standard');
  const networks: Promise<NetworkModel>[] = [];
  const fitOn = async ({ data, rows, seed }: Training): Promise<Fit> => {
    const network = run(networkTask, { data, rows, encoding, seed });
    networks.push(network);
    return { model: await network };
  };
  const [heldOut] = await Promise.all([innerValidation(training, fitOn, run), fitOn(training)]);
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
    notes: training.rows.length > most ? [capped] : [],
  };
}
