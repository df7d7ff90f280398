// Scoring one fold: all the figures that its out-of-fold scores give.
import { gather } from '../math/arrays';
import { calibrate } from './calibration';
import type { Metrics } from './catalog';
import { confusionMetrics, type Confusion } from './confusion';
import { confusionAt, curveTotals, exactCurve, pointAt, rankingMetrics, thinCurve, type Curve } from './curve';
import type { Decision } from './threshold';

export const MOST_MISTAKES = 10;
/**
 * The bin edges of the reliability diagram. Bins are narrow near zero, where most probabilities of a rare class lie.
 */
export const RELIABILITY_EDGES = [0.002, 0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9];

interface Mistake {
  readonly row: number;
  readonly probability: number;
}

/** All that the report keeps of one classifier on one split's test rows. */
export interface FoldScore {
  readonly threshold: number;
  readonly metrics: Metrics;
  readonly confusion: Confusion;
  readonly curve: Curve<number[]>;
  readonly fixedRule: { metrics: Metrics; confusion: Confusion };
  /** Per bin of probability: its rows, the sum of their probabilities, and its positives. */
  readonly bins: { rows: number; expected: number; positives: number }[];
  readonly misses: Mistake[];
  readonly falseAlarms: Mistake[];
}

/** One classifier's scores for the test rows of one split, which it did not learn from. */
export interface OutOfFold extends Decision {
  readonly rows: Int32Array;
  /** The uncalibrated score of each of `rows`. */
  readonly scores: Float64Array;
  /** The uncalibrated score at which the method's own rule flags a row. */
  readonly fixedThreshold: number;
}

export function scoreFold(tested: OutOfFold, allLabels: Uint8Array, curvePoints: number): FoldScore {
  const { rows, scores, threshold } = tested;
  const labels = gather(allLabels, rows);
  // Ranking metrics use the raw scores, since rounding in the calibration could create ties.
  const raw = exactCurve(scores, labels);
  const { positives, negatives } = curveTotals(raw);
  if (positives + negatives < rows.length) throw new Error('The method gave some rows no score.');
  const curve = { ...raw, thresholds: calibrate(tested.calibration, raw.thresholds) };
  const { bins, brier } = reliabilityOf(curve);
  const ranking = rankingMetrics(raw);
  const figures = (confusion: Confusion) => ({
    metrics: { ...ranking, ...confusionMetrics(confusion), brier },
    confusion,
  });
  const mistakes = (label: number): Mistake[] =>
    worstScored(scores, labels, label)
      .map((i) => ({ row: rows[i], probability: curve.thresholds[pointAt(raw, scores[i])] }))
      .filter(({ probability }) => Number(probability >= threshold) !== label);
  return {
    threshold,
    ...figures(confusionAt(curve, threshold)),
    curve: thinCurve(curve, curvePoints, pointAt(curve, threshold)),
    fixedRule: figures(confusionAt(raw, tested.fixedThreshold)),
    bins,
    misses: mistakes(1),
    falseAlarms: mistakes(0),
  };
}

export function reliabilityOf({ thresholds, tp, fp }: Curve): Pick<FoldScore, 'bins'> & { brier: number } {
  const bins = [0, ...RELIABILITY_EDGES].map(() => ({ rows: 0, expected: 0, positives: 0 }));
  let bin = RELIABILITY_EDGES.length;
  let squaredError = 0;
  for (let i = 0; i < tp.length; i++) {
    const probability = thresholds[i];
    const positives = i > 0 ? tp[i] - tp[i - 1] : tp[0];
    const negatives = i > 0 ? fp[i] - fp[i - 1] : fp[0];
    while (bin > 0 && probability < RELIABILITY_EDGES[bin - 1]) bin--;
    bins[bin].rows += positives + negatives;
    bins[bin].expected += (positives + negatives) * probability;
    bins[bin].positives += positives;
    squaredError += positives * (1 - probability) ** 2 + negatives * probability ** 2;
  }
  return { bins, brier: squaredError / (tp[tp.length - 1] + fp[fp.length - 1]) };
}

/** The positions of the lowest-scored positives or of the highest-scored negatives, worst first. */
function worstScored(scores: Float64Array, labels: Uint8Array, label: number): number[] {
  const sign = label === 1 ? -1 : 1;
  const worst: number[] = [];
  for (let i = 0; i < scores.length; i++) {
    if (labels[i] !== label) continue;
    let place = worst.length;
    while (place > 0 && sign * scores[i] > sign * scores[worst[place - 1]]) place--;
    if (place === MOST_MISTAKES) continue;
    worst.splice(place, 0, i);
    if (worst.length > MOST_MISTAKES) worst.pop();
  }
  return worst;
}
