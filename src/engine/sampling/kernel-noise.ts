// Gaussian noise for KDE sampling, with a diagonal or a full covariance matrix.
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import type { Random } from '../math/random';

const TABLE_BITS = 12;
/** Correlated noise is mixed from this many vectors, each made from at most `ROWS_PER_VECTOR` rows. */
const POOL = 512;
const ROWS_PER_VECTOR = 128;

let quantiles: Float64Array | undefined;

/** Fills `noise` with one column's noise, given that column's deviations from its mean among the fitted rows. */
export type Noise = (noise: Float64Array, deviations: Float64Array) => void;

/** Gaussian noise of covariance diag(s²)·width². */
export function independentNoise(width: number, random: Random): Noise {
  return (noise, deviations) => fillNormal(noise, width * standardDeviation(deviations), random);
}

/**
 * Gaussian noise of covariance S·width², for `count` rows. A sum of the fitted rows' deviations with normal weights
 * has that covariance, so S is never formed or factored and a singular one needs no care. Each row takes the
 * difference of two such sums from a pool, which keeps the cost per cell constant.
 */
export function correlatedNoise(width: number, fittedRows: number, count: number, random: Random): Noise {
  const pool = new Float64Array(Math.min(count + 1, POOL));
  const terms = Math.min(fittedRows, ROWS_PER_VECTOR);
  const rowOfTerm = new Int32Array(pool.length * terms).map((_, term) =>
    terms === fittedRows ? term % terms : random.below(fittedRows),
  );
  const weights = new Float64Array(rowOfTerm.length);
  fillNormal(weights, width * Math.sqrt(fittedRows / Math.max(1, fittedRows - 1) / terms / 2), random);
  const first = new Int32Array(count).map(() => random.below(pool.length));
  const second = first.map((taken) => (taken + 1 + random.below(pool.length - 1)) % pool.length);
  return (noise, deviations) => {
    for (let vector = 0, term = 0; vector < pool.length; vector++) {
      let sum = 0;
      for (const end = term + terms; term < end; term++) sum += weights[term] * deviations[rowOfTerm[term]];
      pool[vector] = sum;
    }
    for (let i = 0; i < count; i++) noise[i] = pool[first[i]] - pool[second[i]];
  };
}

/** Each of `rows`' distance from their mean; 0 for a missing cell. */
export function deviationsOf(values: Float64Array, rows: Int32Array, deviations: Float64Array): Float64Array {
  let sum = 0;
  let present = 0;
  // Values are measured from the first one present, so that a constant column's deviations are exactly 0.
  let origin = NaN;
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (Number.isNaN(origin)) origin = value;
    deviations[i] = value - origin;
    if (Number.isNaN(value)) continue;
    sum += deviations[i];
    present++;
  }
  const mean = sum / present;
  // Missing cells count as 0, so the others are scaled up to keep the variance equal to that of the cells present.
  const stretch = present > 1 ? Math.sqrt((rows.length - 1) / (present - 1)) : 0;
  for (let i = 0; i < rows.length; i++) {
    const deviation = (deviations[i] - mean) * stretch;
    deviations[i] = Number.isFinite(deviation) ? deviation : 0;
  }
  return deviations;
}

export function standardDeviation(deviations: Float64Array): number {
  let squares = 0;
  for (let i = 0; i < deviations.length; i++) squares += deviations[i] * deviations[i];
  return Math.sqrt(squares / Math.max(1, deviations.length - 1));
}

/**
 * Looks up normal quantiles by the top bits of a linear congruential generator, which saves a logarithm for each cell.
 */
function fillNormal(noise: Float64Array, spread: number, random: Random): void {
  const size = 2 ** TABLE_BITS;
  const table = (quantiles ??= new Float64Array(size).map((_, i) => normalQuantile((i + 0.5) / size, 0, 1)));
  let state = random.bits();
  for (let i = 0; i < noise.length; i++) {
    state = (Math.imul(state, 0x2c9277b5) + 0x3c6ef35f) | 0;
    noise[i] = spread * table[state >>> (32 - TABLE_BITS)];
  }
}
