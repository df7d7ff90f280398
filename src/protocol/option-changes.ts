// The changes that menus and the page make to a run's options.
import { conflictingPairs, optionsOf, runOptions, type EvaluateOptions, type RunOption } from './run-options';

/** Turns an empty list into undefined, so that the option is left unset. */
export const nonEmpty = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);

export const withNames = (list: readonly string[] = [], names: readonly string[]): string[] => [
  ...new Set([...list, ...names]),
];

export const withoutNames = (list: readonly string[] = [], names: readonly string[]): string[] | undefined =>
  nonEmpty(list.filter((name) => !names.includes(name)));

export function leavingOut({ include, exclude }: EvaluateOptions, names: readonly string[]): EvaluateOptions {
  return { exclude: withNames(exclude, names), include: withoutNames(include, names) };
}

/** A change that returns to its default each option that `matches`. */
export function unsetting(matches: (option: RunOption) => boolean): EvaluateOptions {
  return Object.fromEntries(
    optionsOf('evaluate')
      .filter((name) => matches(runOptions[name]))
      .map((name) => [name, undefined]),
  );
}

/** Extends a change so that it also unsets every option that conflicts with one that it sets. */
export function withoutConflicts(change: EvaluateOptions): EvaluateOptions {
  const contradicted = conflictingPairs.flatMap(([a, b]) =>
    change[a] !== undefined ? [b] : change[b] !== undefined ? [a] : [],
  );
  return { ...Object.fromEntries(contradicted.map((name) => [name, undefined])), ...change };
}
