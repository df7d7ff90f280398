// What history asks of a run: a time column where it is used, and an offer where it would help.
import { InputError, note, type Diagnostic } from '../../diagnostics/diagnostic';
import { measureHistory } from '../../engine/checks/history-gain';
import type { Executor } from '../../engine/executor';
import { defaultOf, type EvaluateOptions } from '../../protocol/run-options';
import type { Loaded } from './load';

const MOST_ENTITIES = 3;

/** @param load Makes the dataset, with any options that it is given added to the user's. */
export async function loadWithHistory(
  load: (split?: EvaluateOptions) => Promise<Loaded>,
  { timeColumn, shuffle, foldColumn }: EvaluateOptions,
): Promise<Loaded> {
  if (timeColumn !== undefined) return load();
  const plain =
    shuffle || foldColumn !== undefined ? undefined : await load({ history: undefined, labelDelay: undefined });
  const column = plain?.clock?.name;
  if (column === undefined) throw new InputError('history-needs-time');
  const loaded = await load({ timeColumn: column });
  return { ...loaded, checks: [note('history-time-chosen', { column }), ...loaded.checks] };
}

/** History needs a split by time, so it is not offered where the user has asked for another. */
export async function offerHistory(
  loaded: Loaded,
  options: EvaluateOptions,
  executor: Executor,
): Promise<Diagnostic[]> {
  // The checks may have chosen to hold out the very entity whose history would help.
  const { data, clock, specs, splitCandidates } = loaded.switched?.role === 'group' ? loaded.switched.shuffled : loaded;
  const entities = splitCandidates.filter(({ role }) => role === 'group').slice(0, MOST_ENTITIES);
  const hasOtherSplit = options.shuffle || (options.foldColumn ?? options.groupColumn ?? options.test) !== undefined;
  if (!clock || entities.length === 0 || hasOtherSplit || options.derive === false) return [];
  const roles = [clock, ...entities].map(({ name }) => name);
  const amounts = new Set(specs.filter(({ spelling }) => spelling.type === 'number').map(({ name }) => name));
  const numbers = data.columns.filter(({ name }) => amounts.has(name) && !roles.includes(name));
  const seed = options.seed ?? defaultOf('seed');
  const offer = await executor.run(measureHistory, data, { time: clock, entities, numbers }, seed);
  return offer ? [offer] : [];
}
