import { InputError, messageOf } from '../../engine/data/errors';
import { checkOptions } from '../../engine/data/options';
import { permutationImportance } from '../../engine/evaluation/importance';
import type { Recipe } from '../../engine/methods/method';
import { methods, recipeFor } from '../../engine/methods/registry';
import { formatCount } from '../../formats/report/figures';
import type { Report } from '../../formats/report/report';
import type { FinishedResult } from '../../formats/report/result';
import type { Prepared } from '../load';
import { runContest, type Entry, type Listeners } from './contest';
import { setUpExperiment, type Experiment } from './experiment';
import type { RunOptions } from './options';
import { resultOf } from './results';

/** Each EKR method of a run, fixed at every k of its range. */
export function recipesByK({ methods: ids, set = {}, scoreByK }: RunOptions): Map<Recipe, number> {
  const recipes = new Map<Recipe, number>();
  for (const id of scoreByK ? ids : []) {
    const method = methods.find((candidate) => id.split('+').includes(candidate.id));
    if (!method || !Object.hasOwn(method.options, 'maxK')) continue;
    const settings = set[method.id] ?? {};
    const { minK, maxK } = checkOptions(method.id, method.options, settings) as { minK: number; maxK: number };
    for (let k = minK; k <= maxK; k++) recipes.set(recipeFor(id, { ...set, [method.id]: { ...settings, k } }), k);
  }
  if (scoreByK && recipes.size === 0) throw new InputError('Scoring by k needs an EKR method. Add one, such as ekr.');
  return recipes;
}

export function scoreByK(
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

export async function withImportance(
  result: FinishedResult,
  { trials }: Entry,
  experiment: Experiment,
): Promise<FinishedResult> {
  const splits = trials
    .map(({ classes }) => classes.flatMap(({ tested }) => tested ?? []))
    .filter((models) => models.length > 0);
  if (splits.length === 0) return result;
  const { columns, sampledRows } = await permutationImportance(splits, experiment.options.seed, experiment.runners(0));
  const notes = sampledRows
    ? [`Column importance is measured on samples of ${formatCount(sampledRows)} test rows.`]
    : [];
  return { ...result, importance: columns, notes: [...result.notes, ...notes] };
}

/** The figures that excluding the give-away columns would give, where any column is left. */
export async function scoreWithoutGiveAways(
  recipe: Recipe,
  prepared: Prepared,
  { options, runners, threads, signal, plan }: Experiment,
  onProgress: Listeners['onProgress'],
): Promise<Partial<Report>> {
  const suspects = new Set(prepared.summary.giveAways.map(({ name }) => name));
  const columns = prepared.columns.filter(({ name }) => !suspects.has(name));
  if (suspects.size === 0 || columns.length === 0) return {};
  const honest = await setUpExperiment({ ...prepared, columns }, { ...options, importance: false }, runners, {
    threads,
    signal,
  });
  const [entry] = await runContest(honest, [recipe], {
    onProgress: (fraction, message) => onProgress(fraction, `${message} without the give-away columns`),
  });
  const result = resultOf(entry, honest);
  if (result.status === 'done') return { withoutGiveAways: { id: result.id, metrics: result.metrics } };
  return {
    warnings: [...plan.warnings, `The run without the give-away columns failed: ${messageOf(entry.failure?.cause)}`],
  };
}
