import { BIN_COUNT } from './bins';
import { binOf, labelOf, rowOf, weightOf } from './entries';
import type { Histogram, Tally } from './histogram';

/** `sum` is the weight of the positives. */
export class ClassTally implements Tally {
  /** By bin, then label. */
  private readonly counts = new Int32Array(2 * BIN_COUNT);

  totals(entries: Int32Array): { sum: number; weight: number } {
    let sum = 0;
    let weight = 0;
    for (let i = 0; i < entries.length; i++) {
      sum += weightOf(entries[i]) * labelOf(entries[i]);
      weight += weightOf(entries[i]);
    }
    return { sum, weight };
  }

  add(codes: Uint8Array, offset: number, entries: Int32Array, start: number, end: number): void {
    const { counts } = this;
    let i = start;
    // Four at a time, for the reason given in `partition`.
    for (; i + 3 < end; i = (i + 4) | 0) {
      const a = entries[i];
      const b = entries[(i + 1) | 0];
      const c = entries[(i + 2) | 0];
      const d = entries[(i + 3) | 0];
      const aBin = binOf(a, codes, offset);
      const bBin = binOf(b, codes, offset);
      const cBin = binOf(c, codes, offset);
      const dBin = binOf(d, codes, offset);
      count(counts, aBin, a);
      count(counts, bBin, b);
      count(counts, cBin, c);
      count(counts, dBin, d);
    }
    for (; i < end; i++) count(counts, binOf(entries[i], codes, offset), entries[i]);
  }

  drain(histogram: Histogram): void {
    const { counts } = this;
    const { bins, sums, weights, size: listed } = histogram;
    let size = 0;
    for (let i = 0; i < listed; i++) {
      const bin = bins[i];
      const positives = counts[(bin << 1) | 1];
      const weight = (counts[bin << 1] + positives) | 0;
      if (weight === 0) continue;
      bins[size] = bin;
      sums[size] = positives;
      weights[size++] = weight;
      counts[bin << 1] = counts[(bin << 1) | 1] = 0;
    }
    histogram.size = size;
  }

  isPure(sum: number, weight: number): boolean {
    return sum === 0 || sum === weight;
  }
}

function count(counts: Int32Array, bin: number, entry: number): void {
  const place = (bin << 1) | labelOf(entry);
  counts[place] = (counts[place] + weightOf(entry)) | 0;
}

/** For gradient boosting: `sum` adds up residuals and `weight` curvatures, which must be above 0. */
export class GradientTally implements Tally {
  private readonly byBin = new Float64Array(2 * BIN_COUNT);

  /** @param gradients Each row's residual, then its curvature. */
  constructor(private readonly gradients: Float64Array) {}

  totals(entries: Int32Array): { sum: number; weight: number } {
    let sum = 0;
    let weight = 0;
    for (let i = 0; i < entries.length; i++) {
      sum += this.gradients[2 * rowOf(entries[i])];
      weight += this.gradients[2 * rowOf(entries[i]) + 1];
    }
    return { sum, weight };
  }

  add(codes: Uint8Array, offset: number, entries: Int32Array, start: number, end: number): void {
    const { gradients, byBin } = this;
    let i = start;
    for (; i + 3 < end; i = (i + 4) | 0) {
      const a = entries[i];
      const b = entries[(i + 1) | 0];
      const c = entries[(i + 2) | 0];
      const d = entries[(i + 3) | 0];
      const aBin = binOf(a, codes, offset);
      const bBin = binOf(b, codes, offset);
      const cBin = binOf(c, codes, offset);
      const dBin = binOf(d, codes, offset);
      addGradient(byBin, aBin, gradients, a);
      addGradient(byBin, bBin, gradients, b);
      addGradient(byBin, cBin, gradients, c);
      addGradient(byBin, dBin, gradients, d);
    }
    for (; i < end; i++) addGradient(byBin, binOf(entries[i], codes, offset), gradients, entries[i]);
  }

  drain(histogram: Histogram): void {
    const { byBin } = this;
    const { bins, sums, weights, size: listed } = histogram;
    let size = 0;
    for (let i = 0; i < listed; i++) {
      const bin = bins[i];
      const weight = byBin[(bin << 1) | 1];
      if (weight === 0) continue;
      bins[size] = bin;
      sums[size] = byBin[bin << 1];
      weights[size++] = weight;
      byBin[bin << 1] = byBin[(bin << 1) | 1] = 0;
    }
    histogram.size = size;
  }

  isPure(): boolean {
    return false;
  }
}

function addGradient(byBin: Float64Array, bin: number, gradients: Float64Array, entry: number): void {
  byBin[bin << 1] += gradients[rowOf(entry) << 1];
  byBin[(bin << 1) | 1] += gradients[(rowOf(entry) << 1) | 1];
}
