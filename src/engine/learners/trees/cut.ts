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
  private readonly draws: boolean;
  private readonly searches: boolean;
  private readonly ridge: number;
  private readonly keys = new Float64Array(BIN_COUNT);
  private sum = NaN;
  private weight = NaN;
  private minWeight = NaN;

  constructor(private readonly growth: Growth) {
    this.byEntropy = growth.criterion !== 'variance';
    this.draws = growth.searchToll > 0;
    this.searches = growth.searchToll < Infinity;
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
    cut.fit = -Infinity;
    cut.alternatives = size - 1;
    const hasMissing = bins[0] === MISSING_BIN;
    // Missing cells are tried on the left, where they stand, and on the right, as a copy past the last bin.
    bins[size] = MISSING_BIN;
    sums[size] = sums[0];
    weights[size] = weights[0];
    for (let first = 0; first <= +hasMissing; first++) {
      let threshold = -1;
      if (this.draws) {
        const drawn = bins[first] + random.below(bins[size - 1] - bins[first]);
        if (this.tryOne(histogram, first, lastAtOrBelow(bins, first, size, drawn), cut)) threshold = drawn;
      }
      const last = this.searches ? this.search(histogram, first, 31 - Math.clz32(size), cut) : -1;
      if (last >= 0) threshold = thresholdBetween(bins[last], bins[last + 1]);
      if (threshold >= 0) cut.rule = thresholdRule(threshold, hasMissing ? first === 1 : this.rightIsLarger(cut));
    }
  }

  cutCategories(histogram: Histogram, cut: Cut, random: Random): void {
    const { sums, weights, size } = histogram;
    const { keys } = this;
    this.minWeight = this.growth.minLeafWeight;
    cut.fit = -Infinity;
    cut.alternatives = size - 1;
    cut.rule = -1;
    if (this.draws) {
      for (let i = 0; i < size; i++) keys[i] = random.uniform();
      sortByKeys(histogram, keys);
      const last = random.below(size - 1);
      if (this.tryOne(histogram, 0, last, cut)) this.sendRight(histogram, last, cut);
    }
    if (this.searches) {
      // With two classes, the best subset of categories is a cut through their order by mean.
      for (let i = 0; i < size; i++) keys[i] = sums[i] / (weights[i] + this.ridge);
      sortByKeys(histogram, keys);
      const last = this.search(histogram, 0, size - 2, cut);
      if (last >= 0) this.sendRight(histogram, last, cut);
    }
  }

  /** What a node never saw, be it a category or a missing cell, follows the larger part of its rows. */
  private rightIsLarger(cut: Cut): boolean {
    return 2 * cut.leftWeight < this.weight;
  }

  private sendRight({ bins, size }: Histogram, lastOnLeft: number, cut: Cut): void {
    const othersRight = this.rightIsLarger(cut);
    for (let word = 0; word < SET_WORDS; word++) cut.rightBins[word] = othersRight ? -1 : 0;
    for (let i = 0; i < size; i++) if (i > lastOnLeft !== othersRight) cut.rightBins[bins[i] >> 5] ^= 1 << bins[i];
  }

  /**
   * Tries every cut, each paying the toll for `bits` of choice.
   * @returns The place of the last bin on the left, or −1 if no cut beats the one in `cut`.
   */
  private search({ sums, weights, size }: Histogram, first: number, bits: number, cut: Cut): number {
    const toll = this.growth.searchToll * bits;
    const anySize = this.minWeight === 1;
    let best = -1;
    let leftSum = 0;
    let leftWeight = 0;
    for (let i = first; i < first + size - 1; i++) {
      leftSum += sums[i];
      leftWeight += weights[i];
      // Between two bins with no positives a cut is never best, unless the least leaf size forces it there.
      if (anySize && sums[i] + sums[i + 1] === 0) continue;
      if (this.improves(cut, leftSum, leftWeight, toll)) best = i;
    }
    return best;
  }

  private tryOne({ sums, weights }: Histogram, first: number, last: number, cut: Cut): boolean {
    let leftSum = 0;
    let leftWeight = 0;
    for (let i = first; i <= last; i++) {
      leftSum += sums[i];
      leftWeight += weights[i];
    }
    return this.improves(cut, leftSum, leftWeight, 0);
  }

  private improves(cut: Cut, leftSum: number, leftWeight: number, toll: number): boolean {
    const { minWeight, byEntropy, ridge } = this;
    const rightWeight = this.weight - leftWeight;
    if (leftWeight < minWeight || rightWeight < minWeight) return false;
    const fit = fitOf(leftSum, leftWeight, byEntropy, ridge) + fitOf(this.sum - leftSum, rightWeight, byEntropy, ridge);
    if (fit - toll <= cut.fit) return false;
    cut.fit = fit - toll;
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
