import * as v from 'valibot';
import { countClasses, rowsOfClass, type ClassCounts, type Dataset } from '../dataset/dataset';
import type { Encoding } from '../features/encoder';
import { sigmoid } from '../math/exponentials';
import type { Random } from '../math/random';

/** Log-odds beyond this grow only very slowly, so that scores keep their order instead of rounding to 0 or 1. */
const SURE = 12;
/** Far above any fitted value, and far enough below overflow that sums of products stay finite. */
export const LARGEST = 1e100;

/** What the SVM, k-NN, naive Bayes and logistic regression learn from. It holds rows of both classes. */
export interface FitInput {
  readonly data: Dataset;
  readonly rows: Int32Array;
  readonly encoding: Encoding;
  /** Picks the rows where there are more than the learner takes. */
  readonly seed: number;
}

export const boundedNumber = v.pipe(v.number(), v.minValue(-LARGEST), v.maxValue(LARGEST));
export const boundedFloats = v.custom<Float64Array>(
  (input) => input instanceof Float64Array && input.every((value) => Math.abs(value) <= LARGEST),
  'Expected an array of finite numbers.',
);

/** How many rows of each class are kept under a cap. The rarer class is cut last, and never below half the cap. */
export function countsWithin({ positives, negatives }: ClassCounts, maxRows: number): ClassCounts {
  const kept = Math.min(positives, Math.max(maxRows >> 1, maxRows - negatives));
  return { positives: kept, negatives: Math.min(negatives, maxRows - kept) };
}

/** `rows` themselves if they fit under the cap, otherwise a sample with the class counts of `countsWithin`. */
export function rowsWithin(labels: Uint8Array, rows: Int32Array, maxRows: number, random: Random): Int32Array {
  if (rows.length <= maxRows) return rows;
  const { positives, negatives } = countsWithin(countClasses(labels, rows), maxRows);
  const kept = new Int32Array(positives + negatives);
  kept.set(random.sample(rowsOfClass(labels, rows, 1), positives));
  kept.set(random.sample(rowsOfClass(labels, rows, 0), negatives), positives);
  return kept.sort();
}

/** The logistic function, but for its far tails. */
export function scoreOfLogOdds(logOdds: number): number {
  const size = Math.abs(logOdds);
  const tamed = size > SURE ? Math.sign(logOdds) * (SURE + Math.log1p(Math.log1p(size - SURE))) : logOdds;
  return sigmoid(tamed);
}
