import { binOf, labelOf, weightOf } from './entries';
import { counts, markOccupied, type Tally } from './tally';
import { workspace } from './workspace';

/** `sum` is the weight of the positives. */
export const classTally: Tally = {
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
      count(aBin, a);
      count(bBin, b);
      count(cBin, c);
      count(dBin, d);
    }
    for (; i < end; i++) count(binOf(entries[i], codes, offset), entries[i]);
  },

  isPure: (sum, weight) => sum === 0 || sum === weight,
};

function count(bin: number, entry: number): void {
  counts[(bin << 1) | labelOf(entry)] += weightOf(entry);
  markOccupied(bin);
}
