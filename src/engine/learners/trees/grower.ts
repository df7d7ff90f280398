// Histogram-based tree growing, as in LightGBM (Ke et al., 2017).
import type { Resample } from '../../dataset/resample';
import { binResample, type BinnedTable, type ColumnBins } from '../../features/binner';
import { indices } from '../../math/arrays';
import type { Random } from '../../math/random';
import { bestByGainRatio, pruneByExpectedErrors } from './c45';
import { TreeEnsembleBuilder } from './ensemble';
import { entriesOf, entryOf, labelOf, rowOf, weightOf } from './entries';
import type { HistogramBuilder } from './histogram-builders';
import { Histograms } from './histograms';
import { leafValue, type TreeParams } from './params';
import { acrossFrom, loadRoot, partition } from './partition';
import { leafGain, prepareEntropy, Split, SplitFinder } from './split-finder';

/** A leaf that may yet be split. */
interface Open {
  readonly node: number;
  readonly start: number;
  readonly end: number;
  readonly depth: number;
  /** How many columns, at the front of `columnOrder`, are known to be constant in it. */
  constants: number;
}

/** The one tree grower. It adds tree after tree to `grove`, reusing its working memory. */
export class Grower {
  readonly grove = new TreeEnsembleBuilder();
  private readonly histograms: Histograms;
  private readonly finder: SplitFinder;
  private readonly splits: Split[];
  private readonly columnOrder: Int32Array;
  private readonly maxDepth: number;
  private readonly byGainRatio: boolean;
  private rootSize = 0;

  constructor(
    private readonly params: TreeParams,
    private readonly builder: HistogramBuilder,
    bins: readonly ColumnBins[],
  ) {
    const columnCount = bins.length;
    this.histograms = new Histograms(builder, bins);
    this.finder = new SplitFinder(params);
    // Copied because the hot loops would be compiled again for each shape of `params`.
    this.maxDepth = Math.min(params.maxDepth, 2 ** 30) | 0;
    this.byGainRatio = params.criterion === 'gain-ratio';
    this.splits = Array.from({ length: Math.min(columnCount, params.columnsTried) }, () => new Split());
    this.columnOrder = indices(columnCount);
  }

  /** @returns The root of a new tree over `rows`, which are entries of `table`. */
  grow(table: BinnedTable, rows: Int32Array, random: Random): number {
    const { grove, params } = this;
    loadRoot(rows);
    this.rootSize = rows.length;
    const { sum, weight, unit } = this.builder.start(rows);
    this.finder.enterTree(unit);
    if (params.criterion !== 'variance') prepareEntropy(weight);
    const root = grove.addLeaf(sum, weight);
    grove.roots.push(root);

    this.splitAll(table, root, random);
    if (params.prune) pruneByExpectedErrors(grove, root);
    setLeafValues(grove, root, params, unit);
    return root;
  }

  private splitAll(table: BinnedTable, root: number, random: Random): void {
    const open: Open[] = [];
    if (this.canSplit(root, 0)) open.push({ node: root, start: 0, end: this.rootSize, depth: 0, constants: 0 });
    while (open.length > 0) {
      this.histograms.startPath();
      for (let leaf = open.pop(); leaf;) {
        const split = this.chooseSplit(table, leaf, random);
        leaf = split && this.split(table, leaf, split, open);
      }
    }
  }

  private canSplit(node: number, depth: number): boolean {
    const weight = this.grove.weight[node];
    return (
      depth < this.maxDepth &&
      weight >= 2 * this.finder.minLeafWeight &&
      !this.builder.isPure(this.grove.sum[node], weight)
    );
  }

  private chooseSplit(table: BinnedTable, leaf: Open, random: Random): Split | undefined {
    const { columnOrder: order, splits, finder, histograms } = this;
    const sum = this.grove.sum[leaf.node];
    const weight = this.grove.weight[leaf.node];
    finder.enterNode(sum, weight);
    let best: Split | undefined;
    let tried = 0;
    // `order` holds the constant columns, then those tried, then those yet to be drawn.
    for (let next = leaf.constants; next < order.length && tried < splits.length; next++) {
      swap(order, next, next + random.below(order.length - next));
      const column = order[next];
      const histogram = histograms.of(table, column, leaf.start, leaf.end);
      if (histogram.end - histogram.start < 2) {
        swap(order, next, leaf.constants++);
        continue;
      }
      const split = splits[tried++];
      split.column = column;
      if (table.bins[column].kind === 'numeric') finder.splitNumbers(histogram, split, random);
      else finder.splitCategories(histogram, split, random);
      if (split.gain > (best ? best.gain : -Infinity)) best = split;
    }
    if (!this.byGainRatio) return best;
    return bestByGainRatio(splits, tried, leafGain(sum, weight, true, 0), weight);
  }

  /** @returns The larger child, if it can be split in turn. The smaller waits in `open`. */
  private split({ codes, rowCount }: BinnedTable, leaf: Open, split: Split, open: Open[]): Open | undefined {
    const { grove } = this;
    const { node, start, end, constants } = leaf;
    const depth = leaf.depth + 1;
    const rule = split.rule < 0 ? grove.addSubset(split.rightBins) : split.rule;
    const left = grove.addLeaf(split.leftSum, split.leftWeight);
    const right = grove.addLeaf(grove.sum[node] - split.leftSum, grove.weight[node] - split.leftWeight);
    grove.left[node] = left;
    grove.column[node] = split.column;
    grove.rule[node] = rule;
    if (!this.canSplit(left, depth) && !this.canSplit(right, depth)) return undefined;

    const to = acrossFrom(start, this.rootSize);
    const middle = partition(start, end, to, codes, split.column * rowCount, rule, grove.subsets);
    const leftChild = { node: left, start: to, end: middle, depth, constants };
    const rightChild = { node: right, start: middle, end: to + end - start, depth, constants };
    const leftIsLarger = 2 * (middle - to) >= end - start;
    const larger = leftIsLarger ? leftChild : rightChild;
    const smaller = leftIsLarger ? rightChild : leftChild;
    if (this.canSplit(smaller.node, depth)) open.push(smaller);
    this.histograms.descend(smaller.start, smaller.end);
    return this.canSplit(larger.node, depth) ? larger : undefined;
  }
}

function setLeafValues(grove: TreeEnsembleBuilder, root: number, params: TreeParams, unit: number): void {
  const { left, value, sum, weight, nodeCount } = grove;
  for (let node = root; node < nodeCount; node++) {
    value[node] = left[node] === 0 ? leafValue(params, unit * sum[node], unit * weight[node]) : 0;
  }
}

function swap(items: Int32Array, a: number, b: number): void {
  const item = items[a];
  items[a] = items[b];
  items[b] = item;
}

/** Grows a classification tree on real rows of `table` and any synthetic ones. @returns Its root. */
export function growOnResample(
  grower: Grower,
  table: BinnedTable,
  labels: Uint8Array,
  { rows, synthetic }: Resample,
  random: Random,
): number {
  const real = entriesOf(rows, labels);
  if (!synthetic?.sources.length) return grower.grow(table, real, random);

  const distinct = new Int32Array(real.length);
  const entries = new Int32Array(real.length + synthetic.sources.length);
  for (let i = 0; i < real.length; i++) {
    distinct[i] = rowOf(real[i]);
    entries[i] = entryOf(i, weightOf(real[i]), labelOf(real[i]));
  }
  for (let i = real.length; i < entries.length; i++) entries[i] = entryOf(i, 1, synthetic.label);
  return grower.grow(binResample(table, { rows: distinct, synthetic }), entries, random);
}
