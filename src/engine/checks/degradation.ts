// Whether a model does clearly worse on new rows than it did on held-out training rows.
import { note, passed, warning, type Diagnostic } from '../../diagnostics/diagnostic';
import { utilityFor, type Objective } from '../metrics/objective';
import { positivesIn, rowsMeasured, shareFlagged, type ModelPerformance } from '../metrics/performance';
import { ROWS_TO_TELL } from './drift';

export const POSITIVES_TO_TELL = 10;

/** A fall counts if it is this many standard errors, and leaves less than this share of the figure. */
interface Margin {
  readonly standardErrors: number;
  readonly remaining: number;
}
const FALL: Margin = { standardErrors: 2, remaining: 0.8 };
/** A bound that the user asked for is held more tightly. */
const BOUND: Margin = { standardErrors: 2.5, remaining: 0.9 };
/** Without labels, only a large change in the share flagged counts against the model. */
const FLAGGED: Margin = { standardErrors: 4, remaining: 1 / 3 };

/** A share, such as a recall, and the number of rows that it rests on. Average precision is treated as one too. */
export interface Share {
  readonly value: number;
  readonly rows: number;
}

/** The new rows. `performance` is left out unless they have labels with enough positives to judge by. */
export interface Evidence {
  readonly flagged: Share;
  readonly performance?: ModelPerformance;
}

/** Whether a share has fallen by enough to matter, and significantly by a pooled two-proportion z-test. */
function hasFallen(then: Share, now: Share, { standardErrors, remaining }: Margin): boolean {
  const pooled = (then.value * then.rows + now.value * now.rows) / (then.rows + now.rows);
  const standardError = Math.sqrt(pooled * (1 - pooled) * (1 / then.rows + 1 / now.rows));
  return now.value < remaining * then.value && then.value - now.value > standardErrors * standardError;
}

/** Whether ROC AUC has fallen by more than the two 95% intervals allow, by Newcombe's rule for a difference. */
function aucHasFallen(then: ModelPerformance, now: ModelPerformance): boolean {
  const [before = NaN, after = NaN] = [then.metrics.rocAuc, now.metrics.rocAuc];
  const [low = NaN, high = NaN] = [then.intervals.rocAuc?.[0], now.intervals.rocAuc?.[1]];
  return before - after > Math.hypot(before - low, high - after);
}

const flaggedIn = (of: ModelPerformance): Share => ({ value: shareFlagged(of), rows: rowsMeasured(of) });

/** A verdict if the ranking is clearly worse or, failing labels, if a very different share of the rows is flagged. */
export function rankingFault(then: ModelPerformance, { flagged, performance }: Evidence): Diagnostic | undefined {
  if (performance) {
    const [before, now] = [then, performance].map((of) => ({
      value: of.metrics.averagePrecision ?? NaN,
      rows: positivesIn(of),
    }));
    const change = { name: 'average precision', value: now.value, baseline: before.value };
    // Average precision is noisy among few positives. ROC AUC is steadier, so it can confirm a fall sooner.
    const confirmed = now.value < FALL.remaining * before.value && aucHasFallen(then, performance);
    return confirmed || hasFallen(before, now, FALL) ? warning('verdict-retrain', change) : undefined;
  }
  const before = flaggedIn(then);
  const moved = hasFallen(before, flagged, FLAGGED) || hasFallen(flagged, before, FLAGGED);
  const change = { name: 'share of rows flagged', value: flagged.value, baseline: before.value };
  return moved && flagged.rows >= ROWS_TO_TELL ? warning('verdict-retrain', change) : undefined;
}

const GOAL_NAMES = {
  f1: 'F1',
  gmean: 'G-mean',
  recall: 'recall',
  precision: 'precision',
  flagged: 'share of rows flagged',
  cost: 'share of the cost saved',
};

/** The figure that an objective is about. */
function goalIn(of: ModelPerformance, objective: Objective): Share {
  const { tp, fp, fn, tn } = of.confusion;
  if (objective.goal === 'flagged') return flaggedIn(of);
  if (objective.goal === 'precision') return { value: of.metrics.precision ?? 0, rows: tp + fp };
  if (objective.goal !== 'cost')
    return { value: of.metrics[objective.goal === 'gmean' ? 'gMean' : objective.goal] ?? 0, rows: tp + fn };
  const saved = utilityFor(objective, { positives: tp + fn, negatives: fp + tn })(tp, fp);
  // False alarms add to the variance of a recall, which is the same as having fewer positives.
  const designEffect = 1 + (objective.falseAlarm / objective.miss) ** 2 * fp * (1 / (tp + 1) + 1 / (fn + 1));
  return { value: saved, rows: (tp + fn) / designEffect };
}

/**
 * Whether the threshold still meets its objective: a warning if it clearly does not, and a note if it misses a bound
 * by too little to count. There is no answer if that would need labels.
 */
export function judgeThreshold(
  then: ModelPerformance | undefined,
  { flagged, performance }: Evidence,
  objective: Objective,
): Diagnostic | undefined {
  const now = objective.goal === 'flagged' ? flagged : performance && goalIn(performance, objective);
  const before = then && goalIn(then, objective);
  if (!now || flagged.rows < ROWS_TO_TELL) return undefined;
  const figures = { name: GOAL_NAMES[objective.goal], value: now.value, baseline: before?.value };
  if (!('atLeast' in objective || 'atMost' in objective)) {
    if (!before) return undefined;
    const fallen = hasFallen(before, { ...now, value: Math.max(0, now.value) }, FALL);
    return (fallen ? warning : passed)('threshold-judged', { ...figures, outcome: fallen ? 'missed' : 'met' });
  }
  const limit = 'atLeast' in objective ? objective.atLeast : objective.atMost;
  if ('atLeast' in objective ? now.value >= limit : now.value <= limit)
    return passed('threshold-judged', { ...figures, limit, outcome: 'met' });
  // The threshold was chosen on a sample, so even a sound model misses its bound by that sample's error.
  const { value = limit, rows = now.rows } = before ?? {};
  const missed =
    'atLeast' in objective
      ? hasFallen({ value: Math.min(limit, value), rows }, now, BOUND)
      : hasFallen(now, { value: Math.max(limit, value), rows }, { ...BOUND, remaining: FALL.remaining });
  return (missed ? warning : note)('threshold-judged', { ...figures, limit, outcome: missed ? 'missed' : 'near' });
}
