// The members of `auto`, each of which is the best on a different kind of table.
import { note } from '../../diagnostics/diagnostic';
import { countClasses } from '../dataset/dataset';
import { cached, type TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { binnedTrainSet, type BinnedTable } from '../features/binner';
import { encodingOf, widthOf } from '../features/encoder';
import { checkOptions, configure, type Configured } from '../hyperparameters';
import { fitNetwork, type NetworkModel } from '../learners/network';
import { extraTreeParams, randomTreeParams } from '../learners/trees/params';
import type { Fit } from '../validation/estimator';
import { innerValidation } from '../validation/inner-validation';
import { fitBagging } from './bagging';
import { additive, boosting } from './boosting';
import { extraTrees } from './forests';
import { kdeEnsemble } from './kde-ensemble';
import type { Method } from './method';
import { pipelineOf, type Pipeline, type Steps } from './pipeline';
import { capNotes, learn, logistic } from './plain-learners';
import { screenColumns } from './screening';

/** The epsilon that keeps log-odds finite. It is larger for a share of votes, which is coarse and often exactly 0. */
const EPSILON = { votes: 0.02, probabilities: 1e-5 };
/** An undersampled tree draws this many negatives for each positive, and at least this many in all. */
const UNDERSAMPLED = { perPositive: 6, rows: 200 };
/** More than a forest takes alone, since a large table's rarest patterns are what these trees add to the blend. */
const EXTRA_TREE_NEGATIVES = 100_000;
/** On a wider table the KDE ensemble would take longer than all the other members together. */
const KDE_COLUMNS = 100;
/** Past this many negatives, each random tree draws a sample of them. */
const RANDOM_TREE_CAP = { rows: 30_000, perPositive: 1 };

/** These trees see few negatives, so they can still rank the rows that the other trees all score as 0. */
const undersampledTrees = (members: number): Configured<Method> =>
  memberMethod(`thinned ${members}`, (trainSet, _options, executor) => {
    const params = extraTreeParams(trainSet);
    const bagging = { id: 'thinned', members, params, bootstrap: true, cap: UNDERSAMPLED };
    return fitBagging(trainSet, bagging, executor);
  });

/** Rows that share a leaf of blind splits are close in every column, so these trees act as nearest neighbours do. */
const randomTrees = (members: number): Configured<Method> =>
  memberMethod(`random-trees ${members}`, (trainSet, _options, executor) => {
    const params = randomTreeParams(trainSet);
    const bagging = { id: 'random-trees', members, params, bootstrap: false, cap: RANDOM_TREE_CAP };
    return fitBagging(trainSet, bagging, executor);
  });

/** Idle columns drown the other members. Each inner fold screens afresh, or its scores would flatter the choice. */
const screenedLogistic = memberMethod('screened-logistic', async (trainSet, _options, executor) => {
  const [table, all] = await Promise.all([
    binnedTrainSet(trainSet, executor),
    encodingOf(trainSet, executor, 'standard'),
  ]);
  const learner = { kind: 'logistic', ...checkOptions(logistic.id, logistic.options, {}) } as const;
  const fit = async (part: TrainSet): Promise<Fit> => {
    const kept = new Set(await screenedColumns(part, table, executor));
    const encoding = { ...all, features: all.features.map((feature, column) => (kept.has(column) ? feature : null)) };
    const { data, rows, seed } = part;
    return { model: await executor.run(learn, { data, rows, encoding, seed }, learner) };
  };
  return {
    ...(await fit(trainSet)),
    heldOut: () => innerValidation(trainSet, fit, executor),
    notes: capNotes(learner, countClasses(trainSet.data.labels, trainSet.rows)),
  };
});

function screenedColumns(trainSet: TrainSet, table: BinnedTable, executor: Executor): Promise<number[]> {
  return cached(trainSet, 'screened columns', () => executor.run(screenColumns, trainSet, table));
}

async function mostColumnsAreIdle(trainSet: TrainSet, executor: Executor): Promise<boolean> {
  const kept = await screenedColumns(trainSet, await binnedTrainSet(trainSet, executor), executor);
  return 2 * kept.length <= trainSet.data.columns.length;
}

/** One network depends heavily on its random start, so the final one is averaged with those of the inner folds. */
const networks = memberMethod('networks', async (trainSet, _options, executor) => {
  const encoding = await encodingOf(trainSet, executor, 'standard');
  const maxRows = Math.ceil(executor.budget.networkCells / Math.max(1, widthOf(encoding)));
  const fitOn = ({ data, rows, seed }: TrainSet) => executor.run(fitNetwork, { data, rows, encoding, seed }, maxRows);
  const inner: Promise<NetworkModel>[] = [];
  const fitInner = async (part: TrainSet): Promise<Fit> => ({ model: await inner[inner.push(fitOn(part)) - 1] });
  const [heldOut, final] = await Promise.all([innerValidation(trainSet, fitInner, executor), fitOn(trainSet)]);
  const voters = [...(await Promise.all(inner)), final];
  return {
    model: {
      kind: 'blend',
      bias: 0,
      members: voters.map((model) => ({ model, weight: 1 / voters.length, softening: EPSILON.probabilities })),
    },
    heldOut: () => Promise.resolve(heldOut),
    notes: trainSet.rows.length > maxRows ? [note('network-capped', { rows: maxRows })] : [],
  };
});

function memberMethod(id: string, fit: Method['fit']): Configured<Method> {
  return configure({ id, name: id, description: '', options: {}, cost: 1, fit });
}

export interface Member {
  readonly name: string;
  /** Its weight against the other members' until held-out rows show that it deserves another. At 0 it is dropped unless they do. */
  readonly priorWeight: number;
  readonly epsilon: number;
  /** Its versions, from a cheap trial to the full one. */
  readonly sizes: readonly Pipeline[];
  /** Left out for a member that runs on every table. */
  readonly suits?: (trainSet: TrainSet, executor: Executor) => Promise<boolean>;
}

const member = (name: string, priorWeight: number, epsilon: number, sizes: readonly Steps[]): Member => ({
  name,
  priorWeight,
  epsilon,
  sizes: sizes.map(pipelineOf),
});
const plain = (method: Steps['method']): Steps => ({ method });
const rotated = (method: Steps['method']): Steps => ({ transformers: ['rotation'], method });
const extraTreesOf = (members: number): Configured<Method> =>
  configure(extraTrees, { members, maxRows: EXTRA_TREE_NEGATIVES });

export const autoMembers: readonly Member[] = [
  member(extraTrees.name, 4, EPSILON.votes, [25, 100, 200].map(extraTreesOf).map(plain)),
  member('Rotated trees', 2, EPSILON.votes, [25, 100].map(undersampledTrees).map(rotated)),
  member('Random trees', 0, EPSILON.votes, [25, 100].map(randomTrees).map(plain)),
  member(boosting.name, 2, EPSILON.probabilities, [plain(configure(boosting))]),
  member(
    'Rotated boosting',
    1,
    EPSILON.probabilities,
    [configure(boosting, { learningRate: 0.4 }), configure(boosting)].map(rotated),
  ),
  member(additive.name, 0, EPSILON.probabilities, [plain(configure(additive, { learningRate: 0.3 }))]),
  member('Neural network', 1, EPSILON.probabilities, [plain(networks)]),
  {
    ...member('Screened logistic', 1, EPSILON.probabilities, [plain(screenedLogistic)]),
    suits: mostColumnsAreIdle,
  },
  // Its trees weigh every column at each split, and so find the few that matter.
  {
    ...member(kdeEnsemble.name, 0, EPSILON.votes, [plain(configure(kdeEnsemble))]),
    suits: async (trainSet, executor) =>
      trainSet.data.columns.length <= KDE_COLUMNS && mostColumnsAreIdle(trainSet, executor),
  },
];
