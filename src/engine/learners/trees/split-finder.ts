// Finding a column's best split from its histogram.
import { BIN_COUNT, MISSING_BIN } from '../../features/binner';
import type { Random } from '../../math/random';
import { places, type Histogram } from './histograms';
import type { TreeParams } from './params';
import { SET_WORDS, thresholdRule } from './rules';

/** One column's way of splitting a node. */
export class Split {
  column = 0;
  /** The children's fit, or −∞ if the column allows no cut. */
  gain = -Infinity;
  leftSum = 0;
  leftWeight = 0;
  /** How many cuts it was chosen from. */
  alternatives = 0;
  /** A threshold rule, or −1 for the categories in `rightBins`. */
  rule = 0;
  readonly rightBins = new Int32Array(SET_WORDS);
}

const keys = new Float64Array(BIN_COUNT);

/** Finds cuts in one node after another. It counts in the tally's units. */
export class SplitFinder {
  minLeafWeight = 0;
  private readonly byEntropy: boolean;
  private readonly byGainRatio: boolean;
  private readonly draws: boolean;
  private readonly searches: boolean;
  private l2 = NaN;
  private penaltyPerBit = NaN;
  private sum = 0;
  private weight = 0;
  private minWeight = 0;

  constructor(private readonly params: TreeParams) {
    this.byEntropy = params.criterion !== 'variance';
    this.byGainRatio = params.criterion === 'gain-ratio';
    this.draws = params.splitPenalty > 0;
    this.searches = params.splitPenalty < Infinity;
  }

  enterTree(unit: number): void {
    this.minLeafWeight = Math.ceil(this.params.minLeafWeight / unit) | 0;
    this.l2 = this.params.l2 / unit;
    this.penaltyPerBit = this.params.splitPenalty / unit;
  }

  enterNode(sum: number, weight: number): void {
    this.sum = sum;
    this.weight = weight;
  }

  splitNumbers({ start, end }: Histogram, split: Split, random: Random): void {
    const { bins, sums, weights } = places;
    const size = end - start;
    // C4.5 also asks a numeric cut for a twentieth of the rows, up to 25, on each side.
    this.minWeight = Math.max(this.minLeafWeight, this.byGainRatio ? Math.min(25, ((this.weight + 19) / 20) | 0) : 0);
    split.gain = -Infinity;
    split.alternatives = size - 1;
    const hasMissing = bins[start] === MISSING_BIN;
    // Missing cells are tried on the left, where they stand, and on the right, as a copy past the last bin.
    bins[end] = MISSING_BIN;
    sums[end] = sums[start];
    weights[end] = weights[start];
    for (let first = start; first <= start + +hasMissing; first++) {
      let threshold = -1;
      if (this.draws) {
        const drawn = bins[first] + random.below(bins[end - 1] - bins[first]);
        if (this.tryOne(first, lastAtOrBelow(first, end, drawn), split)) threshold = drawn;
      }
      const last = this.searches ? this.search(first, first + size, 31 - Math.clz32(size), split) : -1;
      if (last >= 0) threshold = thresholdBetween(bins[last], bins[last + 1]);
      if (threshold >= 0) split.rule = thresholdRule(threshold, hasMissing ? first > start : this.rightIsLarger(split));
    }
  }

  splitCategories(histogram: Histogram, split: Split, random: Random): void {
    const { sums, weights } = places;
    const { start, end } = histogram;
    const size = end - start;
    this.minWeight = this.minLeafWeight;
    split.gain = -Infinity;
    split.alternatives = size - 1;
    split.rule = -1;
    if (this.draws) {
      for (let i = 0; i < size; i++) keys[i] = random.uniform();
      sortByKeys(start, size);
      const last = start + random.below(size - 1);
      if (this.tryOne(start, last, split)) this.sendRight(histogram, last, split);
    }
    if (this.searches) {
      // With two classes, the best subset of categories is a cut through their order by mean.
      for (let i = 0; i < size; i++) keys[i] = sums[start + i] / (weights[start + i] + this.l2);
      sortByKeys(start, size);
      const last = this.search(start, end, size - 2, split);
      if (last >= 0) this.sendRight(histogram, last, split);
    }
  }

  /** What a node never saw, be it a category or a missing cell, follows the larger part of its rows. */
  private rightIsLarger(split: Split): boolean {
    return split.leftWeight < this.weight - split.leftWeight;
  }

