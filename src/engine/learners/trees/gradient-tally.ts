import { binOf, rowOf } from './entries';
import { counts, markOccupied, type Tally, type Totals } from './tally';
import { workspace } from './workspace';

/** A tree's gradients add up to this many units. The rest of an integer's range is room for rounding. */
const UNITS = 2 ** 29;

/** For gradient boosting: `sum` adds up residuals and `weight` curvatures. */
export class GradientTally implements Tally {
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
      const curvature = (gradients[place + 1] * perOne + 1) | 0;
      amounts[place] = curvature - residual;
      amounts[place + 1] = residual;
      sum += residual;
      weight += curvature;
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
      count(aBin, amounts, a);
      count(bBin, amounts, b);
    }
    if (i < end) count(binOf(entries[i], codes, offset), amounts, entries[i]);
  }

  isPure(): boolean {
    return false;
  }
}

function count(bin: number, amounts: Int32Array, entry: number): void {
  counts[bin << 1] += amounts[rowOf(entry) << 1];
  counts[(bin << 1) | 1] += amounts[(rowOf(entry) << 1) | 1];
  markOccupied(bin);
}
