import { Combination, doubles, LANES } from './combination';
import type { Points } from './points';

/**
 * Squared Euclidean distances from one point at a time to a fixed set of targets, as |a|² + |b|² − 2a·b: the kernel
 * under neighbours, k-means, silhouettes and the SVM. Equal points are exactly 0 apart.
 */
export class Distances {
  readonly count: number;
  private readonly width: number;
  /** `LANES` targets each, interleaved by coordinate. */
  private readonly panels: number[][] = [];
  private readonly norms: Float64Array;
  private readonly squared: Float64Array;
  private readonly point: Combination;

  constructor({ count, width, values }: Points) {
    const padded = Math.ceil(count / LANES) * LANES;
    this.count = count;
    this.width = width;
    this.norms = new Float64Array(padded);
    this.squared = new Float64Array(padded);
    this.point = new Combination(width, LANES);
    const blank = doubles(LANES * width);
    for (let i = 0; i < count; i++) {
      const lane = i % LANES;
      if (lane === 0) this.panels.push(blank.slice());
      const panel = this.panels[this.panels.length - 1];
      let norm = 0;
      for (let d = 0; d < width; d++) {
        const value = values[i * width + d];
        panel[d * LANES + lane] = value;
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
    const { width, panels, norms, squared } = this;
    const norm = this.point.load(values, point * width, width, 1);
    for (let i = 0; i < count; i += LANES) this.point.multiply(panels[i / LANES], 0, squared, i);
    for (let i = 0; i < count; i++) squared[i] = norm + norms[i] - 2 * squared[i];
    return squared;
  }
}

/** For one pair. Many pairs are cheaper by `Distances`. */
export function distanceBetween({ width, values }: Points, i: number, { values: others }: Points, j: number): number {
  let even = 0;
  let odd = 0;
  let at = i * width;
  let other = j * width;
  for (const last = at + width - 1; at < last; at += 2, other += 2) {
    const first = values[at] - others[other];
    const second = values[at + 1] - others[other + 1];
    even += first * first;
    odd += second * second;
  }
  const unpaired = width % 2 === 1 ? values[at] - others[other] : 0;
  return Math.sqrt(even + odd + unpaired * unpaired);
}
