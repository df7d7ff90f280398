import { InputError } from '../../diagnostics/errors';
import { checkOptions, type Settings } from '../hyperparameters';
import { samplerNamed } from '../sampling/registry';
import { auto } from './auto/auto';
import { smoteBagging, underBagging } from './bagged-c45';
import { boosting } from './boosting';
import { cbu } from './cbu';
import { ekrMethods } from './ekr/ekr';
import { balancedForest, extraTrees, randomForest } from './forests';
import { kdeEnsemble } from './kde-ensemble';
import type { Estimator, Method } from './method';
import { knn, logistic, naiveBayes, svm } from './plain-learners';
import { resampled } from './resampled';
import { rusBoost } from './rus-boost';
import { selfPaced } from './self-paced';
import { c45, tree } from './single-tree';

/** Every method. Quick picks, command-line help, validation and the docs' table all come from this list. */
export const methods: readonly Method[] = [
  auto,
  ...ekrMethods,
  kdeEnsemble,
  boosting,
  balancedForest,
  randomForest,
  extraTrees,
  underBagging,
  smoteBagging,
  rusBoost,
  selfPaced,
  cbu,
  tree,
  c45,
  svm,
  naiveBayes,
  knn,
  logistic,
];

export const defaultMethodIds = ['auto', 'ekr', 'kde-ensemble', 'boosting', 'balanced-forest', 'random-forest'];

/** Checks a method's options and binds them. @param set Unchecked options by method or sampler id. */
export function recipeFor(id: string, set: Readonly<Record<string, Settings>> = {}): Estimator {
  const [, samplerId, methodId] = /^([^+]*)\+([^+]*)$/.exec(id) ?? [];
  if (samplerId !== undefined) {
    const sampler = samplerNamed(samplerId);
    return resampled(sampler, checkOptions(samplerId, sampler.options, set[samplerId] ?? {}), recipeFor(methodId, set));
  }
  const method = methods.find((candidate) => candidate.id === id);
  if (!method) throw new InputError(`There is no method "${id}". Choose from: ${methods.map((m) => m.id).join(', ')}.`);
  const options = checkOptions(id, method.options, set[id] ?? {});
  return { ...method, fit: (trainSet, run) => method.fit(trainSet, options, run) };
}
