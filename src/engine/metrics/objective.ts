// The objectives of threshold tuning, and the point of a curve that is best for each.
import * as v from 'valibot';
import { warning, type Diagnostic } from '../../diagnostics/diagnostic';
import type { HeldOut } from '../../diagnostics/messages/checks';
import { confusionMetrics, type Confusion } from './confusion';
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

export const defaultObjective: Objective = { goal: 'f1' };
/** The papers choose thresholds for G-mean, so studies do too. It was also the default of version 0.2.0. */
export const papersObjective: Objective = { goal: 'gmean' };
/** A tolerance for rounding, so that 9 of 10 always meets a bound of 0.9. */
const EPSILON = 1e-9;

/**
 * The point of a curve that serves an objective best, or −1 for flagging nothing. Of equals it takes the highest
 * threshold. Where no point reaches a precision that was asked for, it takes the most precise.
 */
export function bestPoint(curve: Curve, objective: Objective): number {
  const utility = utilityFor(objective, curveTotals(curve));
  let best = -1;
  let most = utility(0, 0);
  for (let i = 0; i < curve.tp.length; i++) {
    const value = utility(curve.tp[i], curve.fp[i]);
    if (value > most) [best, most] = [i, value];
  }
  return best;
}

/**
 * The function that an objective maximises, with 1 for a perfect result. A point that breaks the objective's bound
 * ranks below all that keep it.
 */
export function utilityFor(
  objective: Objective,
  { positives, negatives }: ReturnType<typeof curveTotals>,
): (tp: number, fp: number) => number {
  switch (objective.goal) {
    case 'gmean':
      return (tp, fp) => Math.sqrt((tp * (negatives - fp)) / (positives * negatives));
    case 'f1':
      return (tp, fp) => (2 * tp) / (tp + fp + positives);
    case 'recall':
      return (tp, fp) => (tp >= objective.atLeast * positives - EPSILON ? tp / positives - fp : -Infinity);
    case 'precision':
      return (tp, fp) => {
        if (tp === 0) return -1;
        return tp >= objective.atLeast * (tp + fp) - EPSILON ? tp / positives : tp / (tp + fp) - 1;
      };
    case 'flagged':
      return (tp, fp) => (tp + fp <= objective.atMost * (positives + negatives) + EPSILON ? tp / positives : -Infinity);
    case 'cost':
      return (tp, fp) => (tp * objective.miss - fp * objective.falseAlarm) / (positives * objective.miss);
  }
}

/** A warning if a recall or precision that was asked for is not reached by these counts. */
export function missedBound(objective: Objective, counts: Confusion, where: HeldOut): Diagnostic | undefined {
  if (!('atLeast' in objective)) return undefined;
  const { goal: name, atLeast: limit } = objective;
  const value = confusionMetrics(counts)[name] ?? 0;
  // A shortfall that would round away is not worth a warning.
  if (value < limit - 0.0005) return warning('bound-missed', { name, value, limit, where });
  return where === 'held-out rows' && counts.tp < 5
    ? warning('bound-on-few-rows', { name, value, count: counts.tp })
    : undefined;
}
