// Quantile binning, which turns each cell into one byte for the histogram trees, as LightGBM does.
import * as v from 'valibot';
import { rowsOfClass, type Column } from '../dataset/dataset';
import type { Resample } from '../dataset/resample';
import { cached, type TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { indices, ranges, sharedBytes, type Range } from '../math/arrays';
import { Random } from '../math/random';
import { sortedNumbers } from '../math/sorting';
import type { Transformer } from './transformer';

/** Trees see each cell as one byte. */
export const BIN_COUNT = 256;
export const MISSING_BIN = 0;
/** Categories too rare to learn from, or never seen, share this bin. */
export const RARE_BIN = 1;
const MIN_LEVEL_ROWS = 3;
const VALUE_BINS = BIN_COUNT - 1;

/** The rows sampled from each class to place the bin edges. */
const EDGE_SAMPLE = 8192;
const CELLS_PER_TASK = 1_000_000;

const columnBinsSchema = v.variant('kind', [
  /** A value above `n` edges is in bin `n + 1`. */
  v.object({
    kind: v.literal('numeric'),
    edges: v.pipe(
      v.instance(Float64Array),
      v.check((edges) => edges.length < VALUE_BINS && edges.every(Number.isFinite)),
    ),
  }),
  v.object({ kind: v.literal('categorical'), binOfLevel: v.instance(Uint8Array) }),
]);
export type ColumnBins = v.InferOutput<typeof columnBinsSchema>;

/** A table as trees see it. The bin of `row` in `column` is `codes[column * rowCount + row]`. */
export interface BinnedTable {
  readonly bins: ColumnBins[];
  readonly codes: Uint8Array;
  readonly rowCount: number;
}

export const binner: Transformer<ColumnBins[], { seed: number }, BinnedTable> = {
  schema: v.array(columnBinsSchema),
  fit({ columns, labels }, rows, { seed }) {
    const random = new Random(seed, 'bin edges');
    const [negatives, positives] = ([0, 1] as const).map((label) =>
      random.sample(rowsOfClass(labels, rows, label), EDGE_SAMPLE),
    );
    return columns.map((column) =>
      column.kind === 'categorical' ? categoricalBins(column, rows) : numericBins(column.values, positives, negatives),
    );
  },
  /** The rows of the result are numbered by their position in `rows`. */
  apply(bins, columns, rows) {
    const codes = new Uint8Array(bins.length * rows.length);
    const targets = indices(rows.length);
    bins.forEach((own, c) => writeBins(own, columns[c].values, rows, codes.subarray(c * rows.length), targets));
    return { bins, codes, rowCount: rows.length };
  },
};

/** The training rows, binned once for every tree of every method. Rows keep their numbers from the dataset. */
export function binnedTrainSet(trainSet: TrainSet, executor: Executor): Promise<BinnedTable> {
  return cached(trainSet, 'bins', async () => {
    const { columns, labels } = trainSet.data;
    const codes = sharedBytes(columns.length * labels.length);
    const parts = ranges(columns.length, Math.max(8, CELLS_PER_TASK / trainSet.rows.length));
    const bins = await Promise.all(parts.map((range) => executor.run(binColumns, trainSet, range, codes)));
    return { bins: bins.flat(), codes, rowCount: labels.length };
  });
}

/** Fits the bins of some columns, and writes the training rows' bins into the whole table's `codes`. */
export function binColumns({ data, rows, seed }: TrainSet, { start, end }: Range, codes: Uint8Array): ColumnBins[] {
  const columns = data.columns.slice(start, end);
  const bins = binner.fit({ ...data, columns }, rows, { seed });
  bins.forEach((own, c) =>
    writeBins(own, columns[c].values, rows, codes.subarray((start + c) * data.labels.length), rows),
  );
  return bins;
}

/** A copy of `rows` of a binned table, followed by any synthetic rows, numbered from 0. */
export function binResample(source: BinnedTable, { rows, synthetic }: Resample): BinnedTable {
  const made = indices(synthetic?.sources.length ?? 0);
  const rowCount = rows.length + made.length;
  const codes = new Uint8Array(source.bins.length * rowCount);
  source.bins.forEach((bins, c) => {
    copyCodes(source.codes, c * source.rowCount, rows, codes, c * rowCount);
    if (!synthetic) return;
    writeBins(bins, synthetic.values.subarray(c * made.length), made, codes.subarray(c * rowCount + rows.length), made);
  });
  return { bins: source.bins, codes, rowCount };
}

function copyCodes(from: Uint8Array, fromOffset: number, rows: Int32Array, to: Uint8Array, toOffset: number): void {
  for (let i = 0; i < rows.length; i++) to[toOffset + i] = from[fromOffset + rows[i]];
}

/** How many bins the column's cells can fall in, the missing one included. */
export function binCountOf(bins: ColumnBins): number {
  return bins.kind === 'numeric' ? bins.edges.length + 2 : Math.min(BIN_COUNT, bins.binOfLevel.length + 2);
}

/** The commonest levels get a bin each. */
function categoricalBins({ values, levels }: Column, rows: Int32Array): ColumnBins {
  const counts = new Int32Array(levels.length);
  for (let i = 0; i < rows.length; i++) if (values[rows[i]] >= 0) counts[values[rows[i]]]++;
  const binOfLevel = new Uint8Array(levels.length).fill(RARE_BIN);
  levels
    .map((_, level) => level)
    .filter((level) => counts[level] >= MIN_LEVEL_ROWS)
    .sort((a, b) => counts[b] - counts[a] || (levels[a] < levels[b] ? -1 : 1))
    .slice(0, VALUE_BINS - 1)
    .forEach((level, rank) => (binOfLevel[level] = RARE_BIN + 1 + rank));
  return { kind: 'categorical', binOfLevel };
}

/**
 * Quantile bins in which the two classes weigh the same. Plain quantile bins hold 0.4% of the rows each,
 * which can be the whole rare class.
 */
export function numericBins(values: Float64Array, positives: Int32Array, negatives: Int32Array): ColumnBins {
  const [ofPositives, ofNegatives] = [sortedValues(values, positives), sortedValues(values, negatives)];
  const { distinct, weights } = mergeClasses(ofPositives, ofNegatives);
  const edges: number[] = [];
  let weightLeft = Math.sign(ofPositives.length) + Math.sign(ofNegatives.length);
  let inBin = 0;
  for (let i = 1; i < distinct.length && edges.length < VALUE_BINS - 1; i++) {
    inBin += weights[i - 1];
    const binsLeft = VALUE_BINS - edges.length;
    if (distinct.length - i >= binsLeft && inBin + weights[i] / 2 < weightLeft / binsLeft) continue;
    const middle = distinct[i - 1] / 2 + distinct[i] / 2;
    // Between neighbouring doubles the middle may round up, which would put both in one bin.
    edges.push(middle < distinct[i] ? middle : distinct[i - 1]);
    weightLeft -= inBin;
    inBin = 0;
  }
  return { kind: 'numeric', edges: new Float64Array(edges) };
}

function sortedValues(values: Float64Array, rows: Int32Array): Float64Array {
  const present = new Float64Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (!Number.isNaN(values[rows[i]])) present[count++] = values[rows[i]];
  return sortedNumbers(present.subarray(0, count));
}

function mergeClasses(a: Float64Array, b: Float64Array): { distinct: Float64Array; weights: Float64Array } {
  const distinct = new Float64Array(a.length + b.length);
  const weights = new Float64Array(a.length + b.length);
  let count = 0;
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    const fromA = j === b.length || (i < a.length && a[i] <= b[j]);
    const value = fromA ? a[i++] : b[j++];
    if (count === 0 || value > distinct[count - 1]) distinct[count++] = value;
    weights[count - 1] += 1 / (fromA ? a.length : b.length);
  }
  return { distinct: distinct.subarray(0, count), weights: weights.subarray(0, count) };
}

