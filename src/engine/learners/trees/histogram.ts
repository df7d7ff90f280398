import { BIN_COUNT } from './bins';
import { labelOf, rowOf, weightOf } from './entries';
import { SET_WORDS } from './rules';

/** One column within one node: only the bins that hold rows, in order, each with its tally's two totals. */
export class Histogram {
  // One spare place lets the missing bin be tried at either end.
  readonly bins = new Int32Array(BIN_COUNT + 1);
  readonly sums = new Float64Array(BIN_COUNT + 1);
  readonly weights = new Float64Array(BIN_COUNT + 1);
  size = 0;
}

/** What a tree adds up over rows. A leaf predicts about `sum / weight`. */
export interface Tally {
  totals(entries: Int32Array): { sum: number; weight: number };
  fill(histogram: Histogram, codes: Uint8Array, offset: number, entries: Int32Array, start: number, end: number): void;
  isPure(sum: number, weight: number): boolean;
}

/** Below this many entries, noting which bins are hit costs less than looking through all of them. */
const FEW_ENTRIES = 160;

/** `sum` is the weight of the positives. */
export class ClassTally implements Tally {
  /** By bin, then label. Left zeroed after each use, as is `occupied`. */
  private readonly counts = new Int32Array(2 * BIN_COUNT);
  private readonly occupied = new Int32Array(SET_WORDS);

  totals(entries: Int32Array): { sum: number; weight: number } {
    let sum = 0;
    let weight = 0;
    for (let i = 0; i < entries.length; i++) {
      sum += weightOf(entries[i]) * labelOf(entries[i]);
      weight += weightOf(entries[i]);
    }
    return { sum, weight };
  }

  fill(histogram: Histogram, codes: Uint8Array, offset: number, entries: Int32Array, start: number, end: number): void {
    const { counts, occupied } = this;
    const few = end - start < FEW_ENTRIES;
    for (let i = start; i < end; i++) {
      const entry = entries[i];
      const bin = codes[(offset + rowOf(entry)) | 0];
      const place = (bin << 1) | labelOf(entry);
      counts[place] = (counts[place] + weightOf(entry)) | 0;
      if (few) occupied[bin >> 5] |= 1 << bin;
    }
    const { bins, sums, weights } = histogram;
    let size = 0;
    for (let word = 0; word < SET_WORDS; word++) {
      for (let bits = few ? occupied[word] : -1; bits !== 0; bits &= (bits - 1) | 0) {
        const bin = (word << 5) | lowestBit(bits);
        const weight = (counts[2 * bin] + counts[2 * bin + 1]) | 0;
        bins[size] = bin;
        sums[size] = counts[2 * bin + 1];
        weights[size] = weight;
        size += +(weight > 0);
        counts[2 * bin] = counts[2 * bin + 1] = 0;
      }
      occupied[word] = 0;
    }
    histogram.size = size;
  }

  isPure(sum: number, weight: number): boolean {
    return sum === 0 || sum === weight;
  }
}

/** For gradient boosting: `sum` adds up residuals and `weight` curvatures. */
export class GradientTally implements Tally {
  private readonly totalsByBin = new Float64Array(2 * BIN_COUNT);
  private readonly occupied = new Int32Array(SET_WORDS);

  /** @param gradients Each row's residual, then its curvature. */
  constructor(private readonly gradients: Float32Array) {}

  totals(entries: Int32Array): { sum: number; weight: number } {
    let sum = 0;
    let weight = 0;
    for (let i = 0; i < entries.length; i++) {
      sum += this.gradients[2 * rowOf(entries[i])];
      weight += this.gradients[2 * rowOf(entries[i]) + 1];
    }
    return { sum, weight };
  }

  fill(histogram: Histogram, codes: Uint8Array, offset: number, entries: Int32Array, start: number, end: number): void {
    const { gradients, totalsByBin, occupied } = this;
    for (let i = start; i < end; i++) {
      const row = rowOf(entries[i]);
      const bin = codes[(offset + row) | 0];
      totalsByBin[bin << 1] += gradients[row << 1];
      totalsByBin[(bin << 1) | 1] += gradients[(row << 1) | 1];
      occupied[bin >> 5] |= 1 << bin;
    }
    const { bins, sums, weights } = histogram;
    let size = 0;
    for (let word = 0; word < SET_WORDS; word++) {
      for (let bits = occupied[word]; bits !== 0; bits &= (bits - 1) | 0) {
        const bin = (word << 5) | lowestBit(bits);
        bins[size] = bin;
        sums[size] = totalsByBin[2 * bin];
        weights[size++] = totalsByBin[2 * bin + 1];
        totalsByBin[2 * bin] = totalsByBin[2 * bin + 1] = 0;
      }
      occupied[word] = 0;
    }
    histogram.size = size;
  }

  isPure(): boolean {
    return false;
  }
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & (-bits | 0));
}
