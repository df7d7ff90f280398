// The histograms of the node being split, with histogram subtraction.
import { binCountOf, type BinnedTable, type ColumnBins } from '../../features/binner';
import { counts, occupied, type HistogramBuilder } from './histogram-builders';
import { SET_WORDS } from './rules';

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

/** Going back for a sibling's entries costs about as much as counting this many. */
const COST_OF_A_STEP = 8;

/** With the step at which it was made, and how many entries that node had. */
type Dated = Histogram & { step: number; entryCount: number };

/**
 * Each column's histogram, as a tree grows down a path from parent to child. With a rare class most splits peel a
 * few rows off a large node, so taking those out of an ancestor's histogram beats counting the rest again.
 */
export class Histograms {
  private readonly byColumn: Dated[];
  /** The ranges of entries that have left the path, as pairs of start and end. Nothing below overwrites them. */
  private readonly siblings: number[] = [];
  private firstStep = 0;
  private step = 0;

  constructor(
    private readonly builder: HistogramBuilder,
    bins: readonly ColumnBins[],
  ) {
    let placeCount = 0;
    this.byColumn = bins.map((columnBins) => {
      const start = placeCount;
      // One spare place lets the missing bin be tried at either end.
      placeCount += binCountOf(columnBins) + 1;
      return { start, end: start, step: -1, entryCount: 0 };
    });
    reservePlaces(placeCount);
  }

  startPath(): void {
    this.firstStep = ++this.step;
  }

  /** Moves on to a child, whose sibling has the entries `start…end`. */
  descend(start: number, end: number): void {
    const place = 2 * (this.step++ - this.firstStep);
    this.siblings[place] = start;
    this.siblings[place + 1] = end;
  }

  /** For the path's last node, which has the entries `start…end`. */
  of({ codes, rowCount }: BinnedTable, column: number, start: number, end: number): Histogram {
    const { builder, siblings, firstStep, step } = this;
    const histogram = this.byColumn[column];
    const offset = column * rowCount;
    const toTakeOut = histogram.entryCount - (end - start) + COST_OF_A_STEP * (step - histogram.step - 1);
    if (histogram.step >= firstStep && toTakeOut < end - start) {
      for (let i = histogram.step - firstStep; i < step - firstStep; i++) {
        builder.add(codes, offset, siblings[2 * i], siblings[2 * i + 1]);
      }
      subtractCounts(histogram);
    } else {
      builder.add(codes, offset, start, end);
      takeCounts(histogram);
    }
    histogram.step = step;
    histogram.entryCount = end - start;
    return histogram;
  }
}
