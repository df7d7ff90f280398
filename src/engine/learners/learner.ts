// What the learners on encoded points have in common.
import type { Dataset } from '../dataset/dataset';
import type { Encoding } from '../features/encoder';
import { sigmoid } from '../math/exponentials';

/** What the SVM, k-NN, naive Bayes and logistic regression learn from. It holds rows of both classes. */
export interface FitInput {
  readonly data: Dataset;
  readonly rows: Int32Array;
  readonly encoding: Encoding;
  /** Picks the rows where there are more than the learner takes. */
  readonly seed: number;
}

/** Log-odds beyond this grow only very slowly, so that scores keep their order instead of rounding to 0 or 1. */
export const LOG_ODDS_TAIL = 12;
/** The logistic function, with its far tails compressed. */
export function scoreOfLogOdds(logOdds: number): number {
  const size = Math.abs(logOdds);
  const compressed =
    size > LOG_ODDS_TAIL
      ? Math.sign(logOdds) * (LOG_ODDS_TAIL + Math.log1p(Math.log1p(size - LOG_ODDS_TAIL)))
      : logOdds;
  return sigmoid(compressed);
}
