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
  /** `LANES` targets each, interleaved by coordinate. Plain arrays of doubles read a third faster than typed ones. */
  private readonly panels: number[][] = [];
  private readonly norms: Float64Array;
  private readonly squared: Float64Array;
  private readonly offsets: number[];
  private readonly factors: number[];

  constructor({ count, width, values }: Points) {
    const padded = Math.ceil(count / LANES) * LANES;
    this.count = count;
    this.width = width;
    this.norms = new Float64Array(padded);
    this.squared = new Float64Array(padded);
    this.offsets = new Array<number>(width).fill(0);
    this.factors = doubles(width);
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
      const panel = panels[i / LANES];
      // prettier-ignore
      let a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
      for (let term = 0; term < terms; term++) {
        const at = offsets[term];
        const factor = factors[term];
        a += factor * panel[at];
        b += factor * panel[at + 1];
        c += factor * panel[at + 2];
        d += factor * panel[at + 3];
        e += factor * panel[at + 4];
        f += factor * panel[at + 5];
        g += factor * panel[at + 6];
        h += factor * panel[at + 7];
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

/** Filled with a fraction and without holes, so that the engine stores it as bare doubles from the start. */
function doubles(length: number): number[] {
  const array = [0.5];
  while (array.length < length) array.push(0.5);
  return array;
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
