// Points and the Euclidean distances between them.
import { doubles, LANES, MatrixVectorProduct } from './linear-algebra';

/** Rows as coordinates. Row-major: coordinate `d` of point `i` is at `i * width + d`. */
export interface Points {
  readonly count: number;
  readonly width: number;
  readonly values: Float64Array;
}

/** The points at each of `positions`. */
export function pickPoints({ width, values }: Points, positions: Int32Array): Points {
  const picked = new Float64Array(positions.length * width);
  for (let i = 0; i < positions.length; i++) {
    const from = positions[i] * width;
    for (let d = 0; d < width; d++) picked[i * width + d] = values[from + d];
  }
  return { count: positions.length, width, values: picked };
}

/** Targets are stored in blocks of about this many cells, since a single array could be longer than V8 allows. */
const BLOCK_CELLS = 8192;

/**
 * Squared Euclidean distances from one point at a time to a fixed set of targets, computed as |a|² + |b|² − 2a·b.
 * Neighbour search, k-means, silhouettes and the SVM all use it. Equal points are exactly 0 apart.
 */
export class Distances {
  readonly count: number;
  private readonly width: number;
  private readonly blocks: number[][] = [];
  private readonly blockTargets: number;
  private readonly squared: Float64Array;
  private readonly point: MatrixVectorProduct;

  constructor(targets: Points) {
    const { count, width } = targets;
    this.count = count;
    this.width = width;
    this.blockTargets = LANES * Math.ceil(BLOCK_CELLS / LANES / (width + 1));
    for (let start = 0; start < count; start += this.blockTargets) {
      this.blocks.push(packBlock(targets, start, Math.min(this.blockTargets, count - start)));
    }
    this.squared = new Float64Array(count + LANES);
    this.point = new MatrixVectorProduct(width + 1, LANES, LANES * (width + 1));
  }

  /**
   * From one of `points` to each of the first `count` targets. Rounding can leave a distance just below zero.
   * @returns A buffer that the next call overwrites. Entries from `count` on mean nothing.
   */
  from({ values }: Points, point: number, count = this.count): Float64Array {
    const { width, blocks, blockTargets, squared } = this;
    const norm = this.point.load(values, point * width, width, 1);
    this.point.addRow(width);
    for (let block = 0, start = 0; start < count; start += blockTargets) {
      this.point.multiply(blocks[block++], Math.min(blockTargets, count - start), squared, start, norm);
    }
    return squared;
  }
}

/** Each point's coordinates times −2 and then its squared length, interleaved in groups of `LANES`. */
function packBlock({ width, values }: Points, start: number, count: number): number[] {
  const block = doubles(LANES * Math.ceil(count / LANES) * (width + 1));
  for (let i = 0; i < count; i++) {
    const first = (i - (i % LANES)) * (width + 1) + (i % LANES);
    let norm = 0;
    for (let d = 0; d < width; d++) {
      const value = values[(start + i) * width + d];
      block[first + d * LANES] = -2 * value;
      norm += value * value;
    }
    block[first + width * LANES] = norm;
  }
  return block;
}

/** The distance, not squared, between one pair of points. For many pairs `Distances` is faster. */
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
