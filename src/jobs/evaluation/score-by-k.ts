import { InputError } from '../../engine/data/errors';
import { checkOptions } from '../../engine/data/options';
import type { Recipe } from '../../engine/methods/method';
import { methods, recipeFor } from '../../engine/methods/registry';
import type { FinishedResult } from '../../formats/report/result';
import type { Entry } from './contest';
import type { Experiment } from './experiment';
import type { RunOptions } from './options';
import { resultOf } from './results';

/** Each EKR method of a run, fixed at every k of its range. */
export function recipesByK({ methods: ids, set = {}, scoreByK }: RunOptions): Map<Recipe, number> {
  const recipes = new Map<Recipe, number>();
  if (!scoreByK) return recipes;
  for (const id of ids) {
    const method = methods.find((candidate) => id.split('+').includes(candidate.id));
    if (!method || !Object.hasOwn(method.options, 'maxK')) continue;
    const settings = set[method.id] ?? {};
    const { minK, maxK } = checkOptions(method.id, method.options, settings) as { minK: number; maxK: number };
    for (let k = minK; k <= maxK; k++) recipes.set(recipeFor(id, { ...set, [method.id]: { ...settings, k } }), k);
  }
  if (recipes.size === 0) throw new InputError('Scoring by k needs an EKR method. Add one, such as ekr.');
  return recipes;
}

export function withScoreByK(
  result: FinishedResult,
  entries: readonly Entry[],
  byK: Map<Recipe, number>,
  experiment: Experiment,
): FinishedResult {
  const scores = entries.flatMap((entry) => {
    const k = entry.recipe.id === result.id ? byK.get(entry.recipe) : undefined;
    if (k === undefined) return [];
    const atK = resultOf(entry, experiment);
    return atK.status === 'done' ? [{ k, metrics: atK.metrics }] : [];
  });
  return scores.length > 0 ? { ...result, scoreByK: scores } : result;
}
