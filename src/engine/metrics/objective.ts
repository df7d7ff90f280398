// What a threshold is chosen for, and the point of a curve that serves it best.
import * as v from 'valibot';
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
