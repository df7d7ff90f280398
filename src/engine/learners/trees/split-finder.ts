// Finding a column's best split from its histogram.
import { BIN_COUNT, MISSING_BIN } from '../../features/binner';
import { swap } from '../../math/arrays';
import type { Random } from '../../math/random';
import { histogramPool, type Histogram } from './histograms';
import type { TreeParams } from './params';
import { gathered, type BinRange } from './small-node';
import { SET_WORDS, thresholdRule } from './rules';

/** One column's way of splitting a node. */
export class Split {
  column = 0;
  /** The sum of the children's `leafGain`, less any split penalty, or −∞ if the column has no valid split. */
  gain = -Infinity;
  leftSum = 0;
  leftWeight = 0;
  /** How many candidate splits it was chosen from. */
  alternatives = 0;
  /** A threshold rule, or −1 for the categories in `rightBins`. */
  rule = 0;
  readonly rightBins = new Int32Array(SET_WORDS);
}

const keys = new Float64Array(BIN_COUNT);

/** Finds splits in one node after another. Sums and weights are in the histogram builder's fixed-point units. */
export class SplitFinder {
  minLeafWeight = 0;
  private readonly byEntropy: boolean;
  private readonly byGainRatio: boolean;
  private readonly triesRandom: boolean;
  private readonly triesAll: boolean;
  private l2 = NaN;
  private penaltyPerBit = NaN;
  private sum = 0;
  private weight = 0;
  private minWeight = 0;

  constructor(private readonly params: TreeParams) {
    this.byEntropy = params.criterion !== 'variance';
    this.byGainRatio = params.criterion === 'gain-ratio';
    this.triesRandom = params.splitPenalty > 0;
    this.triesAll = params.splitPenalty < Infinity;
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
    const { bins, sums, weights } = histogramPool;
    const size = end - start;
    // C4.5 also requires each side of a numeric split to have a twentieth of the rows, or 25 if that is less.
    this.minWeight = Math.max(this.minLeafWeight, this.byGainRatio ? Math.min(25, ((this.weight + 19) / 20) | 0) : 0);
    split.gain = -Infinity;
    split.alternatives = size - 1;
    const hasMissing = bins[start] === MISSING_BIN;
    // The missing bin comes first, so it is tried on the left. A copy after the last bin tries it on the right.
    bins[end] = MISSING_BIN;
    sums[end] = sums[start];
    weights[end] = weights[start];
    // A wholly random split draws that side too.
    const drawsSide = hasMissing && !this.triesAll && size > 2;
    const firstSide = drawsSide ? start + random.below(2) : start;
    const lastSide = drawsSide ? firstSide : start + +hasMissing;
    for (let first = firstSide; first <= lastSide; first++) {
      let threshold = -1;
      if (this.triesRandom) {
        const drawn = bins[first] + random.below(bins[end - 1] - bins[first]);
        if (this.tryOne(first, lastAtOrBelow(first, end, drawn), split)) threshold = drawn;
      }
      const last = this.triesAll ? this.search(first, first + size, 31 - Math.clz32(size), split) : -1;
      if (last >= 0) threshold = thresholdBetween(bins[last], bins[last + 1]);
      if (threshold >= 0) split.rule = thresholdRule(threshold, hasMissing ? first > start : this.rightIsLarger(split));
    }
  }

  /**
   * The wholly random split of a small node's class entries, which needs only their `range` of bins. It is the split
   * that `splitNumbers` would draw, without the cost of a histogram. No cell may be missing.
   */
  splitRange({ low, high }: BinRange, size: number, split: Split, random: Random): void {
    const drawn = low + random.below(high - low);
    let leftSum = 0;
    let leftWeight = 0;
    for (let i = 0; i < size; i++) {
      // The shift gives a mask of all ones for a row that goes left, and 0 for any other.
      const weight = gathered.weights[i] & ((gathered.bins[i] - drawn - 1) >> 31);
      leftWeight = (leftWeight + weight) | 0;
      leftSum = (leftSum + (weight & gathered.positive[i])) | 0;
    }
    this.minWeight = this.minLeafWeight;
    split.gain = -Infinity;
    if (this.keepIfBetter(leftSum, leftWeight, split)) split.rule = thresholdRule(drawn, this.rightIsLarger(split));
  }

