// The histograms of the node being split, with histogram subtraction.
import { binCountOf, type BinnedTable, type ColumnBins } from '../../features/binner';
import { binOf } from './entries';
import { counts, type HistogramBuilder } from './histogram-builders';
import { workspace } from './partition';
import { SET_WORDS } from './rules';

/** One column's histogram in one node. Only its non-empty bins are stored, at `start…end` of `histogramPool`. */
export interface Histogram {
  readonly start: number;
  end: number;
}

/** Storage for every column's histogram. Like `workspace`, it starts large so that it is seldom replaced. */
export const histogramPool = newPool(2 ** 17);

/** Each further sibling to subtract costs about as much as counting this many entries. */
const COST_PER_SIBLING = 8;
/** Finding the bin of one entry costs about as much as looking into this many bins. */
const BINS_PER_ENTRY = 3;

/** A histogram, with the step of the path at which it was computed and the number of entries that it covers. */
type CachedHistogram = Histogram & { readonly binCount: number; step: number; entryCount: number };

/**
 * Each column's histogram, as a tree grows down a path from parent to child. With a rare class most splits take only a
 * few rows off a large node, so subtracting those from an ancestor's histogram is faster than counting the rest again.
 */
export class Histograms {
  private readonly byColumn: CachedHistogram[];
  /** The entries of each sibling along the path, as pairs of start and end. Deeper splits do not overwrite them. */
  private readonly siblings: number[] = [];
  private firstStep = 0;
  private step = 0;

  constructor(
    private readonly builder: HistogramBuilder,
    bins: readonly ColumnBins[],
  ) {
    let poolSize = 0;
    this.byColumn = bins.map((columnBins) => {
      const start = poolSize;
      // One spare slot lets the missing bin be tried at either end.
      const binCount = binCountOf(columnBins);
      poolSize += binCount + 1;
      return { start, end: start, binCount, step: -1, entryCount: 0 };
    });
    reservePool(poolSize);
  }

  startPath(): void {
    this.firstStep = ++this.step;
  }

  /** Moves on to a child, whose sibling has the entries `start…end`. */
  descend(start: number, end: number): void {
    const at = 2 * (this.step++ - this.firstStep);
    this.siblings[at] = start;
    this.siblings[at + 1] = end;
  }

  /** A column's histogram for the path's last node, which has the entries `start…end`. */
  of({ codes, rowCount }: BinnedTable, column: number, start: number, end: number): Histogram {
    const { builder, siblings, firstStep, step } = this;
    const histogram = this.byColumn[column];
    const offset = column * rowCount;
    const subtractionCost = histogram.entryCount - (end - start) + COST_PER_SIBLING * (step - histogram.step - 1);
    if (histogram.step >= firstStep && subtractionCost < end - start) {
      for (let i = histogram.step - firstStep; i < step - firstStep; i++) {
        builder.add(codes, offset, siblings[2 * i], siblings[2 * i + 1]);
      }
      subtractCounts(histogram);
    } else {
      builder.add(codes, offset, start, end);
      if (BINS_PER_ENTRY * (end - start) >= histogram.binCount) takeAllBins(histogram);
      else takeBinsOf(histogram, codes, offset, start, end);
    }
    histogram.step = step;
    histogram.entryCount = end - start;
    return histogram;
  }
}

function newPool(count: number): { bins: Int32Array; sums: Int32Array; weights: Int32Array } {
  return { bins: new Int32Array(count), sums: new Int32Array(count), weights: new Int32Array(count) };
}

function reservePool(count: number): void {
  if (count > histogramPool.bins.length) Object.assign(histogramPool, newPool(count));
}

/** Moves `counts` into the histogram, in the order of the bins. */
function takeAllBins(histogram: CachedHistogram): void {
  let end = histogram.start;
  for (let bin = 0, { binCount } = histogram; bin < binCount; bin++) end = takeBin(bin & 255, end);
  histogram.end = end;
}

/** A bit set of bins. The explicit buffer keeps it off V8's moving heap, so that its address is compiled into loops. */
const occupied = new Int32Array(new ArrayBuffer(4 * SET_WORDS));

/** The same for a node so small that most bins are empty. Only those of its entries are visited. */
function takeBinsOf(histogram: Histogram, codes: Uint8Array, offset: number, first: number, last: number): void {
  for (let i = first; i < last; i++) {
    const bin = binOf(workspace.entries[i], codes, offset);
    occupied[bin >> 5] |= 1 << bin;
  }
  let end = histogram.start;
  for (let word = 0; word < SET_WORDS; word++) {
    for (let bits = occupied[word]; bits !== 0; bits &= (bits - 1) | 0)
      end = takeBin(((word << 5) | lowestBit(bits)) & 255, end);
    occupied[word] = 0;
  }
  histogram.end = end;
}

/** Moves one bin's counts to a slot of the pool. Returns the next free slot, which is the same if the bin is empty. */
function takeBin(bin: number, slot: number): number {
  const sum = counts[(bin << 1) | 1];
  const weight = (counts[bin << 1] + sum) | 0;
  counts[bin << 1] = counts[(bin << 1) | 1] = 0;
  return putBin(bin, sum, weight, slot);
}

/** It is branch-free, since the CPU could not predict which bins are empty. */
function putBin(bin: number, sum: number, weight: number, slot: number): number {
  histogramPool.bins[slot] = bin;
  histogramPool.sums[slot] = sum;
  histogramPool.weights[slot] = weight;
  return (slot + +(weight !== 0)) | 0;
}

/** Subtracts `counts`, which must hold some of the histogram's own rows, and clears them. */
function subtractCounts(histogram: Histogram): void {
  const { bins, sums, weights } = histogramPool;
  let kept = histogram.start;
  for (let i = kept, { end } = histogram; i < end; i++) {
    const bin = bins[i] & 255;
    const sum = counts[(bin << 1) | 1];
    const weight = (weights[i] - counts[bin << 1] - sum) | 0;
    counts[bin << 1] = counts[(bin << 1) | 1] = 0;
    kept = putBin(bin, (sums[i] - sum) | 0, weight, kept);
  }
  histogram.end = kept;
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & ((0 - bits) | 0));
}
