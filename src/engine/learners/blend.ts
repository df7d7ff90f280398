// Stacking (Wolpert, 1992): a logistic regression over the members' held-out log-odds.
import { minimise } from '../math/lbfgs';
import { scoreOfLogOdds } from './learner';

/** How hard the weights are pulled toward the members' trust. It wins against a handful of rare rows, not hundreds. */
const PULL = 25;
/** A member whose held-out scores say nothing, or run backwards, keeps this slope. */
const LEAST_SLOPE = 0.01;

/** @param softening Keeps a vote of 0 or 1 a finite way from its neighbours. */
export function smoothedLogOdds(score: number, softening: number): number {
  return Math.log((score + softening) / (1 - score + softening));
}

/** The members' scores, added up as log-odds. */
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

/** Held-out rows, each standing for `weights[label]` rows of its class. */
interface Evidence {
  /** Each member's log-odds. */
  readonly members: readonly Float64Array[];
  /** Each member's share of the say before any row is seen. */
  readonly trusts: readonly number[];
  readonly labels: Uint8Array;
  readonly weights: readonly [number, number];
}

interface Blend {
  readonly bias: number;
  /** What each member's log-odds are multiplied by. */
  readonly weights: number[];
  /** Each member's share of the say, once their scales are made alike. */
  readonly shares: number[];
}

/** Calibrates each member alone, then weighs them together by logistic regression with no negative weight. */
export function fitBlend(evidence: Evidence): Blend {
  const { trusts } = evidence;
  if (new Set(evidence.labels).size < 2) return { bias: 0, weights: [...trusts], shares: [...trusts] };
  const slopes = evidence.members.map((member) => {
    const [, slope] = regress({ ...evidence, members: [member], trusts: [0] }, 0.1, 1);
    return Math.max(LEAST_SLOPE, slope);
  });
  const calibrated = evidence.members.map((member, m) => member.map((logOdds) => logOdds * slopes[m]));
  let kept = calibrated;
  for (;;) {
    const keptTrusts = kept.map((member) => trusts[calibrated.indexOf(member)]);
    const [bias, ...found] = regress({ ...evidence, members: kept, trusts: keptTrusts }, PULL, 0);
    const least = Math.min(...found);
    if (least <= 0 && kept.length > 1) {
      kept = kept.toSpliced(found.indexOf(least), 1);
      continue;
    }
    const says = calibrated.map((member) =>
      kept.includes(member) ? Math.max(LEAST_SLOPE, found[kept.indexOf(member)]) : 0,
    );
    const total = says.reduce((sum, say) => sum + say, 0);
    return { bias, weights: says.map((say, m) => say * slopes[m]), shares: says.map((say) => say / total) };
  }
}

/**
 * @param doubt Rows of the other class that each class is credited with, so that a perfect member gets a finite slope.
 * @returns The bias, then each member's weight, pulled toward its trust.
 */
function regress({ members, trusts, labels, weights }: Evidence, pull: number, doubt: number): Float64Array {
  const counts = [0, 0];
  for (const label of labels) counts[label] += weights[label];
  const targets = [doubt / (counts[0] + 2 * doubt), 1 - doubt / (counts[1] + 2 * doubt)];
  const start = Float64Array.of(0, ...trusts);
  const loss = (at: Float64Array, gradient: Float64Array): number => {
    let total = 0;
    for (let m = 0; m <= members.length; m++) {
      gradient[m] = m === 0 ? 0 : pull * (at[m] - start[m]);
      total += (gradient[m] * (at[m] - start[m])) / 2;
    }
    for (let i = 0; i < labels.length; i++) {
      let logOdds = at[0];
      for (let m = 0; m < members.length; m++) logOdds += at[m + 1] * members[m][i];
      const odds = Math.exp(-Math.abs(logOdds));
      const error = weights[labels[i]] * ((logOdds > 0 ? 1 : odds) / (1 + odds) - targets[labels[i]]);
      total += weights[labels[i]] * (Math.log1p(odds) + Math.max(0, logOdds) - targets[labels[i]] * logOdds);
      gradient[0] += error;
      for (let m = 0; m < members.length; m++) gradient[m + 1] += error * members[m][i];
    }
    return total;
  };
  const scales = start.map(() => 1 / (pull + counts[1]));
  return minimise(loss, start.slice(), scales);
}
