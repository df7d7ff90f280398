// The logistic function and a fast exponential.

/** The probability that has these log-odds. */
export const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

const STEPS_PER_UNIT = 64;
const TABULATED_UP_TO = 32;
const table = Float64Array.from({ length: TABULATED_UP_TO * STEPS_PER_UNIT }, (_, i) => Math.exp(-i / STEPS_PER_UNIT));

/**
 * exp(−x) for x ≥ 0, to a relative error below 3e-9: a table entry times a cubic for the remainder.
 * `Math.exp` would cost the SVM more than its distances do.
 */
export function expOfNegative(x: number): number {
  if (x >= TABULATED_UP_TO) return Math.exp(-x);
  const step = (x * STEPS_PER_UNIT) | 0;
  const rest = x - step * (1 / STEPS_PER_UNIT);
  return table[step] * (1 - rest * (1 - rest * (1 / 2 - rest * (1 / 6))));
}
