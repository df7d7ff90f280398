import type { Random } from '../../data/random';
import { BIN_COUNT, MISSING_BIN } from './bins';
import type { Growth } from './growth';
import type { Histogram } from './histogram';
import { fitOf } from './impurity';
import { SET_WORDS, thresholdRule } from './rules';

/** One column's way of splitting a node. */
export class Cut {
  column = 0;
  /** The children's fit, or −∞ if the column allows no cut. */
  fit = -Infinity;
  leftSum = NaN;
  leftWeight = NaN;
  /** How many cuts it was chosen from. */
  alternatives = 0;
  /** A threshold rule, or −1 for the categories in `rightBins`. */
  rule = 0;
  readonly rightBins = new Int32Array(SET_WORDS);
}

/** Finds cuts in one node after another. */
export class Cutter {
  private readonly byEntropy: boolean;
  private readonly atRandom: boolean;
  private readonly ridge: number;
  private readonly keys = new Float64Array(BIN_COUNT);
  private sum = NaN;
  private weight = NaN;
  private minWeight = NaN;

  constructor(private readonly growth: Growth) {
    this.byEntropy = growth.criterion !== 'variance';
    this.atRandom = growth.cut === 'random';
    this.ridge = growth.ridge;
  }

  enterNode(sum: number, weight: number): void {
    this.sum = sum;
    this.weight = weight;
  }

  cutNumbers(histogram: Histogram, cut: Cut, random: Random): void {
    const { bins, sums, weights, size } = histogram;
    const { criterion, minLeafWeight } = this.growth;
    // C4.5 also asks a numeric cut for a twentieth of the rows, up to 25, on each side.
    this.minWeight =
      criterion === 'gain-ratio' ? Math.max(minLeafWeight, Math.min(25, this.weight / 20)) : minLeafWeight;
    const hasMissing = bins[0] === MISSING_BIN;
    cut.fit = -Infinity;
    cut.alternatives = size - 1;
    // Missing cells are tried on the left, where they stand, and on the right, as a copy past the last bin.
    for (let first = 0; first <= +hasMissing; first++) {
      if (first === 1) {
        bins[size] = MISSING_BIN;
        sums[size] = sums[0];
        weights[size] = weights[0];
      }
      const lowest = bins[first];
      const drawn = this.atRandom ? lowest + random.below(bins[size - 1] - lowest) : -1;
      const last = this.atRandom
        ? this.tryOne(histogram, first, lastAtOrBelow(bins, first, size, drawn), cut)
        : this.tryAll(histogram, first, first + size, cut);
      if (last < 0) continue;
      const threshold = this.atRandom ? drawn : thresholdBetween(bins[last], bins[last + 1]);
      // Where the node saw no missing cell, one follows the larger part.
      cut.rule = thresholdRule(threshold, hasMissing ? first === 1 : 2 * cut.leftWeight < this.weight);
    }
  }

  /** With two classes, the best subset of categories is a cut through their order by mean. */
  cutCategories(histogram: Histogram, cut: Cut, random: Random): void {
    const { bins, sums, weights, size } = histogram;
    const { keys } = this;
    for (let i = 0; i < size; i++) keys[i] = this.atRandom ? random.uniform() : sums[i] / (weights[i] + this.ridge);
    sortByKeys(histogram, keys);
    this.minWeight = this.growth.minLeafWeight;
    cut.fit = -Infinity;
    cut.alternatives = size - 1;
    const last = this.atRandom
      ? this.tryOne(histogram, 0, random.below(size - 1), cut)
      : this.tryAll(histogram, 0, size, cut);
    // Categories that the node did not see follow the larger part.
    const othersRight = 2 * cut.leftWeight < this.weight;
    for (let word = 0; word < SET_WORDS; word++) cut.rightBins[word] = othersRight ? -1 : 0;
    for (let i = 0; i < size; i++) if (i > last !== othersRight) cut.rightBins[bins[i] >> 5] ^= 1 << bins[i];
    cut.rule = -1;
  }

  /** @returns The place of the last bin on the left, or −1 if no cut beats the one in `cut`. */
  private tryAll({ sums, weights }: Histogram, first: number, end: number, cut: Cut): number {
    const anySize = this.minWeight === 1;
    let best = -1;
    let leftSum = 0;
    let leftWeight = 0;
    for (let i = first; i < end - 1; i++) {
      leftSum += sums[i];
      leftWeight += weights[i];
      // Between two bins with no positives a cut is never best, unless the least leaf size forces it there.
      if (anySize && sums[i] + sums[i + 1] === 0) continue;
      if (this.improves(cut, leftSum, leftWeight)) best = i;
    }
    return best;
  }

  /** As `tryAll`, for the one cut after `last`. */
  private tryOne({ sums, weights }: Histogram, first: number, last: number, cut: Cut): number {
    let leftSum = 0;
    let leftWeight = 0;
    for (let i = first; i <= last; i++) {
      leftSum += sums[i];
      leftWeight += weights[i];
    }
    return this.improves(cut, leftSum, leftWeight) ? last : -1;
  }

  private improves(cut: Cut, leftSum: number, leftWeight: number): boolean {
    const { minWeight, byEntropy, ridge } = this;
    const rightWeight = this.weight - leftWeight;
    if (leftWeight < minWeight || rightWeight < minWeight) return false;
    const fit = fitOf(leftSum, leftWeight, byEntropy, ridge) + fitOf(this.sum - leftSum, rightWeight, byEntropy, ridge);
    if (fit <= cut.fit) return false;
    cut.fit = fit;
    cut.leftSum = leftSum;
    cut.leftWeight = leftWeight;
    return true;
  }
}

function thresholdBetween(leftBin: number, rightBin: number): number {
  if (leftBin === MISSING_BIN) return MISSING_BIN;
  return rightBin === MISSING_BIN ? BIN_COUNT - 1 : (leftBin + rightBin - 1) >> 1;
}

function lastAtOrBelow(bins: Int32Array, first: number, size: number, bin: number): number {
  let last = first;
  while (last + 1 < size && bins[last + 1] <= bin) last++;
  return last;
}

/** Insertion sort: a node rarely holds more than a few dozen categories. */
function sortByKeys({ bins, sums, weights, size }: Histogram, keys: Float64Array): void {
  for (let i = 1; i < size; i++) {
    const key = keys[i];
    const bin = bins[i];
    const sum = sums[i];
    const weight = weights[i];
    let place = i;
    for (; place > 0 && keys[place - 1] > key; place--) {
      keys[place] = keys[place - 1];
      bins[place] = bins[place - 1];
      sums[place] = sums[place - 1];
      weights[place] = weights[place - 1];
    }
    keys[place] = key;
    bins[place] = bin;
    sums[place] = sum;
    weights[place] = weight;
  }
}