  splitCategories(histogram: Histogram, split: Split, random: Random): void {
    const { sums, weights } = histogramPool;
    const { start, end } = histogram;
    const size = end - start;
    this.minWeight = this.minLeafWeight;
    split.gain = -Infinity;
    split.alternatives = size - 1;
    split.rule = -1;
    if (this.triesRandom) {
      // A subset and its complement make the same split, so only the smaller is drawn.
      const drawn = 1 + random.below(size - 1);
      const last = start + Math.min(drawn, size - drawn) - 1;
      for (let i = start; i <= last; i++) swapSlots(i, i + random.below(end - i));
      if (this.tryOne(start, last, split)) this.sendRight(histogram, last, split);
    }
    if (this.triesAll) {
      // With two classes, the best subset of categories is found by sorting them by mean and splitting that order.
      for (let i = 0; i < size; i++) keys[i] = sums[start + i] / (weights[start + i] + this.l2);
      sortByKeys(start, size);
      const last = this.search(start, end, size - 2, split);
      if (last >= 0) this.sendRight(histogram, last, split);
    }
  }

  /** An unseen category, or a missing cell in a node that had none, goes to the larger child. */
  private rightIsLarger(split: Split): boolean {
    return split.leftWeight < this.weight - split.leftWeight;
  }

  private sendRight({ start, end }: Histogram, lastOnLeft: number, split: Split): void {
    const { bins } = histogramPool;
    const othersRight = this.rightIsLarger(split);
    for (let word = 0; word < SET_WORDS; word++) split.rightBins[word] = othersRight ? -1 : 0;
    for (let i = start; i < end; i++) if (i > lastOnLeft !== othersRight) split.rightBins[bins[i] >> 5] ^= 1 << bins[i];
  }

  /**
   * Tries every split of the histogram slots `start…end`, charging the split penalty for `bits` bits.
   * @returns The slot of the last bin on the left, or −1 if none beats the one in `split`.
   */
  private search(start: number, end: number, bits: number, split: Split): number {
    const { sums, weights } = histogramPool;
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

  /** Tries the split with the slots `first…last` on its left, and returns whether it replaced the one in `split`. */
  private tryOne(first: number, last: number, split: Split): boolean {
    const { sums, weights } = histogramPool;
    let leftSum = 0;
    let leftWeight = 0;
    for (let i = first; i <= last; i++) {
      leftSum = (leftSum + sums[i]) | 0;
      leftWeight = (leftWeight + weights[i]) | 0;
    }
    return this.keepIfBetter(leftSum, leftWeight, split);
  }

  /** Puts these left-side totals in `split` if they give valid children and a higher gain, and returns whether they did. */
  private keepIfBetter(leftSum: number, leftWeight: number, split: Split): boolean {
    const { minWeight, byEntropy, l2 } = this;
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
  while (last + 1 < end && histogramPool.bins[last + 1] <= bin) last++;
  return last;
}

function swapSlots(a: number, b: number): void {
  swap(histogramPool.bins, a, b);
  swap(histogramPool.sums, a, b);
  swap(histogramPool.weights, a, b);
}

/** Insertion sort: a node rarely holds more than a few dozen categories. */
function sortByKeys(start: number, size: number): void {
  const { bins, sums, weights } = histogramPool;
  for (let i = 1; i < size; i++) {
    const key = keys[i];
    const bin = bins[start + i];
    const sum = sums[start + i];
    const weight = weights[start + i];
    let at = start + i;
    for (; at > start && keys[at - start - 1] > key; at--) {
      keys[at - start] = keys[at - start - 1];
      bins[at] = bins[at - 1];
      sums[at] = sums[at - 1];
      weights[at] = weights[at - 1];
    }
    keys[at - start] = key;
    bins[at] = bin;
    sums[at] = sum;
    weights[at] = weight;
  }
}

/** Class weights are whole numbers, so x·log x is looked up. Like `workspace`, the table is seldom replaced. */
const xLogX = { table: new Float64Array(2 ** 20), filled: 1 };

export function prepareEntropy(mostWeight: number): void {
  if (mostWeight >= xLogX.table.length) Object.assign(xLogX, { table: new Float64Array(2 * mostWeight), filled: 1 });
  for (let x = xLogX.filled; x <= mostWeight; xLogX.filled = ++x) xLogX.table[x] = x * Math.log(x);
}

/** `whole` times the binary entropy of `part / whole`, in nats. `prepareEntropy` must have been called for `whole`. */
export function information(part: number, whole: number): number {
  const { table } = xLogX;
  return table[whole] - table[part] - table[(whole - part) | 0];
}

/** How well one value fits a node's rows. A split's improvement is the sum of this for its children, less its own. */
export function leafGain(sum: number, weight: number, byEntropy: boolean, l2: number): number {
  return byEntropy ? -information(sum, weight) : sum * (sum / (weight + l2));
}
