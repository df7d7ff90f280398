import * as v from 'valibot';
import { InputError } from '../data/errors';

const share = v.pipe(v.number(), v.gtValue(0), v.maxValue(1));
const price = v.pipe(v.number(), v.finite(), v.gtValue(0));

/** What a threshold is chosen for. */
export const objectiveSchema = v.variant('goal', [
  v.object({ goal: v.literal('gmean') }),
  v.object({ goal: v.literal('f1') }),
  v.object({ goal: v.literal('recall'), atLeast: share }),
  v.object({ goal: v.literal('precision'), atLeast: share }),
  v.object({ goal: v.literal('flagged'), atMost: share }),
  v.object({ goal: v.literal('cost'), miss: price, falseAlarm: price }),
]);
export type Objective = v.InferOutput<typeof objectiveSchema>;

export const defaultObjective: Objective = { goal: 'gmean' };
export const objectiveForms = 'gmean, f1, recall:0.9, precision:0.8, flagged:5% or cost:MISS:FALSE_ALARM';

/** Reads one of `objectiveForms`. A share may be written as 0.05 or as 5%. */
export function parseObjective(text: string): Objective {
  const [goal, ...parts] = text.trim().toLowerCase().split(':');
  const values = parts.map((part) => (part.endsWith('%') ? Number(`${part.slice(0, -1)}e-2`) : Number(part)));
  const [first, second] = values;
  const parsed = v.safeParse(objectiveSchema, { goal, atLeast: first, atMost: first, miss: first, falseAlarm: second });
  if (parsed.success && Object.keys(parsed.output).length === values.length + 1) return parsed.output;
  throw new InputError(
    `Cannot optimize for "${text}". Write ${objectiveForms}, with shares up to 1 (100%) and costs above 0.`,
  );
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
