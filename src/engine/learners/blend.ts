// Stacking (Wolpert, 1992): a logistic regression over the members' held-out log-odds.
import { denseRows, solveByLbfgs, solveNonNegative } from '../math/logistic-regression';
import { sum } from '../math/statistics';
import { scoreOfLogOdds } from './learner';

/** The L2 penalty that pulls the weights to their priors. It outweighs a handful of rare rows, but not hundreds. */
const PRIOR_STRENGTH = 25;
/** A member keeps at least this slope, even if its held-out scores are uninformative or inverted. */
const MIN_SLOPE = 0.01;
/** A member with less than this share of the largest weight is not worth saving or running. */
const NEGLIGIBLE = 0.05;

/** @param epsilon Keeps the log-odds of a score of 0 or 1 finite. A saved model calls it `softening`. */
export function smoothedLogOdds(score: number, epsilon: number): number {
  return Math.log((score + epsilon) / (1 - score + epsilon));
}

/** Adds up the members' scores as weighted log-odds. */
export function blendScores(
  bias: number,
  members: readonly { scores: Float64Array; weight: number; softening: number }[],
  count: number,
): Float64Array {
  const logOdds = new Float64Array(count).fill(bias);
  for (const { scores, weight, softening } of members) {
    for (let i = 0; i < count; i++) logOdds[i] += weight * smoothedLogOdds(scores[i], softening);
  }
  return logOdds.map(scoreOfLogOdds);
}

interface HeldOutRows {
  /** Each member's log-odds for each row. */
  readonly members: readonly Float64Array[];
  /** Each member's share of the blend before any row is seen. */
  readonly priorWeights: readonly number[];
  readonly labels: Uint8Array;
  /** How many rows of its class each negative and each positive stands for. */
  readonly classWeights: readonly [number, number];
}

export interface Blend {
  readonly bias: number;
  /** What each member's log-odds are multiplied by. */
  readonly weights: number[];
  /** Each member's share of the blend, once the members have been brought to one scale. */
  readonly shares: number[];
}

/** Calibrates each member alone, and then weighs them together with no negative weight. */
export function fitBlend(rows: HeldOutRows): Blend {
  const { members, priorWeights } = rows;
  if (new Set(rows.labels).size < 2) return { bias: 0, weights: [...priorWeights], shares: [...priorWeights] };
  const slopes = members.map((member) =>
    Math.max(MIN_SLOPE, regress({ ...rows, members: [member], priorWeights: [0] }, 0.1, 1)[0]),
  );
  const calibrated = members.map((member, m) => member.map((logOdds) => logOdds * slopes[m]));
  const regressOn = (some: readonly number[]): Float64Array =>
    regress(
      { ...rows, members: some.map((m) => calibrated[m]), priorWeights: some.map((m) => priorWeights[m]) },
      PRIOR_STRENGTH,
      0,
    );
  const { kept, solution } = solveNonNegative([...members.keys()], regressOn, 1);
  const solved = members.map((_, m) => (kept.includes(m) ? Math.max(MIN_SLOPE, solution[kept.indexOf(m)]) : 0));
  const weights = solved.map((weight) => (weight < NEGLIGIBLE * Math.max(...solved) ? 0 : weight));
  return {
    bias: solution[kept.length],
    weights: weights.map((weight, m) => weight * slopes[m]),
    shares: weights.map((weight) => weight / sum(weights)),
  };
}

/**
 * @param labelSmoothing Each class is credited with this many rows of the other, so that a perfect member still gets a
 * finite slope.
 */
function regress(
  { members, priorWeights, labels, classWeights }: HeldOutRows,
  l2: number,
  labelSmoothing: number,
): Float64Array {
  const counts = [0, 0];
  for (const label of labels) counts[label] += classWeights[label];
  const [negative, positive] = counts.map((count) => labelSmoothing / (count + 2 * labelSmoothing));
  const prior = Float64Array.of(...priorWeights, 0);
  const problem = {
    features: denseRows(members, labels.length),
    targets: new Float64Array(labels).map((label) => (label ? 1 - positive : negative)),
    weights: new Float64Array(labels).map((label) => classWeights[label]),
    penalties: new Float64Array(members.length).fill(l2),
    prior,
  };
  return solveByLbfgs(
    problem,
    prior.map(() => 1 / (l2 + counts[1])),
  );
}
