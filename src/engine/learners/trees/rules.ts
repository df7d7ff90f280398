import { BIN_COUNT, MISSING_BIN } from '../../features/binner';

/**
 * Every split sends a set of bins right, so one loop routes numbers, categories and missing cells.
 * A rule of 0 or more is the place of a threshold's set in `sets`. A negative rule is `~place` in the grove's own `subsets`.
 */
export const SET_WORDS = BIN_COUNT / 32;
/** The place after the thresholds' sets. A subset is copied here, so that loops only ever read one array. */
const GUEST = 2 * BIN_COUNT * SET_WORDS;

/** Sends right the bins above `threshold`, and missing cells if `missingRight`. */
export function thresholdRule(threshold: number, missingRight: boolean): number {
  return (2 * threshold + +missingRight) * SET_WORDS;
}

const sets = new Int32Array(GUEST + SET_WORDS);
for (let threshold = 0; threshold < BIN_COUNT; threshold++) {
  for (const missingRight of [false, true]) {
    const rule = thresholdRule(threshold, missingRight);
    sets[rule + (threshold >> 5)] = -2 << threshold;
    sets.fill(-1, rule + (threshold >> 5) + 1, rule + SET_WORDS);
    sets[rule] |= +missingRight << MISSING_BIN;
  }
}

export function isRule(rule: number, subsets: Int32Array): boolean {
  return rule >= 0 ? rule + SET_WORDS <= GUEST : ~rule + SET_WORDS <= subsets.length;
}

/** What `goesRight` needs to apply a rule. It holds until the next call. */
export function placeOfRule(rule: number, subsets: Int32Array): number {
  if (rule >= 0) return rule;
  for (let word = 0; word < SET_WORDS; word++) sets[GUEST + word] = subsets[~rule + word];
  return GUEST;
}

/** 1 or 0. */
export function goesRight(place: number, bin: number): number {
  return (sets[(place + (bin >> 5)) | 0] >> bin) & 1;
}

/** The value above which a threshold rule sends a number right. Infinite if it only parts missing cells from the rest. */
export function thresholdOf(rule: number, edges: Float64Array): number {
  const lastLeftBin = Math.floor(rule / SET_WORDS / 2);
  return lastLeftBin === MISSING_BIN ? -Infinity : (edges[lastLeftBin - 1] ?? Infinity);
}
