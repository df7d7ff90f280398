import { SET_WORDS } from './rules';
import { counts, occupied } from './tally';

/** One column within one node: only the bins that hold rows, in the places `start…end` of `places`. */
export interface Histogram {
  readonly start: number;
  end: number;
}

/** Room for every column's histogram. Like `workspace`, it is seldom replaced. */
export const places = newPlaces(2 ** 17);

function newPlaces(count: number): { bins: Int32Array; sums: Int32Array; weights: Int32Array } {
  return { bins: new Int32Array(count), sums: new Int32Array(count), weights: new Int32Array(count) };
}

export function reservePlaces(count: number): void {
  if (count > places.bins.length) Object.assign(places, newPlaces(count));
}

/** Empties `counts` into the histogram, in the order of the bins. */
export function takeCounts(histogram: Histogram): void {
  const { bins, sums, weights } = places;
  let end = histogram.start;
  for (let word = 0; word < SET_WORDS; word++) {
    for (let bits = occupied[word]; bits !== 0; bits &= (bits - 1) | 0) {
      const bin = ((word << 5) | lowestBit(bits)) & 255;
      const sum = counts[(bin << 1) | 1];
      bins[end] = bin;
      sums[end] = sum;
      weights[end] = counts[bin << 1] + sum;
      counts[bin << 1] = counts[(bin << 1) | 1] = 0;
      end = (end + 1) | 0;
    }
    occupied[word] = 0;
  }
  histogram.end = end;
}

/** Empties `counts`, which hold some of the histogram's own rows, and takes those rows out of it. */
export function subtractCounts(histogram: Histogram): void {
  const { bins, sums, weights } = places;
  let kept = histogram.start;
  for (let i = kept, { end } = histogram; i < end; i++) {
    const bin = bins[i] & 255;
    const sum = counts[(bin << 1) | 1];
    const weight = (weights[i] - counts[bin << 1] - sum) | 0;
    counts[bin << 1] = counts[(bin << 1) | 1] = 0;
    if (weight === 0) continue;
    bins[kept] = bin;
    sums[kept] = sums[i] - sum;
    weights[kept] = weight;
    kept = (kept + 1) | 0;
  }
  for (let word = 0; word < SET_WORDS; word++) occupied[word] = 0;
  histogram.end = kept;
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & ((0 - bits) | 0));
}
