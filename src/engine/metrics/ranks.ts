// Comparing methods over many tables by their ranks: the Friedman, Nemenyi and Wilcoxon tests (Demšar, 2006).
import chiSquareCdf from '@stdlib/stats-base-dists-chisquare-cdf';
import rangeQuantile from '@stdlib/stats-base-dists-studentized-range-quantile';
import { indices } from '../math/arrays';
import { dot } from '../math/linear-algebra';
import { Random } from '../math/random';
import { meanOf, sum } from '../math/statistics';

/** Scores this close count as tied, since means of the same fold scores can differ in their last bits. */
const TIE = 1e-12;
/** Up to this many ranks in all, Friedman's statistic is too coarse for its chi-square approximation. */
const MOST_PERMUTED = 100;
const DEALS = 10_000;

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
  const small = centred.flat().length <= MOST_PERMUTED;
  return { statistic, df, p: small ? permutationP(centred, between) : 1 - chiSquareCdf(statistic, df) };
}

/**
 * The chance that the methods' rank sums differ this much when each set's ranks are dealt at random. It is exact where
 * the deals can be listed, and otherwise estimated from seeded ones.
 */
function permutationP([first, ...others]: readonly number[][], observed: number): number {
  const isExtreme = (sums: readonly number[]): number => Number(dot(sums, sums) >= observed - 1e-9);
  const orderCount = first.reduce((product, _, i) => product * (i + 1), 1);
  if (orderCount ** others.length <= DEALS) {
    const shareFrom = (sums: readonly number[], set: number): number =>
      set === others.length
        ? isExtreme(sums)
        : meanOf(
            ordersOf(others[set]).map((order) =>
              shareFrom(
                order.map((rank, m) => rank + sums[m]),
                set + 1,
              ),
            ),
          )!;
    return shareFrom(first, 0);
  }
  const random = new Random(1, 'friedman');
  const methods = indices(first.length);
  let extreme = 1;
  for (let deal = 0; deal < DEALS; deal++) {
    const sums = [...first];
    for (const ranks of others) random.shuffled(methods).forEach((from, m) => (sums[m] += ranks[from]));
    extreme += isExtreme(sums);
  }
  return extreme / (DEALS + 1);
}

const ordersOf = (items: readonly number[]): number[][] =>
  items.length < 2
    ? [[...items]]
    : items.flatMap((item, i) => ordersOf(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));

/** Wilcoxon's signed-rank test of paired differences, exact and two-sided. Sets on which the two tie are left out. */
export function wilcoxonTest(differences: readonly number[]): number {
  const untied = differences.filter((difference) => Math.abs(difference) > TIE);
  // Shared ranks end in a half, so doubling makes them whole.
  const ranks = ranksOf(untied.map((difference) => -Math.abs(difference))).map((rank) => 2 * rank);
  const positive = sum(ranks.filter((_, i) => untied[i] > 0));
  // The chance of each rank sum up to the smaller one, when every sign is a coin toss.
  const chances = new Float64Array(Math.min(positive, sum(ranks) - positive) + 1);
  chances[0] = 1;
  for (const rank of ranks) {
    for (let total = chances.length - 1; total >= 0; total--)
      chances[total] = (chances[total] + (total >= rank ? chances[total - rank] : 0)) / 2;
  }
  return Math.min(1, 2 * sum([...chances]));
}

/** The smallest difference in mean rank that is significant at the 5% level in Nemenyi's test. */
export function criticalDifference(methods: number, sets: number): number | null {
  if (methods < 2 || sets < 2) return null;
  return (rangeQuantile(0.95, methods, Infinity) / Math.SQRT2) * Math.sqrt((methods * (methods + 1)) / (6 * sets));
}
