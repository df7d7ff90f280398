// The registry of methods.
import { InputError } from '../../diagnostics/diagnostic';
import { configure, type Settings } from '../hyperparameters';
import { samplerNamed } from '../sampling/registry';
import { auto } from './auto';
import { smoteBagging, underBagging } from './bagged-c45';
import { additive, boosting } from './boosting';
import { cbu } from './cbu';
import { ekrMethods } from './ekr/ekr';
import { balancedForest, extraTrees, randomForest } from './forests';
import { kdeEnsemble } from './kde-ensemble';
import type { Method } from './method';
import { parseId, pipelineOf, type Pipeline } from './pipeline';
import { knn, logistic, naiveBayes, svm } from './plain-learners';
import { rusBoost } from './rus-boost';
import { selfPaced } from './self-paced';
import { c45, tree } from './single-tree';

const others: readonly Method[] = [
  kdeEnsemble,
  boosting,
  additive,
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

/** Every method. Quick picks, command-line help, validation and the docs' table all come from this list. */
export const methods: readonly Method[] = [auto, ...ekrMethods([auto, ...others]), ...others];

function methodNamed(id: string): Method {
  const method = methods.find((candidate) => candidate.id === id);
  if (method) return method;
  throw new InputError('unknown-method', { name: id, names: methods.map((known) => known.id) });
}

/**
 * The pipeline that an id such as `smote+logistic` stands for, with its options checked.
 * @param set The user's options, by method or sampler id.
 */
export function pipelineFor(id: string, set: Readonly<Record<string, Settings>> = {}): Pipeline {
  const { sampler, method } = parseId(id);
  return pipelineOf({
    sampler: sampler === undefined ? undefined : configure(samplerNamed(sampler), set[sampler]),
    method: configure(methodNamed(method), set[method]),
  });
}
