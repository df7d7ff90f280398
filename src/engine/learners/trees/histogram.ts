import { BIN_COUNT } from './bins';
import { binOf } from './entries';
import { SET_WORDS } from './rules';

/** One column within one node: only the bins that hold rows, in order, each with its tally's two totals. */
export class Histogram {
  // One spare place lets the missing bin be tried at either end.
  readonly bins = new Int32Array(BIN_COUNT + 1);
  readonly sums = new Float64Array(BIN_COUNT + 1);
  readonly weights = new Float64Array(BIN_COUNT + 1);
  size = 0;
  private readonly occupied = new Int32Array(SET_WORDS);

  /** @param binCount How many bins the column has. */
  fill(
    tally: Tally,
    codes: Uint8Array,
    offset: number,
    binCount: number,
    entries: Int32Array,
    start: number,
    end: number,
  ): void {
    // In a small node it is cheaper to find the bins that hold rows than to look through them all.
    if (end - start < binCount) this.listBinsOf(codes, offset, entries, start, end);
    else for (this.size = 0; this.size < binCount; this.size++) this.bins[this.size] = this.size;
    tally.add(codes, offset, entries, start, end);
    tally.drain(this);
  }

  private listBinsOf(codes: Uint8Array, offset: number, entries: Int32Array, start: number, end: number): void {
    const { occupied, bins } = this;
    for (let i = start; i < end; i += 2) {
      const first = binOf(entries[i], codes, offset);
      const second = binOf(entries[Math.min(i + 1, end - 1)], codes, offset);
      occupied[first >> 5] |= 1 << first;
      occupied[second >> 5] |= 1 << second;
    }
    let size = 0;
    for (let word = 0; word < SET_WORDS; word++) {
      for (let bits = occupied[word]; bits !== 0; bits &= (bits - 1) | 0) bins[size++] = (word << 5) | lowestBit(bits);
      occupied[word] = 0;
    }
    this.size = size;
  }
}

/** What a tree adds up over rows. A leaf predicts about `sum / weight`. */
export interface Tally {
  totals(entries: Int32Array): { sum: number; weight: number };
  /** Adds `entries[start…end)` to their bins in the column that starts at `offset` in `codes`. */
  add(codes: Uint8Array, offset: number, entries: Int32Array, start: number, end: number): void;
  /** Moves what was added to the histogram's listed bins into it, dropping the empty ones. */
  drain(histogram: Histogram): void;
  isPure(sum: number, weight: number): boolean;
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & ((0 - bits) | 0));
}
