import { sum } from '../../engine/math/statistics';
import { recipeFor } from '../../engine/methods/registry';
import type { RunOptions } from './options';
import { DEFAULT_FOLDS } from './schemes';

/** In cells times splits times the methods' cost, shared by the threads: about a third of a second on two cores. */
const LIGHT_WORK = 200_000;
/** Further threads do not make so short a run any shorter. */
const USEFUL_THREADS = 4;

/**
 * Whether a run ends sooner on the calling thread. Each worker has to load and optimise the engine for itself,
 * which takes longer than all the work of a light run.
 * @param cells Those of the features, once for each class that is scored.
 */
export function isLight(cells: number, options: RunOptions, threads: number): boolean {
  const { methods, folds = DEFAULT_FOLDS, repeats = 1, set = {}, importance, scoreByK } = options;
  // The methods' costs hold only for their defaults.
  if (importance || scoreByK || Object.keys(set).length > 0) return false;
  const work = cells * folds * repeats * sum(methods.map((id) => recipeFor(id, set).cost));
  return work * Math.min(threads, USEFUL_THREADS) <= LIGHT_WORK;
}
