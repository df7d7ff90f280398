import type { Random } from '../../data/random';
import { BIN_COUNT, MISSING_BIN } from './bins';
import type { Growth } from './growth';
import { places, type Histogram } from './histogram';
import { fitOf } from './impurity';
import { SET_WORDS, thresholdRule } from './rules';

/** One column's way of splitting a node. */
export class Cut {
  column = 0;
  /** The children's fit, or −∞ if the column allows no cut. */
  fit = -Infinity;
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
export class Cutter {
  minLeafWeight = 0;
  private readonly byEntropy: boolean;
  private readonly byGainRatio: boolean;
  private readonly draws: boolean;
  private readonly searches: boolean;
  private ridge = NaN;
  private tollPerBit = NaN;
  private sum = 0;
  private weight = 0;
  private minWeight = 0;

  constructor(private readonly growth: Growth) {
    this.byEntropy = growth.criterion !== 'variance';
    this.byGainRatio = growth.criterion === 'gain-ratio';
    this.draws = growth.searchToll > 0;
    this.searches = growth.searchToll < Infinity;
  }

  enterTree(unit: number): void {
    this.minLeafWeight = Math.ceil(this.growth.minLeafWeight / unit) | 0;
    this.ridge = this.growth.ridge / unit;
    this.tollPerBit = this.growth.searchToll / unit;
  }

  enterNode(sum: number, weight: number): void {
    this.sum = sum;
    this.weight = weight;
  }

  cutNumbers({ start, end }: Histogram, cut: Cut, random: Random): void {
    const { bins, sums, weights } = places;
    const size = end - start;
    // C4.5 also asks a numeric cut for a twentieth of the rows, up to 25, on each side.
    this.minWeight = Math.max(this.minLeafWeight, this.byGainRatio ? Math.min(25, ((this.weight + 19) / 20) | 0) : 0);
    cut.fit = -Infinity;
    cut.alternatives = size - 1;
    const hasMissing = bins[start] === MISSING_BIN;
    // Missing cells are tried on the left, where they stand, and on the right, as a copy past the last bin.
    bins[end] = MISSING_BIN;
    sums[end] = sums[start];
    weights[end] = weights[start];
    for (let first = start; first <= start + +hasMissing; first++) {
      let threshold = -1;
      if (this.draws) {
        const drawn = bins[first] + random.below(bins[end - 1] - bins[first]);
        if (this.tryOne(first, lastAtOrBelow(first, end, drawn), cut)) threshold = drawn;
      }
      const last = this.searches ? this.search(first, first + size, 31 - Math.clz32(size), cut) : -1;
      if (last >= 0) threshold = thresholdBetween(bins[last], bins[last + 1]);
      if (threshold >= 0) cut.rule = thresholdRule(threshold, hasMissing ? first > start : this.rightIsLarger(cut));
    }
  }

  cutCategories(histogram: Histogram, cut: Cut, random: Random): void {
    const { sums, weights } = places;
    const { start, end } = histogram;
    const size = end - start;
    this.minWeight = this.minLeafWeight;
    cut.fit = -Infinity;
    cut.alternatives = size - 1;
    cut.rule = -1;
    if (this.draws) {
      for (let i = 0; i < size; i++) keys[i] = random.uniform();
      sortByKeys(start, size);
      const last = start + random.below(size - 1);
      if (this.tryOne(start, last, cut)) this.sendRight(histogram, last, cut);
    }
    if (this.searches) {
      // With two classes, the best subset of categories is a cut through their order by mean.
      for (let i = 0; i < size; i++) keys[i] = sums[start + i] / (weights[start + i] + this.ridge);
      sortByKeys(start, size);
      const last = this.search(start, end, size - 2, cut);
      if (last >= 0) this.sendRight(histogram, last, cut);
    }
  }

  /** What a node never saw, be it a category or a missing cell, follows the larger part of its rows. */
  private rightIsLarger(cut: Cut): boolean {
    return cut.leftWeight < this.weight - cut.leftWeight;
  }

  private sendRight({ start, end }: Histogram, lastOnLeft: number, cut: Cut): void {
    const { bins } = places;
    const othersRight = this.rightIsLarger(cut);
    for (let word = 0; word < SET_WORDS; word++) cut.rightBins[word] = othersRight ? -1 : 0;
    for (let i = start; i < end; i++) if (i > lastOnLeft !== othersRight) cut.rightBins[bins[i] >> 5] ^= 1 << bins[i];
  }

  /**
   * Tries every cut through the places `start…end`, each paying the toll for `bits` of choice.
   * @returns The place of the last bin on the left, or −1 if no cut beats the one in `cut`.
   */
  private search(start: number, end: number, bits: number, cut: Cut): number {
    const { sums, weights } = places;
    const { sum, weight, minWeight, byEntropy, ridge } = this;
    const toll = this.tollPerBit * bits;
    let best = -1;
    let bestFit = cut.fit + toll;
    for (let i = start, leftSum = 0, leftWeight = 0; i < end; i++) {
      leftSum = (leftSum + sums[i]) | 0;
      leftWeight = (leftWeight + weights[i]) | 0;
      const rightWeight = (weight - leftWeight) | 0;
      if (leftWeight < minWeight) continue;
      if (rightWeight < minWeight) break;
      const fit =
        fitOf(leftSum, leftWeight, byEntropy, ridge) + fitOf((sum - leftSum) | 0, rightWeight, byEntropy, ridge);
      if (fit <= bestFit) continue;
      best = i;
      bestFit = fit;
      cut.leftSum = leftSum;
      cut.leftWeight = leftWeight;
    }
    if (best >= 0) cut.fit = bestFit - toll;
    return best;
  }

  /** @returns Whether the cut that has the places `first…last` on its left beats the one in `cut`. */
  private tryOne(first: number, last: number, cut: Cut): boolean {
    const { sums, weights } = places;
    const { minWeight, byEntropy, ridge } = this;
    let leftSum = 0;
    let leftWeight = 0;
    for (let i = first; i <= last; i++) {
      leftSum = (leftSum + sums[i]) | 0;
      leftWeight = (leftWeight + weights[i]) | 0;
    }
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
