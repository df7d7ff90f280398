// Histogram builders, which add up a node's class counts or gradients by bin.
import { BIN_COUNT } from '../../features/binner';
import { binOf, labelOf, rowOf, weightOf } from './entries';
import { workspace } from './partition';

/** Adds up two totals over rows, as integers. A leaf predicts about `sum / weight`. */
export interface HistogramBuilder {
  /** Prepares for a tree on these entries, and returns the root's totals. */
  start(entries: Int32Array): Totals;
  /** Adds the entries `start…end` to `counts`, by their bins in the column that starts at `offset` in `codes`. */
  add(codes: Uint8Array, offset: number, start: number, end: number): void;
  isPure(sum: number, weight: number): boolean;
}

interface Totals {
  readonly sum: number;
  readonly weight: number;
  /** The totals are in fixed point. Multiplying them by this gives their real values. */
  readonly unit: number;
}

/**
 * Each bin has the pair `weight − sum` and `sum`. In a classification tree these are its negatives and its positives.
 * Code that reads a pair must clear it.
 */
export const counts = new Int32Array(2 * BIN_COUNT);

/** For classification trees: `sum` is the weight of the positives, and `weight` that of all rows. */
export const classHistograms: HistogramBuilder = {
  start(entries) {
    let sum = 0;
    let weight = 0;
    for (let i = 0; i < entries.length; i++) {
      sum += weightOf(entries[i]) * labelOf(entries[i]);
      weight += weightOf(entries[i]);
    }
    return { sum, weight, unit: 1 };
  },

  add(codes, offset, start, end) {
    const { entries } = workspace;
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
      countRow(aBin, a);
      countRow(bBin, b);
      countRow(cBin, c);
      countRow(dBin, d);
    }
    for (; i < end; i++) countRow(binOf(entries[i], codes, offset), entries[i]);
  },

  isPure: (sum, weight) => sum === 0 || sum === weight,
};

function countRow(bin: number, entry: number): void {
  counts[(bin << 1) | labelOf(entry)] += weightOf(entry);
}

/**
 * Gradients are scaled so that a tree's total size is this integer. The rest of the 32-bit range is room for rounding.
 */
const UNITS = 2 ** 29;

/** For gradient boosting: `sum` adds up residuals and `weight` hessians. */
export class GradientHistograms implements HistogramBuilder {
  /** Each row's fixed-point pair, in the layout of `counts`. */
  private readonly amounts: Int32Array;

  /** @param gradients Each row's residual, followed by its hessian. */
  constructor(private readonly gradients: Float64Array) {
    this.amounts = new Int32Array(gradients.length);
  }

  start(entries: Int32Array): Totals {
    const { gradients, amounts } = this;
    let size = 1;
    for (let i = 0; i < entries.length; i++) {
      size += Math.abs(gradients[2 * rowOf(entries[i])]) + gradients[2 * rowOf(entries[i]) + 1];
    }
    const scale = UNITS / size;
    let sum = 0;
    let weight = 0;
    for (let i = 0; i < entries.length; i++) {
      const at = 2 * rowOf(entries[i]);
      const residual = (gradients[at] * scale) | 0;
      // The hessian is at least 1, because a weight of 0 marks an empty bin.
      const hessian = (gradients[at + 1] * scale + 1) | 0;
      amounts[at] = hessian - residual;
      amounts[at + 1] = residual;
      sum += residual;
      weight += hessian;
    }
    return { sum, weight, unit: 1 / scale };
  }

  add(codes: Uint8Array, offset: number, start: number, end: number): void {
    const { entries } = workspace;
    const { amounts } = this;
    let i = start;
    for (; i + 1 < end; i = (i + 2) | 0) {
      const a = entries[i];
      const b = entries[(i + 1) | 0];
      const aBin = binOf(a, codes, offset);
      const bBin = binOf(b, codes, offset);
      addGradient(aBin, amounts, a);
      addGradient(bBin, amounts, b);
    }
    if (i < end) addGradient(binOf(entries[i], codes, offset), amounts, entries[i]);
  }

  isPure(): boolean {
    return false;
  }
}

function addGradient(bin: number, amounts: Int32Array, entry: number): void {
  counts[bin << 1] += amounts[rowOf(entry) << 1];
  counts[(bin << 1) | 1] += amounts[(rowOf(entry) << 1) | 1];
}
