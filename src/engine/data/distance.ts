import type { Points } from './points';

/** Targets measured against at once. Their sums stay in registers, and no addition waits for the one before. */
const LANES = 8;

/**
 * Squared Euclidean distances from one point at a time to a fixed set of targets: the kernel under neighbours,
 * k-means, silhouettes and the SVM. It takes |a|² + |b|² − 2a·b over the point's non-zero coordinates only,
 * so a one-hot column costs one step however many levels it has. Equal points are exactly 0 apart.
 */
export class Distances {
  readonly count: number;
  private readonly width: number;
  /** Panels of `LANES` targets, interleaved by coordinate. */
  private readonly panels: Float64Array;
  private readonly norms: Float64Array;
  private readonly squared: Float64Array;
  private readonly offsets: Int32Array;
  private readonly factors: Float64Array;

  constructor({ count, width, values }: Points) {
    const padded = Math.ceil(count / LANES) * LANES;
    this.count = count;
    this.width = width;
    this.panels = new Float64Array(padded * width);
    this.norms = new Float64Array(padded);
    this.squared = new Float64Array(padded);
    this.offsets = new Int32Array(width);
    this.factors = new Float64Array(width);
    for (let i = 0; i < count; i++) {
      const first = (i - (i % LANES)) * width + (i % LANES);
      let norm = 0;
      for (let d = 0; d < width; d++) {
        const value = values[i * width + d];
        this.panels[first + d * LANES] = value;
        norm += value * value;
      }
      this.norms[i] = norm;
    }
  }

  /**
   * From one of `points` to each of the first `count` targets. Rounding can leave a distance just below zero.
   * @returns A buffer that the next call overwrites. Entries from `count` on mean nothing.
   */
  from({ values }: Points, point: number, count = this.count): Float64Array {
    const { width, panels, norms, squared, offsets, factors } = this;
    let terms = 0;
    let norm = 0;
    for (let d = 0; d < width; d++) {
      const value = values[point * width + d];
      if (value === 0) continue;
      offsets[terms] = d * LANES;
      factors[terms++] = value;
      norm += value * value;
    }
    for (let i = 0; i < count; i += LANES) {
      const panel = i * width;
      // prettier-ignore
      let a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
      for (let term = 0; term < terms; term++) {
        // `| 0` spares the compiler an overflow check on every index.
        const at = (panel + offsets[term]) | 0;
        const factor = factors[term];
        a += factor * panels[at];
        b += factor * panels[(at + 1) | 0];
        c += factor * panels[(at + 2) | 0];
        d += factor * panels[(at + 3) | 0];
        e += factor * panels[(at + 4) | 0];
        f += factor * panels[(at + 5) | 0];
        g += factor * panels[(at + 6) | 0];
        h += factor * panels[(at + 7) | 0];
      }
      squared[i] = norm + norms[i] - 2 * a;
      squared[i + 1] = norm + norms[i + 1] - 2 * b;
      squared[i + 2] = norm + norms[i + 2] - 2 * c;
      squared[i + 3] = norm + norms[i + 3] - 2 * d;
      squared[i + 4] = norm + norms[i + 4] - 2 * e;
      squared[i + 5] = norm + norms[i + 5] - 2 * f;
      squared[i + 6] = norm + norms[i + 6] - 2 * g;
      squared[i + 7] = norm + norms[i + 7] - 2 * h;
    }
    return squared;
  }
}
