import { InputError } from '../../diagnostics/errors';
import { checkOptions } from '../../engine/hyperparameters';
import type { Estimator } from '../../engine/methods/method';
import { methods, recipeFor } from '../../engine/methods/registry';
import type { FinishedResult } from '../../protocol/report/result';
import type { Entry } from './contest';
import type { Experiment } from './experiment';
import type { RunOptions } from './options';
import { resultOf } from './results';

/** Each EKR method of a run, fixed at every k of its range. */
export function recipesByK({ methods: ids, set = {}, scoreByK }: RunOptions): Map<Estimator, number> {
  const estimators = new Map<Estimator, number>();
  if (!scoreByK) return estimators;
  for (const id of ids) {
    const method = methods.find((candidate) => id.split('+').includes(candidate.id));
    if (!method || !Object.hasOwn(method.options, 'maxK')) continue;
    const settings = set[method.id] ?? {};
    const { minK, maxK } = checkOptions(method.id, method.options, settings) as { minK: number; maxK: number };
    for (let k = minK; k <= maxK; k++) estimators.set(recipeFor(id, { ...set, [method.id]: { ...settings, k } }), k);
  }
  if (estimators.size === 0) throw new InputError('Scoring by k needs an EKR method. Add one, such as ekr.');
  return estimators;
}

export function withScoreByK(
  result: FinishedResult,
  entries: readonly Entry[],
  byK: Map<Estimator, number>,
  experiment: Experiment,
): FinishedResult {
  const scores = entries.flatMap((entry) => {
    const k = entry.estimator.id === result.id ? byK.get(entry.estimator) : undefined;
    if (k === undefined) return [];
    const atK = resultOf(entry, experiment);
    return atK.status === 'done' ? [{ k, metrics: atK.metrics }] : [];
  });
  return scores.length > 0 ? { ...result, scoreByK: scores } : result;
}
