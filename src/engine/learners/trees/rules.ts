import { BIN_COUNT, MISSING_BIN } from './bins';

/**
 * Every split sends a set of bins right, so one loop routes numbers, categories and missing cells.
 * A rule of 0 or more is the place of its set in `thresholdSets`. A negative rule is `~place` in the grove's own `subsets`.
 */
export const SET_WORDS = BIN_COUNT / 32;

/** Sends right the bins above `threshold`, and missing cells if `missingRight`. */
export function thresholdRule(threshold: number, missingRight: boolean): number {
  return (2 * threshold + +missingRight) * SET_WORDS;
}

export const thresholdSets = new Int32Array(2 * BIN_COUNT * SET_WORDS);
for (let threshold = 0; threshold < BIN_COUNT; threshold++) {
  for (const missingRight of [false, true]) {
    const rule = thresholdRule(threshold, missingRight);
    thresholdSets[rule + (threshold >> 5)] = -2 << threshold;
    thresholdSets.fill(-1, rule + (threshold >> 5) + 1, rule + SET_WORDS);
    thresholdSets[rule] |= +missingRight << MISSING_BIN;
  }
}

/** The value above which a threshold rule sends a number right. Infinite if it only parts missing cells from the rest. */
export function thresholdOf(rule: number, edges: Float64Array): number {
  const lastLeftBin = Math.floor(rule / SET_WORDS / 2);
  return lastLeftBin === MISSING_BIN ? -Infinity : (edges[lastLeftBin - 1] ?? Infinity);
}

export function sendsRight(rule: number, subsets: Int32Array, bin: number): boolean {
  const word = rule < 0 ? subsets[~rule + (bin >> 5)] : thresholdSets[rule + (bin >> 5)];
  return ((word >>> bin) & 1) === 1;
}
