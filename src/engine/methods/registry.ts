import { InputError } from '../data/errors';
import { checkOptions, type Settings } from '../data/options';
import { samplerNamed } from '../sampling/registry';
import { auto } from './auto/auto';
import { boosting } from './boosting';
import { selfPaced } from './self-paced';
import { smoteBagging, underBagging } from './bagged-c45';
import { cbu } from './cbu';
import { ekrMethods } from './ekr';
import { balancedForest, extraTrees, randomForest } from './forests';
import { kdeEnsemble } from './kde-ensemble';
import { rusBoost } from './rus-boost';
import { c45, tree } from './single-tree';
import type { Method, Recipe } from './method';
import { knn, logistic, naiveBayes, svm } from './plain-learners';
import { resampled } from './resampled';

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
export function recipeFor(id: string, set: Readonly<Record<string, Settings>> = {}): Recipe {
  const [, samplerId, methodId] = /^([^+]*)\+([^+]*)$/.exec(id) ?? [];
  if (samplerId !== undefined) {
    const sampler = samplerNamed(samplerId);
    return resampled(sampler, checkOptions(samplerId, sampler.options, set[samplerId] ?? {}), recipeFor(methodId, set));
  }
  const method = methods.find((candidate) => candidate.id === id);
  if (!method) throw new InputError(`There is no method "${id}". Choose from: ${methods.map((m) => m.id).join(', ')}.`);
  const options = checkOptions(id, method.options, set[id] ?? {});
  return { ...method, fit: (training, run) => method.fit(training, options, run) };
}
