// The baselines that learn from encoded points: the SVM, k-NN, naive Bayes and logistic regression.
import { note, type Diagnostic } from '../../diagnostics/diagnostic';
import { countClasses, type ClassCounts } from '../dataset/dataset';
import { countsWithin } from '../dataset/resample';
import type { TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { encodingOf, type Scaling } from '../features/encoder';
import { realNumber, wholeNumber } from '../hyperparameters';
import { fitKnn, MAX_NEIGHBOURS, type KnnOptions } from '../learners/knn';
import type { FitInput } from '../learners/learner';
import { fitLogistic, MAX_LOGISTIC_ROWS, type LogisticOptions } from '../learners/logistic';
import { predictInParallel, type Model } from '../learners/model';
import { fitNaiveBayes, type NaiveBayesOptions } from '../learners/naive-bayes';
import { fitSvm, MAX_SVM_ROWS, type SvmOptions } from '../learners/svm';
import type { Fit } from '../validation/estimator';
import { innerValidation, thinnedScores } from '../validation/inner-validation';
import type { Method } from './method';

/** A learner with its options, as plain data that can be sent to a worker. */
export type Learner =
  | ({ readonly kind: 'svm' } & SvmOptions)
  | ({ readonly kind: 'knn' } & KnnOptions)
  | ({ readonly kind: 'naive-bayes' } & NaiveBayesOptions)
  | ({ readonly kind: 'logistic' } & LogisticOptions);

export function learn(input: FitInput, learner: Learner): Model {
  switch (learner.kind) {
    case 'svm':
      return fitSvm(input, learner);
    case 'knn':
      return fitKnn(input, learner);
    case 'naive-bayes':
      return fitNaiveBayes(input, learner);
    case 'logistic':
      return fitLogistic(input, learner);
  }
}

/** Discloses the learner's cap on rows, if these class counts exceed it. */
export function capNotes(learner: Learner, counts: ClassCounts): Diagnostic[] {
  if (learner.kind === 'naive-bayes' || counts.positives + counts.negatives <= learner.maxRows) return [];
  const { positives } = countsWithin(counts, learner.maxRows);
  return [note('learner-capped', { learner: learner.kind, rows: learner.maxRows, rare: positives })];
}

/** Fits one learner on the training rows, with no balancing. */
async function fitLearner(trainSet: TrainSet, learner: Learner, scaling: Scaling, executor: Executor): Promise<Fit> {
  const { data, rows, seed } = trainSet;
  const encoding = await encodingOf(trainSet, executor, scaling);
  const model = await executor.run(learn, { data, rows, encoding, seed }, learner);
  return { model, notes: capNotes(learner, countClasses(data.labels, rows)) };
}

/** The SVM and k-NN are slow to predict, so their held-out scores come from a sample of the negatives. */
async function fitInstanceBased(
  trainSet: TrainSet,
  learner: Extract<Learner, { maxRows: number }>,
  executor: Executor,
): Promise<Fit> {
  const { labels, columns } = trainSet.data;
  // The cap shrinks with an inner fold, so that the fold's class ratio, and so its scores, match the final model's.
  const capFor = ({ rows }: TrainSet): number => Math.ceil((learner.maxRows * rows.length) / trainSet.rows.length);
  const fit = (part: TrainSet): Promise<Fit> =>
    fitLearner(part, { ...learner, maxRows: capFor(part) }, 'unit', executor);
  const score = (model: Model, rows: Int32Array): Promise<Float64Array> =>
    thinnedScores(labels, rows, executor.budget, (some) => predictInParallel(model, columns, some, executor));
  return { ...(await fit(trainSet)), heldOut: () => innerValidation(trainSet, fit, executor, score) };
}

const maxRows = (fallback: number, most: number) => wholeNumber(fallback, 10, most, 'The most rows to learn from.');

export const svmOptions = {
  C: realNumber(1, 1e-6, 1e6, 'The cost of a training error.'),
  gamma: realNumber(0.5, 0, 1e6, 'The kernel is exp(−gamma × squared distance); 0 means 1 / columns.'),
  maxRows: maxRows(MAX_SVM_ROWS, 100_000),
};

export const knnOptions = {
  neighbours: wholeNumber(15, 1, MAX_NEIGHBOURS, 'How many of the nearest rows vote.'),
  maxRows: maxRows(10_000, 1_000_000),
};

export const naiveBayesOptions = {
  smoothing: realNumber(0.1, 0, 100, "The share of a column's variance that is added to each class's."),
};

export const svm: Method<SvmOptions> = {
  id: 'svm',
  name: 'SVM',
  description: 'A support vector machine with a Gaussian kernel, with no balancing.',
  options: svmOptions,
  cost: 2,
  fit: (trainSet, options, executor) => fitInstanceBased(trainSet, { kind: 'svm', ...options }, executor),
};

export const knn: Method<KnnOptions> = {
  id: 'knn',
  name: 'k-NN',
  description: 'The vote of the 15 nearest training rows, with no balancing.',
  options: knnOptions,
  cost: 4,
  fit: (trainSet, options, executor) => fitInstanceBased(trainSet, { kind: 'knn', ...options }, executor),
};

export const naiveBayes: Method<NaiveBayesOptions> = {
  id: 'naive-bayes',
  name: 'Naive Bayes',
  description: 'Treats the columns as independent: a bell curve per class for numbers, and shares for categories.',
  options: naiveBayesOptions,
  cost: 0.05,
  fit: (trainSet, options, executor) => fitLearner(trainSet, { kind: 'naive-bayes', ...options }, 'unit', executor),
};

export const logistic: Method<LogisticOptions> = {
  id: 'logistic',
  name: 'Logistic regression',
  description: 'The classic linear baseline, on standardised columns with an L2 penalty.',
  options: {
    C: realNumber(1, 1e-6, 1e6, 'The inverse strength of the L2 penalty.'),
    maxRows: maxRows(MAX_LOGISTIC_ROWS, 10_000_000),
  },
  cost: 0.1,
  fit: (trainSet, options, executor) => fitLearner(trainSet, { kind: 'logistic', ...options }, 'standard', executor),
};
