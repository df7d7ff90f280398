// Split rules. Every split sends a set of bins right, so one loop routes numbers, categories and missing cells. A rule
// of 0 or more is the offset of a threshold's bit set in `sets`. A negative rule is `~offset`, where the offset is that
// of a set of categories in the ensemble's own `subsets`.
import { BIN_COUNT, MISSING_BIN } from '../../features/binner';

/** The 32-bit words in a bit set of bins. */
export const SET_WORDS = BIN_COUNT / 32;
/** A set of categories is copied to this offset, after the thresholds' sets, so that loops read only one array. */
const SCRATCH_OFFSET = 2 * BIN_COUNT * SET_WORDS;

/** Sends right the bins above `threshold`, and missing cells if `missingRight`. */
export function thresholdRule(threshold: number, missingRight: boolean): number {
  return (2 * threshold + +missingRight) * SET_WORDS;
}

const sets = new Int32Array(SCRATCH_OFFSET + SET_WORDS);
for (let threshold = 0; threshold < BIN_COUNT; threshold++) {
  for (const missingRight of [false, true]) {
    const rule = thresholdRule(threshold, missingRight);
    sets[rule + (threshold >> 5)] = -2 << threshold;
    sets.fill(-1, rule + (threshold >> 5) + 1, rule + SET_WORDS);
    sets[rule] |= +missingRight << MISSING_BIN;
  }
}

export function isRule(rule: number, subsets: Int32Array): boolean {
  return rule >= 0 ? rule + SET_WORDS <= SCRATCH_OFFSET : ~rule + SET_WORDS <= subsets.length;
}

/** Returns the offset of the rule's bit set, for `goesRight`. It is valid until the next call. */
export function loadRule(rule: number, subsets: Int32Array): number {
  if (rule >= 0) return rule;
  for (let word = 0; word < SET_WORDS; word++) sets[SCRATCH_OFFSET + word] = subsets[~rule + word];
  return SCRATCH_OFFSET;
}

/** Returns 1 if the bin goes right, and otherwise 0. */
export function goesRight(ruleOffset: number, bin: number): number {
  return (sets[(ruleOffset + (bin >> 5)) | 0] >> bin) & 1;
}

/**
 * The value above which a threshold rule sends a number right. It is infinite if the rule only splits off missing
 * cells.
 */
export function thresholdOf(rule: number, edges: Float64Array): number {
  const lastLeftBin = Math.floor(rule / SET_WORDS / 2);
  return lastLeftBin === MISSING_BIN ? -Infinity : (edges[lastLeftBin - 1] ?? Infinity);
}
