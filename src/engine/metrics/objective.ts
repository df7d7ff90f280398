// What a threshold is chosen for, and the point of a curve that serves it best.
import * as v from 'valibot';
import { InputError } from '../../diagnostics/errors';
import { curveTotals, type Curve } from './curve';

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

/** Lets 9 of 10 meet a bound of 0.9 whatever the rounding. */
const SLACK = 1e-9;

/**
 * The point of a curve that serves an objective best, or −1 for flagging nothing. Of equals it takes the highest
 * threshold. Where no point reaches a precision that was asked for, it takes the most precise.
 */
export function bestPoint(curve: Curve, objective: Objective): number {
  const merit = meritFor(objective, curveTotals(curve));
  let best = -1;
  let most = merit(0, 0);
  for (let i = 0; i < curve.tp.length; i++) {
    const value = merit(curve.tp[i], curve.fp[i]);
    if (value > most) [best, most] = [i, value];
  }
  return best;
}

/** Higher is better, and 1 is flawless. A point that breaks the objective's bound ranks below all that keep it. */
export function meritFor(
  objective: Objective,
  { positives, negatives }: ReturnType<typeof curveTotals>,
): (tp: number, fp: number) => number {
  switch (objective.goal) {
    case 'gmean':
      return (tp, fp) => Math.sqrt((tp * (negatives - fp)) / (positives * negatives));
    case 'f1':
      return (tp, fp) => (2 * tp) / (tp + fp + positives);
    case 'recall':
      return (tp, fp) => (tp >= objective.atLeast * positives - SLACK ? tp / positives - fp : -Infinity);
    case 'precision':
      return (tp, fp) => {
        if (tp === 0) return -1;
        return tp >= objective.atLeast * (tp + fp) - SLACK ? tp / positives : tp / (tp + fp) - 1;
      };
    case 'flagged':
      return (tp, fp) => (tp + fp <= objective.atMost * (positives + negatives) + SLACK ? tp / positives : -Infinity);
    case 'cost':
      return (tp, fp) => (tp * objective.miss - fp * objective.falseAlarm) / (positives * objective.miss);
  }
}
