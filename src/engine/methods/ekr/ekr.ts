// EKR, the ensemble based on k-means and resampling: one learner for each cluster of the majority class, and a vote.
import { firstOfEachCode, InputError } from '../../../diagnostics/diagnostic';
import type { SweepOptions } from '../../clustering/choose-k';
import { countClasses, rowsOfClass } from '../../dataset/dataset';
import type { TrainSet } from '../../dataset/train-set';
import type { Executor } from '../../executor';
import { configure, oneOf, wholeNumber, type Option, type OptionTable } from '../../hyperparameters';
import { predictInParallel, type Model } from '../../learners/model';
import { MAX_SVM_ROWS } from '../../learners/svm';
import { voteRules, type VoteRule } from '../../learners/vote';
import { gather, indices } from '../../math/arrays';
import { deriveSeed } from '../../math/random';
import type { Fit } from '../../validation/estimator';
import { innerValidation, thinnedScores } from '../../validation/inner-validation';
import { balancedExtraTrees } from '../forests';
import type { Method } from '../method';
import { knnOptions, naiveBayesOptions, svmOptions } from '../plain-learners';
import { rowsSeen } from '../seen-rows';
import { c45 } from '../single-tree';
import { ekrDetails, ekrNotes } from './details';
import { assignMajority, clusterMajority, sampleMajority, type MajorityClusters } from './majority';
import { fitMember, fitPaperLearner, takesWholeClusters, type BaseLearner } from './members';
import { clusterSubset, mergedSubsets, type ClusterRows } from './subsets';

const MAX_K = 50;

interface EkrOptions extends SweepOptions {
  readonly k: number;
  readonly vote: VoteRule;
}

interface Ensemble {
  readonly model: Model;
  /** The real rows that each member learned from. */
  readonly subsets: readonly Int32Array[];
}

const ekrOptions: OptionTable<EkrOptions> = {
  k: wholeNumber(0, 0, MAX_K, 'The number of clusters; 0 chooses it by the mean silhouette.'),
  minK: wholeNumber(3, 2, MAX_K, 'The fewest clusters tried.'),
  maxK: wholeNumber(10, 2, MAX_K, 'The most clusters tried.'),
  kVotes: wholeNumber(1, 1, 100, 'How many sweeps from different starts vote on k.'),
  vote: oneOf(voteRules, 'How the members are combined. Only the soft vote has its threshold tuned.'),
};

/** @param learners The methods that `ekr` can take in place of its C4.5 tree. */
export const ekrMethods = (learners: readonly Method[]): Method[] => [
  ekrWith(
    { id: 'ekr', name: 'EKR', balances: true, cost: 0.1 },
    'C4.5 tree',
    { learner: learnerOption(learners) },
    ({ learner }) => (learner === c45.id ? { kind: 'c45' } : configure(learners.find(({ id }) => id === learner)!)),
  ),
  {
    ...ekrWith(
      { id: 'ekr-forest', name: 'EKR with extra trees', balances: true, cost: 1.5 },
      'forest',
      balancedExtraTrees.options,
      ({ members }) => configure(balancedExtraTrees, { members }),
    ),
    description: 'Clusters the common class, and lets one forest per cluster vote. Each tree draws afresh from it.',
  },
  ekrWith({ id: 'ekr-svm', name: 'EKR with SVM', balances: true, cost: 0.5 }, 'SVM', svmOptions, (own) => ({
    kind: 'svm',
    ...own,
  })),
  ekrWith(
    { id: 'ekr-nb', name: 'EKR with naive Bayes', balances: true, cost: 0.1 },
    'naive Bayes model',
    naiveBayesOptions,
    (own) => ({
      kind: 'naive-bayes',
      ...own,
    }),
  ),
  ekrWith(
    { id: 'ekr-knn', name: 'EKR with k-NN', balances: true, cost: 0.7 },
    'k-NN model',
    { ...knnOptions, maxRows: { ...knnOptions.maxRows, default: MAX_SVM_ROWS } },
    (own) => ({ kind: 'knn', ...own }),
  ),
];

function learnerOption(learners: readonly Method[]): Option<string> {
  const ids = learners.map(({ id }) => id);
  return { ...oneOf(ids, 'The method that learns each cluster, at its default options.'), default: c45.id };
}