/** Writes the bin of `values[rows[i]]` to `codes[targets[i]]`. */
export function writeBins(
  bins: ColumnBins,
  values: Float64Array,
  rows: Int32Array,
  codes: Uint8Array,
  targets: Int32Array,
): void {
  if (bins.kind === 'numeric') return writeNumericBins(bins.edges, values, rows, codes, targets);
  const { binOfLevel } = bins;
  for (let i = 0; i < rows.length; i++) {
    const level = values[rows[i]];
    codes[targets[i]] = Number.isNaN(level) ? MISSING_BIN : level < binOfLevel.length ? binOfLevel[level] : RARE_BIN;
  }
}

const MAX_CELLS = 4096;
const edgesBeforeCell = new Uint8Array(MAX_CELLS + 2);
/** The edges, followed by one that no value is above. */
const paddedEdges = new Float64Array(BIN_COUNT);

/** A uniform grid over the edges narrows each binary search to the few edges in the value's own grid cell. */
function writeNumericBins(
  edges: Float64Array,
  values: Float64Array,
  rows: Int32Array,
  codes: Uint8Array,
  targets: Int32Array,
): void {
  const cells = Math.min(MAX_CELLS, 2 * rows.length, 16 * edges.length);
  const first = edges.length > 0 ? edges[0] : 0;
  const perUnit = edges.length > 1 ? cells / (edges[edges.length - 1] - first) : 0;
  layGrid(edges, first, perUnit, cells);
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    const cell = cellOf(value, first, perUnit, cells);
    let low = edgesBeforeCell[cell];
    // Most grid cells hold at most one edge, so this loop seldom runs. The last comparison is branch-free, since the
    // CPU could not predict it.
    for (let high = edgesBeforeCell[cell + 1]; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (paddedEdges[middle] < value) low = middle;
      else high = middle;
    }
    codes[targets[i]] = Number.isNaN(value) ? MISSING_BIN : low + 1 + +(paddedEdges[low] < value);
  }
}

function layGrid(edges: Float64Array, first: number, perUnit: number, cells: number): void {
  paddedEdges.set(edges);
  paddedEdges[edges.length] = Infinity;
  let filled = 0;
  for (let edge = 0; edge <= edges.length; edge++) {
    const last = edge < edges.length ? cellOf(edges[edge], first, perUnit, cells) : cells + 1;
    while (filled <= last) edgesBeforeCell[filled++] = edge;
  }
}

function cellOf(value: number, first: number, perUnit: number, cells: number): number {
  const cell = (value - first) * perUnit;
  return cell > 0 ? (cell < cells ? cell | 0 : cells) : 0;
}