  private sendRight({ start, end }: Histogram, lastOnLeft: number, split: Split): void {
    const { bins } = places;
    const othersRight = this.rightIsLarger(split);
    for (let word = 0; word < SET_WORDS; word++) split.rightBins[word] = othersRight ? -1 : 0;
    for (let i = start; i < end; i++) if (i > lastOnLeft !== othersRight) split.rightBins[bins[i] >> 5] ^= 1 << bins[i];
  }

  /**
   * Tries every cut through the places `start…end`, each paying the toll for `bits` of choice.
   * @returns The place of the last bin on the left, or −1 if no cut beats the one in `split`.
   */
  private search(start: number, end: number, bits: number, split: Split): number {
    const { sums, weights } = places;
    const { sum, weight, minWeight, byEntropy, l2 } = this;
    const penalty = this.penaltyPerBit * bits;
    let best = -1;
    let bestGain = split.gain + penalty;
    for (let i = start, leftSum = 0, leftWeight = 0; i < end; i++) {
      leftSum = (leftSum + sums[i]) | 0;
      leftWeight = (leftWeight + weights[i]) | 0;
      const rightWeight = (weight - leftWeight) | 0;
      if (leftWeight < minWeight) continue;
      if (rightWeight < minWeight) break;
      const gain =
        leafGain(leftSum, leftWeight, byEntropy, l2) + leafGain((sum - leftSum) | 0, rightWeight, byEntropy, l2);
      if (gain <= bestGain) continue;
      best = i;
      bestGain = gain;
      split.leftSum = leftSum;
      split.leftWeight = leftWeight;
    }
    if (best >= 0) split.gain = bestGain - penalty;
    return best;
  }

  /** @returns Whether the cut that has the places `first…last` on its left beats the one in `split`. */
  private tryOne(first: number, last: number, split: Split): boolean {
    const { sums, weights } = places;
    const { minWeight, byEntropy, l2 } = this;
    let leftSum = 0;
    let leftWeight = 0;
    for (let i = first; i <= last; i++) {
      leftSum = (leftSum + sums[i]) | 0;
      leftWeight = (leftWeight + weights[i]) | 0;
    }
    const rightWeight = this.weight - leftWeight;
    if (leftWeight < minWeight || rightWeight < minWeight) return false;
    const gain =
      leafGain(leftSum, leftWeight, byEntropy, l2) + leafGain(this.sum - leftSum, rightWeight, byEntropy, l2);
    if (gain <= split.gain) return false;
    split.gain = gain;
    split.leftSum = leftSum;
    split.leftWeight = leftWeight;
    return true;
  }
}

function thresholdBetween(leftBin: number, rightBin: number): number {
  if (leftBin === MISSING_BIN) return MISSING_BIN;
  return rightBin === MISSING_BIN ? BIN_COUNT - 1 : (leftBin + rightBin - 1) >> 1;
}

function lastAtOrBelow(first: number, end: number, bin: number): number {
  let last = first;
  while (last + 1 < end && places.bins[last + 1] <= bin) last++;
  return last;
}

/** Insertion sort: a node rarely holds more than a few dozen categories. */
function sortByKeys(start: number, size: number): void {
  const { bins, sums, weights } = places;
  for (let i = 1; i < size; i++) {
    const key = keys[i];
    const bin = bins[start + i];
    const sum = sums[start + i];
    const weight = weights[start + i];
    let place = start + i;
    for (; place > start && keys[place - start - 1] > key; place--) {
      keys[place - start] = keys[place - start - 1];
      bins[place] = bins[place - 1];
      sums[place] = sums[place - 1];
      weights[place] = weights[place - 1];
    }
    keys[place - start] = key;
    bins[place] = bin;
    sums[place] = sum;
    weights[place] = weight;
  }
}

/** Class weights are whole numbers, so x·log x is looked up. Like `workspace`, the table is seldom replaced. */
const xLogX = { table: new Float64Array(2 ** 20), filled: 1 };

export function prepareEntropy(mostWeight: number): void {
  if (mostWeight >= xLogX.table.length) Object.assign(xLogX, { table: new Float64Array(2 * mostWeight), filled: 1 });
  for (let x = xLogX.filled; x <= mostWeight; xLogX.filled = ++x) xLogX.table[x] = x * Math.log(x);
}

/** The entropy, in nats, of a part and the rest of a whole, times the whole, which `prepareEntropy` has covered. */
export function information(part: number, whole: number): number {
  const { table } = xLogX;
  return table[whole] - table[part] - table[(whole - part) | 0];
}

/** How well a node's rows are fitted by one value. A split's gain is its children's fit less its own. */
export function leafGain(sum: number, weight: number, byEntropy: boolean, l2: number): number {
  return byEntropy ? -information(sum, weight) : sum * (sum / (weight + l2));
}
