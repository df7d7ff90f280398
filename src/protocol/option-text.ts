import * as v from 'valibot';
import { InputError } from '../diagnostics/diagnostic';
import type { OptionNamer } from '../diagnostics/params';
import type { Settings } from '../engine/hyperparameters';
import { defaultObjective, objectiveSchema, type Objective } from '../engine/metrics/objective';
import { runOptions, type EvaluateOptions, type RunOption } from './run-options';

// Options' values as a user writes them, and as a menu or a sentence describes them.

/** Reads one of `OBJECTIVE_FORMS`. A share may be written as 0.05 or as 5%. */
export function parseObjective(text: string): Objective {
  const [goal, ...parts] = text.trim().toLowerCase().split(':');
  const values = parts.map((part) => (part.endsWith('%') ? Number(`${part.slice(0, -1)}e-2`) : Number(part)));
  const [first, second] = values;
  const parsed = v.safeParse(objectiveSchema, { goal, atLeast: first, atMost: first, miss: first, falseAlarm: second });
  if (parsed.success && Object.keys(parsed.output).length === values.length + 1) return parsed.output;
  throw new InputError('bad-objective', { text });
}

/** The text that `parseObjective` reads back. */
export function formatObjective(objective: Objective): string {
  if ('atLeast' in objective) return `${objective.goal}:${objective.atLeast}`;
  if ('atMost' in objective) return `${objective.goal}:${objective.atMost}`;
  return 'miss' in objective ? `cost:${objective.miss}:${objective.falseAlarm}` : objective.goal;
}

/** Completes "a threshold chosen for …". */
export function describeObjective(objective: Objective): string {
  const percent = (value: number): string => `${Number((value * 100).toPrecision(6))}%`;
  switch (objective.goal) {
    case 'gmean':
      return 'the best G-mean';
    case 'f1':
      return 'the best F1';
    case 'recall':
    case 'precision':
      return `a ${objective.goal} of at least ${percent(objective.atLeast)}`;
    case 'flagged':
      return `at most ${percent(objective.atMost)} of rows flagged`;
    case 'cost':
      return `the lowest cost, at ${objective.miss} a miss and ${objective.falseAlarm} a false alarm`;
  }
}

/** What the threshold is chosen for, such as "the best F1". */
export const describeGoal = ({ optimize = defaultObjective }: Pick<EvaluateOptions, 'optimize'>): string =>
  describeObjective(optimize);

/** The value of the option `set`, as pairs such as `['ekr.maxK', 8]`. */
export const settingsIn = (set: unknown): [string, Settings[string]][] =>
  Object.entries(set as Record<string, Settings>).flatMap(([id, settings]) =>
    Object.entries(settings).map(([name, value]): [string, Settings[string]] => [`${id}.${name}`, value]),
  );

/** An option's value in a few words, for a menu or a comparison. */
export function describeOption(name: keyof EvaluateOptions, options: EvaluateOptions): string {
  const { kind, choices, unset = kind === 'switch' ? 'No' : 'None', default: fallback } = runOptions[name];
  const value = options[name] ?? fallback;
  const chosen = choices?.find(([choice]) => choice === value);
  if (chosen) return chosen[1];
  if (!value && value !== 0) return unset;
  if (kind === 'switch') return 'Yes';
  if (kind === 'objective') return `For ${describeObjective(value as Objective)}`;
  const parts =
    kind === 'settings' ? settingsIn(value).map((setting) => setting.join(' = ')) : [value as string | string[]].flat();
  return parts.join(', ') || unset;
}

/** How a message names an option in the editor, where options are lines of a menu. */
export const nameAsLabel: OptionNamer = (name) =>
  `“${(runOptions as Partial<Record<string, RunOption>>)[name]?.label ?? name}”`;
