// Changes to a run's options, and words for them.
import { defaultObjective, describeObjective } from '../engine/metrics/objective';
import type { EvaluateOptions } from './run-options';

/** An empty list is the default, which is left unset. */
export const nonEmpty = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);

export const withNames = (list: readonly string[] = [], names: readonly string[]): string[] => [
  ...new Set([...list, ...names]),
];

export const withoutNames = (list: readonly string[] = [], names: readonly string[]): string[] | undefined =>
  nonEmpty(list.filter((name) => !names.includes(name)));

export function leavingOut({ include, exclude }: EvaluateOptions, names: readonly string[]): EvaluateOptions {
  return { exclude: withNames(exclude, names), include: withoutNames(include, names) };
}

/** What the threshold is chosen for, such as "the best F1". */
export const describeGoal = ({ optimize = defaultObjective }: EvaluateOptions): string => describeObjective(optimize);

export const describeMethodOptions = ({ set = {} }: EvaluateOptions): string =>
  Object.entries(set)
    .flatMap(([id, settings]) => Object.entries(settings).map(([name, value]) => `${id}.${name} = ${value}`))
    .join(', ') || 'Defaults';
