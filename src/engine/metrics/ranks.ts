// Comparing methods over many tables by their ranks: the Friedman and Nemenyi tests (Demšar, 2006).
import chiSquareCdf from '@stdlib/stats-base-dists-chisquare-cdf';
import rangeQuantile from '@stdlib/stats-base-dists-studentized-range-quantile';
import { sum } from '../math/statistics';

/** Scores this close count as tied, since means of the same fold scores can differ in their last bits. */
const TIE = 1e-12;

/** Rank 1 is the highest. Equal scores share the mean of their ranks. */
export function ranksOf(scores: readonly number[]): number[] {
  return scores.map(
    (score) => 0.5 + sum(scores.map((other) => (Math.abs(other - score) <= TIE ? 0.5 : Number(other > score)))),
  );
}

/** Friedman's test that all methods rank alike, corrected for ties. Null when there is nothing to tell apart. */
export function friedmanTest(ranksBySet: readonly number[][]): { statistic: number; df: number; p: number } | null {
  if (ranksBySet.length < 2) return null;
  const df = ranksBySet[0].length - 1;
  const centred = ranksBySet.map((ranks) => ranks.map((rank) => rank - (df + 2) / 2));
  const within = sum(centred.flat().map((rank) => rank ** 2));
  if (within === 0) return null;
  const between = sum(centred[0].map((_, method) => sum(centred.map((ranks) => ranks[method])) ** 2));
  const statistic = (df * between) / within;
  return { statistic, df, p: 1 - chiSquareCdf(statistic, df) };
}

/** The smallest difference in mean rank that is significant at the 5% level in Nemenyi's test. */
export function criticalDifference(methods: number, sets: number): number | null {
  if (methods < 2 || sets < 2) return null;
  return (rangeQuantile(0.95, methods, Infinity) / Math.SQRT2) * Math.sqrt((methods * (methods + 1)) / (6 * sets));
}