function ekrWith<Own>(
  identity: Pick<Method, 'id' | 'name' | 'balances' | 'cost'>,
  learnerName: string,
  ownOptions: OptionTable<Own>,
  learnerOf: (options: Own) => BaseLearner,
): Method<EkrOptions & Own> {
  return {
    ...identity,
    description: `Clusters the common class, and lets one ${learnerName} per balanced cluster vote.`,
    options: { ...ekrOptions, ...ownOptions } as OptionTable<EkrOptions & Own>,
    fit: (trainSet, options, executor) => fitEkr(trainSet, options, learnerOf(options), executor),
    tasks: [sampleMajority, assignMajority, fitPaperLearner, clusterSubset, mergedSubsets],
    atEachK: (options) =>
      [...indices(options.maxK + 1).subarray(options.minK)].map((k) => ({ k, options: { ...options, k } })),
  };
}

async function fitEkr(trainSet: TrainSet, options: EkrOptions, learner: BaseLearner, executor: Executor): Promise<Fit> {
  const { k, kVotes, vote } = options;
  const range = k > 0 ? { minK: k, maxK: k } : { minK: options.minK, maxK: options.maxK };
  if (range.minK > range.maxK) {
    throw new InputError('k-range-empty', { min: range.minK, max: range.maxK });
  }
  const majority = await clusterMajority(trainSet, { ...range, kVotes }, executor);
  const whole = takesWholeClusters(learner);
  const fitMembers = async (part: TrainSet): Promise<Ensemble & Pick<Fit, 'balance' | 'notes'>> => {
    const tasks = clustersIn(part, majority, whole, executor).map((cluster) =>
      fitMember(part, cluster, learner, executor),
    );
    const members = (await Promise.all(tasks)).filter((member) => member !== null);
    const model = {
      kind: 'vote',
      rule: vote,
      members: members.map(({ model, clusterSize }) => ({ model, clusterSize })),
    } as const;
    return {
      model,
      subsets: members.map(({ rows }) => rows),
      balance: members[0].balance,
      notes: firstOfEachCode(members.flatMap(({ notes }) => notes)),
    };
  };

  const final = await fitMembers(trainSet);
  const counts = countClasses(trainSet.data.labels, trainSet.rows);
  return {
    model: final.model,
    balance: final.balance,
    // Inner folds repeat the resampling and the learners. They can reuse the clusters, which were found among
    // negatives.
    heldOut: () => ekrHeldOut(trainSet, final, fitMembers, executor),
    threshold: vote === 'soft' ? undefined : 0.5,
    example: () => executor.run(mergedSubsets, clustersIn(trainSet, majority, whole, executor)),
    notes: [...ekrNotes(majority, counts, range.minK, executor.budget, whole), ...(final.notes ?? [])],
    details: ekrDetails(majority, counts, whole),
  };
}

function clustersIn(
  { data, rows, seed }: TrainSet,
  { encoding, clusters }: MajorityClusters,
  whole: boolean,
  { budget }: Executor,
): ClusterRows[] {
  // All members get the same seed, so that under a cap on rows they still share the same minority rows.
  return clusters.map((cluster) => ({ data, rows, seed: deriveSeed(seed, 'ekr'), encoding, cluster, budget, whole }));
}

/**
 * Most negatives are in no member's subset, so the final model can score them itself. The rows that it learned from,
 * and the rest of their groups, are scored by the inner fold that held them out.
 */
function ekrHeldOut(
  trainSet: TrainSet,
  final: Ensemble,
  fit: (inner: TrainSet) => Promise<Ensemble>,
  executor: Executor,
): Promise<Float64Array> {
  const { labels, columns } = trainSet.data;
  // With times, the final model has seen every row's future.
  const seen = rowsSeen(trainSet, trainSet.data.times ? [trainSet.rows] : final.subsets);
  const scoreHeldOut = async (inner: Model, rows: Int32Array): Promise<Float64Array> => {
    const scores = new Float64Array(rows.length);
    const scorePart = async (model: Model, wasSeen: 0 | 1): Promise<void> => {
      const positions = rowsOfClass(gather(seen, rows), indices(rows.length), wasSeen);
      (await predictInParallel(model, columns, gather(rows, positions), executor)).forEach(
        (score, i) => (scores[positions[i]] = score),
      );
    };
    await Promise.all([scorePart(final.model, 0), scorePart(inner, 1)]);
    return scores;
  };
  return innerValidation(trainSet, fit, executor, (inner, rows) =>
    thinnedScores(labels, rows, executor.budget, (some) => scoreHeldOut(inner, some)),
  );
}
