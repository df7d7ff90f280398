import { clusterMajority, type MajorityClusters } from '../clustering/majority';
import type { SweepOptions } from '../clustering/sweep';
import { countClasses, indices } from '../data/dataset';
import { InputError } from '../data/errors';
import { oneOf, wholeNumber, type OptionTable } from '../data/options';
import { deriveSeed } from '../data/random';
import { balanceOf, materialise } from '../data/resample';
import { defineTask, runHere, type Runner } from '../data/task';
import { trainingOf, type Training } from '../data/training';
import { soften } from '../learners/soft-tree';
import { MAX_SVM_ROWS } from '../learners/svm';
import { c45 } from '../learners/trees/growth';
import { voteRules, type VoteRule } from '../learners/vote';
import { ekrHeldOut, type Ensemble } from './ekr-held-out';
import { ekrDetails, ekrNotes } from './ekr-report';
import { balancedSubset, mergedSubsets, type ClusterInTraining } from './ekr-subset';
import type { Fit, Method } from './method';
import { capNotes, knnOptions, learn, naiveBayesOptions, svmOptions, type Learner } from './plain-learners';
import { fitSingleTree } from './single-tree';

const MAX_K = 50;

interface EkrOptions extends SweepOptions {
  readonly k: number;
  readonly vote: VoteRule;
}

const ekrOptions: OptionTable<EkrOptions> = {
  k: wholeNumber(0, 0, MAX_K, 'The number of clusters; 0 chooses it by the mean silhouette.'),
  minK: wholeNumber(3, 2, MAX_K, 'The fewest clusters tried.'),
  maxK: wholeNumber(10, 2, MAX_K, 'The most clusters tried.'),
  kVotes: wholeNumber(1, 1, 100, 'How many sweeps from different starts vote on k.'),
  vote: oneOf(voteRules, 'How the members are combined. Only the soft vote has its threshold tuned.'),
};

type BaseLearner = Learner | { readonly kind: 'c45' };

const memberTask = defineTask('fit an EKR member', async (input: ClusterInTraining & { learner: BaseLearner }) => {
  const { encoding, seed, learner } = input;
  const subset = balancedSubset(input);
  if (!subset) return null;
  const data = materialise(input.data, subset);
  const rows = indices(data.labels.length);
  const model =
    learner.kind === 'c45'
      ? soften(await fitSingleTree(trainingOf(data, rows, seed), { rows }, c45, runHere), data.columns)
      : learn({ data, rows, encoding, seed }, learner);
  return { model, clusterSize: subset.clusterSize, rows: subset.rows, balance: balanceOf(input.data.labels, subset) };
});

const exampleTask = defineTask('merge EKR subsets', mergedSubsets);

function clustersIn({ data, rows, seed }: Training, { encoding, clusters }: MajorityClusters): ClusterInTraining[] {
  // With one seed, members under a cap on rows keep the same minority rows, as they do without one.
  return clusters.map((cluster) => ({ data, rows, seed: deriveSeed(seed, 'ekr'), encoding, cluster }));
}

async function fitEkr(training: Training, options: EkrOptions, learner: BaseLearner, run: Runner): Promise<Fit> {
  const { k, kVotes, vote } = options;
  const range = k > 0 ? { minK: k, maxK: k } : { minK: options.minK, maxK: options.maxK };
  if (range.minK > range.maxK) {
    throw new InputError(`EKR's minK (${range.minK}) is above its maxK (${range.maxK}). Lower minK or raise maxK.`);
  }
  const majority = await clusterMajority(training, { ...range, kVotes }, run);
  const fitMembers = async (part: Training): Promise<Ensemble & Pick<Fit, 'balance'>> => {
    const tasks = clustersIn(part, majority).map((cluster) => run(memberTask, { ...cluster, learner }));
    const members = (await Promise.all(tasks)).filter((member) => member !== null);
    const model = {
      kind: 'vote',
      rule: vote,
      members: members.map(({ model, clusterSize }) => ({ model, clusterSize })),
    } as const;
    return { model, subsets: members.map(({ rows }) => rows), balance: members[0].balance };
  };

  const final = await fitMembers(training);
  const counts = countClasses(training.data.labels, training.rows);
  const subsetCounts = { positives: counts.positives, negatives: counts.positives };
  return {
    model: final.model,
    balance: final.balance,
    // Inner folds keep the clusters, which no positive row shaped, and redo the resampling and the learners.
    heldOut: () => ekrHeldOut(training, final, fitMembers, run),
    threshold: vote === 'soft' ? undefined : 0.5,
    example: () => run(exampleTask, clustersIn(training, majority)),
    notes: [
      ...ekrNotes(majority, counts, range.minK),
      ...(learner.kind === 'c45' ? [] : capNotes(learner, subsetCounts)),
    ],
    details: ekrDetails(majority, counts),
  };
}

function ekrWith<Own>(
  identity: Pick<Method, 'id' | 'name' | 'unbalanced' | 'cost'>,
  learnerName: string,
  ownOptions: OptionTable<Own>,
  learnerOf: (options: Own) => BaseLearner,
): Method<EkrOptions & Own> {
  return {
    ...identity,
    description: `Clusters the common class, and lets one ${learnerName} per balanced cluster vote.`,
    options: { ...ekrOptions, ...ownOptions } as OptionTable<EkrOptions & Own>,
    fit: (training, options, run) => fitEkr(training, options, learnerOf(options), run),
  };
}

export const ekrMethods: readonly Method[] = [
  ekrWith({ id: 'ekr', name: 'EKR', unbalanced: 'c45', cost: 0.1 }, 'C4.5 tree', {}, () => ({ kind: 'c45' })),
  ekrWith({ id: 'ekr-svm', name: 'EKR with SVM', unbalanced: 'svm', cost: 0.5 }, 'SVM', svmOptions, (own) => ({
    kind: 'svm',
    ...own,
  })),
  ekrWith(
    { id: 'ekr-nb', name: 'EKR with naive Bayes', unbalanced: 'naive-bayes', cost: 0.1 },
    'naive Bayes model',
    naiveBayesOptions,
    (own) => ({
      kind: 'naive-bayes',
      ...own,
    }),
  ),
  ekrWith(
    { id: 'ekr-knn', name: 'EKR with k-NN', unbalanced: 'knn', cost: 0.7 },
    'k-NN model',
    { ...knnOptions, maxRows: { ...knnOptions.maxRows, default: MAX_SVM_ROWS } },
    (own) => ({ kind: 'knn', ...own }),
  ),
];
