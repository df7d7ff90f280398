// Histogram-based tree growing, as in LightGBM (Ke et al., 2017).
import type { Resample } from '../../dataset/resample';
import { binResample, MISSING_BIN, type BinnedTable, type ColumnBins } from '../../features/binner';
import { indices, swap } from '../../math/arrays';
import type { Random } from '../../math/random';
import { TreeEnsembleBuilder } from './builder';
import { bestByGainRatio, pruneByExpectedErrors } from './c45';
import { entriesOf, entryOf, labelOf, rowOf, weightOf } from './entries';
import { classHistograms, type HistogramBuilder } from './histogram-builders';
import { Histograms } from './histograms';
import { leafValue, type TreeParams } from './params';
import { childrenStart, loadRoot, partition } from './partition';
import { findRange, gatherRows, SMALL_NODE, type BinRange } from './small-node';
import { leafGain, prepareEntropy, Split, SplitFinder } from './split-finder';

/** A leaf that may yet be split. */
interface PendingLeaf {
  readonly node: number;
  readonly start: number;
  readonly end: number;
  readonly depth: number;
  /** Its share of the tree's `maxLeaves`, which need not be whole. */
  readonly maxLeaves: number;
  /** How many columns, at the front of `columnOrder`, are ruled out: they are constant in it, or not its tree's one. */
  columnsRuledOut: number;
}

/** Grows every kind of tree. It adds one tree after another to `trees`, reusing its working memory. */
export class Grower {
  readonly trees = new TreeEnsembleBuilder();
  private readonly histograms: Histograms;
  private readonly finder: SplitFinder;
  private readonly splits: Split[];
  private readonly columnOrder: Int32Array;
  private readonly maxDepth: number;
  private readonly byGainRatio: boolean;
  private readonly oneColumn: boolean;
  private readonly cutsAtRandom: boolean;
  private readonly range: BinRange = { low: 0, high: 0 };
  private rootSize = 0;

  constructor(
    private readonly params: TreeParams,
    private readonly builder: HistogramBuilder,
    bins: readonly ColumnBins[],
  ) {
    const columnCount = bins.length;
    this.histograms = new Histograms(builder, bins);
    this.finder = new SplitFinder(params);
    // These are copied out of `params`, because V8 would recompile the hot loops for each shape of that object.
    this.maxDepth = Math.min(params.maxDepth, 2 ** 30) | 0;
    this.byGainRatio = params.criterion === 'gain-ratio';
    this.oneColumn = params.oneColumn;
    this.cutsAtRandom = params.splitPenalty === Infinity && builder === classHistograms;
    this.splits = Array.from({ length: Math.min(columnCount, params.columnsTried) }, () => new Split());
    this.columnOrder = indices(columnCount);
  }

  /** @returns The root of a new tree over `rows`, which are entries of `table`. */
  grow(table: BinnedTable, rows: Int32Array, random: Random): number {
    const { trees, params } = this;
    loadRoot(rows);
    this.rootSize = rows.length;
    const { sum, weight, unit } = this.builder.start(rows);
    this.finder.enterTree(unit);
    if (params.criterion !== 'variance') prepareEntropy(weight);
    const root = trees.addLeaf(sum, weight);
    trees.roots.push(root);

    this.splitAll(table, root, random);
    if (params.prune) pruneByExpectedErrors(trees, root);
    setLeafValues(trees, root, params, unit);
    return root;
  }

  private splitAll(table: BinnedTable, root: number, random: Random): void {
    const pending: PendingLeaf[] = [];
    const { maxLeaves } = this.params;
    if (this.canSplit(root, 0, maxLeaves))
      pending.push({ node: root, start: 0, end: this.rootSize, depth: 0, maxLeaves, columnsRuledOut: 0 });
    while (pending.length > 0) {
      this.histograms.startPath();
      for (let leaf = pending.pop(); leaf;) {
        const split = this.chooseSplit(table, leaf, random);
        leaf = split && this.split(table, leaf, split, pending);
      }
    }
  }

  private canSplit(node: number, depth: number, maxLeaves: number): boolean {
    const weight = this.trees.weight[node];
    return (
      depth < this.maxDepth &&
      maxLeaves >= 2 &&
      weight >= 2 * this.finder.minLeafWeight &&
      !this.builder.isPure(this.trees.sum[node], weight)
    );
  }

