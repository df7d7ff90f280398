// Histogram builders, which add up a node's class counts or gradients by bin.
import { BIN_COUNT } from '../../features/binner';
import { binOf, labelOf, rowOf, weightOf } from './entries';
import { workspace } from './partition';
import { SET_WORDS } from './rules';

/** What a tree adds up over rows, in whole units. A leaf predicts about `sum / weight`. */
export interface HistogramBuilder {
  /** Readies the tally for a tree on these entries. */
  start(entries: Int32Array): Totals;
  /** Adds the entries `start…end` to `counts`, by their bins in the column that starts at `offset` in `codes`. */
  add(codes: Uint8Array, offset: number, start: number, end: number): void;
  isPure(sum: number, weight: number): boolean;
}

export interface Totals {
  readonly sum: number;
  readonly weight: number;
  /** What one unit is worth. */
  readonly unit: number;
}

/** For each bin, its weight less its sum and then its sum: with classes, its negatives and its positives. */
export const counts = new Int32Array(2 * BIN_COUNT);
/**
 * The set of bins that have been added to. Whoever reads the two leaves them empty.
 * Without a buffer of its own so small an array would move with the heap, and have no address to compile in.
 */
export const occupied = new Int32Array(new ArrayBuffer(4 * SET_WORDS));

export function markOccupied(bin: number): void {
  occupied[bin >> 5] |= 1 << bin;
}

/** `sum` is the weight of the positives. */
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
  markOccupied(bin);
}

/** A tree's gradients add up to this many units. The rest of an integer's range is room for rounding. */
const UNITS = 2 ** 29;

/** For gradient boosting: `sum` adds up residuals and `weight` curvatures. */
export class GradientHistograms implements HistogramBuilder {
  /** Each row's two amounts, as `counts` holds them. */
  private readonly amounts: Int32Array;

  /** @param gradients Each row's residual, then its curvature. */
  constructor(private readonly gradients: Float64Array) {
    this.amounts = new Int32Array(gradients.length);
  }

  start(entries: Int32Array): Totals {
    const { gradients, amounts } = this;
    let size = 1;
    for (let i = 0; i < entries.length; i++) {
      size += Math.abs(gradients[2 * rowOf(entries[i])]) + gradients[2 * rowOf(entries[i]) + 1];
    }
    const perOne = UNITS / size;
    let sum = 0;
    let weight = 0;
    for (let i = 0; i < entries.length; i++) {
      const place = 2 * rowOf(entries[i]);
      const residual = (gradients[place] * perOne) | 0;
      // Never 0, which is how an empty bin is known.
      const hessian = (gradients[place + 1] * perOne + 1) | 0;
      amounts[place] = hessian - residual;
      amounts[place + 1] = residual;
      sum += residual;
      weight += hessian;
    }
    return { sum, weight, unit: 1 / perOne };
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
  markOccupied(bin);
}
