import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import { meanOf, spreadOf } from './statistics';

/** Every p-value here is two-sided, and null where the figures allow no test. */
type P = number | null;

export const SIGNIFICANT = 0.05;

/**
 * Nadeau and Bengio's corrected resampled t-test. Splits share training rows, so the variance of their mean is
 * widened by the ratio of test to training rows.
 */
export function correctedT(differences: readonly number[], testToTrain: number): P {
  const [mean, spread] = [meanOf(differences), spreadOf(differences)];
  if (mean === null || spread === null) return null;
  const t = mean / (spread * Math.sqrt(1 / differences.length + testToTrain));
  return twoSided(t, (value) => tCdf(value, differences.length - 1));
}

/** Tests a difference against its standard error over paired bootstrap resamples. */
export function bootstrapP(difference: number, resampled: readonly number[]): P {
  const spread = spreadOf(resampled);
  return spread === null ? null : twoSided(difference / spread, standardNormal);
}

/** The pooled z-test for two accuracies, each measured on `rows` rows. */
export function twoProportionZ(first: number, second: number, rows: number): { z: number | null; p: P } {
  const pooled = (first + second) / 2;
  const z = (first - second) / Math.sqrt((pooled * (1 - pooled) * 2) / rows);
  return Number.isFinite(z) ? { z, p: twoSided(z, standardNormal) } : { z: null, p: null };
}

/** Holm's step-down correction for testing several differences at once. */
export function holm(values: readonly P[]): P[] {
  const ascending = values.filter((p) => p !== null).sort((a, b) => a - b);
  const scaled = ascending.map((p, rank) => Math.min(1, p * (ascending.length - rank)));
  return values.map((p) => (p === null ? null : Math.max(...scaled.slice(0, ascending.indexOf(p) + 1))));
}

const standardNormal = (z: number): number => normalCdf(z, 0, 1);

/** A statistic of 0 ÷ 0 comes from figures that never differ. */
function twoSided(statistic: number, cdf: (value: number) => number): number {
  if (Number.isNaN(statistic)) return 1;
  return Number.isFinite(statistic) ? 2 * cdf(-Math.abs(statistic)) : 0;
}