  private chooseSplit(table: BinnedTable, leaf: PendingLeaf, random: Random): Split | undefined {
    const { columnOrder: order, splits, finder } = this;
    const sum = this.trees.sum[leaf.node];
    const weight = this.trees.weight[leaf.node];
    finder.enterNode(sum, weight);
    const byRange = this.cutsAtRandom && leaf.end - leaf.start <= SMALL_NODE;
    if (byRange) gatherRows(leaf.start, leaf.end);
    let best: Split | undefined;
    let tried = 0;
    // `order` holds the columns ruled out, then those tried, then those yet to be drawn.
    for (let next = leaf.columnsRuledOut; next < order.length && tried < splits.length; next++) {
      swap(order, next, next + random.below(order.length - next));
      const column = order[next];
      const split = splits[tried];
      if (!this.splitColumn(table, column, leaf, byRange, split, random)) {
        swap(order, next, leaf.columnsRuledOut++);
        continue;
      }
      tried++;
      split.column = column;
      if (split.gain > (best ? best.gain : -Infinity)) best = split;
    }
    if (!this.byGainRatio) return best;
    return bestByGainRatio(splits, tried, leafGain(sum, weight, true, 0), weight);
  }

  /** @returns Whether the column varies in this leaf. */
  private splitColumn(
    table: BinnedTable,
    column: number,
    { start, end }: PendingLeaf,
    byRange: boolean,
    split: Split,
    random: Random,
  ): boolean {
    const { finder, range } = this;
    const isNumeric = table.bins[column].kind === 'numeric';
    if (byRange && isNumeric) {
      findRange(table.codes, column * table.rowCount, start, end, range);
      if (range.low === range.high) return false;
      if (range.low !== MISSING_BIN) {
        finder.splitRange(range, end - start, split, random);
        return true;
      }
    }
    const histogram = this.histograms.of(table, column, start, end);
    if (histogram.end - histogram.start < 2) return false;
    if (isNumeric) finder.splitNumbers(histogram, split, random);
    else finder.splitCategories(histogram, split, random);
    return true;
  }

  /** @returns The larger child, if it can be split in turn. The smaller waits in `pending`. */
  private split(
    { codes, rowCount }: BinnedTable,
    leaf: PendingLeaf,
    split: Split,
    pending: PendingLeaf[],
  ): PendingLeaf | undefined {
    const { trees } = this;
    const { node, start, end } = leaf;
    const depth = leaf.depth + 1;
    const rule = split.rule < 0 ? trees.addSubset(split.rightBins) : split.rule;
    const left = trees.addLeaf(split.leftSum, split.leftWeight);
    const right = trees.addLeaf(trees.sum[node] - split.leftSum, trees.weight[node] - split.leftWeight);
    trees.left[node] = left;
    trees.column[node] = split.column;
    trees.rule[node] = rule;
    const leftLeaves = shareOfLeaves(leaf.maxLeaves, trees, left, right);
    const rightLeaves = shareOfLeaves(leaf.maxLeaves, trees, right, left);
    if (!this.canSplit(left, depth, leftLeaves) && !this.canSplit(right, depth, rightLeaves)) return undefined;

    const columnsRuledOut = this.oneColumn ? this.ruleOutAllBut(split.column) : leaf.columnsRuledOut;
    const to = childrenStart(start, this.rootSize);
    const middle = partition(start, end, to, codes, split.column * rowCount, rule, trees.subsets);
    const leftChild = { node: left, start: to, end: middle, depth, maxLeaves: leftLeaves, columnsRuledOut };
    const rightChild = {
      node: right,
      start: middle,
      end: to + end - start,
      depth,
      maxLeaves: rightLeaves,
      columnsRuledOut,
    };
    const leftIsLarger = 2 * (middle - to) >= end - start;
    const larger = leftIsLarger ? leftChild : rightChild;
    const smaller = leftIsLarger ? rightChild : leftChild;
    if (this.canSplit(smaller.node, depth, smaller.maxLeaves)) pending.push(smaller);
    this.histograms.descend(smaller.start, smaller.end);
    return this.canSplit(larger.node, depth, larger.maxLeaves) ? larger : undefined;
  }

  /** @returns How many columns are now ruled out. */
  private ruleOutAllBut(column: number): number {
    const last = this.columnOrder.length - 1;
    swap(this.columnOrder, this.columnOrder.lastIndexOf(column), last);
    return last;
  }
}

/**
 * A child gets one of its parent's leaves, and a share of the rest in proportion to its Gini impurity. Leaves then go
 * where the classes are still mixed, as in best-first growth, while the tree can still be grown depth first.
 */
function shareOfLeaves(maxLeaves: number, trees: TreeEnsembleBuilder, child: number, sibling: number): number {
  if (maxLeaves === Infinity) return Infinity;
  const own = impurity(trees, child);
  return own === 0 ? 1 : 1 + ((maxLeaves - 2) * own) / (own + impurity(trees, sibling));
}

function impurity({ sum, weight }: TreeEnsembleBuilder, node: number): number {
  return sum[node] * (1 - sum[node] / weight[node]);
}

function setLeafValues(trees: TreeEnsembleBuilder, root: number, params: TreeParams, unit: number): void {
  const { left, rule, leafValues, sum, weight, nodeCount } = trees;
  for (let node = root; node < nodeCount; node++) {
    if (left[node] !== 0) continue;
    rule[node] = node;
    leafValues[node] = leafValue(params, unit * sum[node], unit * weight[node]);
  }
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
