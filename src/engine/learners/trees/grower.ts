import { indices } from '../../data/dataset';
import type { Random } from '../../data/random';
import type { Binned } from './binned';
import { binCountOf, type ColumnBins } from './bins';
import { bestByGainRatio, pruneByExpectedErrors } from './c45';
import { Cut, Cutter } from './cut';
import { partition } from './entries';
import { GroveBuilder } from './grove';
import { leafValue, type Growth } from './growth';
import { Histogram, type Tally } from './histogram';
import { fitOf } from './impurity';
import { thresholdSets } from './rules';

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
  readonly grove = new GroveBuilder();
  private readonly histogram = new Histogram();
  private readonly cutter: Cutter;
  private readonly cuts: Cut[];
  private readonly binCounts: Int32Array;
  private readonly columnOrder: Int32Array;
  /** Two halves. A node's entries lie in one, and its children's at the same place in the other. */
  private entries = new Int32Array(0);

  constructor(
    private readonly growth: Growth,
    private readonly tally: Tally,
    bins: readonly ColumnBins[],
  ) {
    const columnCount = bins.length;
    this.binCounts = Int32Array.from(bins, binCountOf);
    this.cutter = new Cutter(growth);
    this.cuts = Array.from({ length: Math.min(columnCount, growth.columnsTried) }, () => new Cut());
    this.columnOrder = indices(columnCount);
  }

  /** @returns The root of a new tree over `rows`, which are entries of `table`. */
  grow(table: Binned, rows: Int32Array, random: Random): number {
    const { grove, growth } = this;
    if (this.entries.length < 2 * rows.length) this.entries = new Int32Array(2 * Math.ceil(1.1 * rows.length));
    this.entries.set(rows);
    const { sum, weight } = this.tally.totals(rows);
    const root = grove.addLeaf(sum, weight);
    grove.roots.push(root);

    const open: Open[] = [];
    if (this.canSplit(root, 0)) open.push({ node: root, start: 0, end: rows.length, depth: 0, constants: 0 });
    for (let leaf = open.pop(); leaf; leaf = open.pop()) {
      const cut = this.chooseCut(table, leaf, random);
      if (cut) this.split(table, leaf, cut, open);
    }

    if (growth.prune) pruneByExpectedErrors(grove, root);
    for (let node = root; node < grove.nodeCount; node++) {
      grove.value[node] = grove.left[node] === 0 ? leafValue(growth, grove.sum[node], grove.weight[node]) : 0;
    }
    return root;
  }

  private canSplit(node: number, depth: number): boolean {
    const weight = this.grove.weight[node];
    const { maxDepth, minLeafWeight } = this.growth;
    return depth < maxDepth && weight >= 2 * minLeafWeight && !this.tally.isPure(this.grove.sum[node], weight);
  }

  private chooseCut({ bins, codes, rowCount }: Binned, leaf: Open, random: Random): Cut | undefined {
    const { columnOrder: order, cuts, cutter, histogram } = this;
    const sum = this.grove.sum[leaf.node];
    const weight = this.grove.weight[leaf.node];
    cutter.enterNode(sum, weight);
    let best: Cut | undefined;
    let tried = 0;
    // `order` holds the constant columns, then those tried, then those yet to be drawn.
    for (let next = leaf.constants; next < order.length && tried < cuts.length; next++) {
      swap(order, next, next + random.below(order.length - next));
      const column = order[next];
      histogram.fill(this.tally, codes, column * rowCount, this.binCounts[column], this.entries, leaf.start, leaf.end);
      if (histogram.size < 2) {
        swap(order, next, leaf.constants++);
        continue;
      }
      const cut = cuts[tried++];
      cut.column = column;
      if (bins[column].kind === 'numeric') cutter.cutNumbers(histogram, cut, random);
      else cutter.cutCategories(histogram, cut, random);
      if (cut.fit > (best ? best.fit : -Infinity)) best = cut;
    }
    if (this.growth.criterion !== 'gain-ratio') return best;
    return bestByGainRatio(cuts, tried, fitOf(sum, weight, true, 0), weight);
  }

  private split(
    { codes, rowCount }: Binned,
    { node, start, end, depth, constants }: Open,
    cut: Cut,
    open: Open[],
  ): void {
    const { entries, grove } = this;
    const bySubset = cut.rule < 0;
    const left = grove.addLeaf(cut.leftSum, cut.leftWeight);
    const right = grove.addLeaf(grove.sum[node] - cut.leftSum, grove.weight[node] - cut.leftWeight);
    grove.left[node] = left;
    grove.column[node] = cut.column;
    grove.rule[node] = bySubset ? grove.addSubset(cut.rightBins) : cut.rule;

    const leftOpen = this.canSplit(left, depth + 1);
    const rightOpen = this.canSplit(right, depth + 1);
    if (!leftOpen && !rightOpen) return;
    const half = entries.length >> 1;
    const to = start < half ? start + half : start - half;
    const sets = bySubset ? cut.rightBins : thresholdSets;
    const middle = to + partition(entries, start, end, to, codes, cut.column * rowCount, sets, bySubset ? 0 : cut.rule);
    if (rightOpen) open.push({ node: right, start: middle, end: to + end - start, depth: depth + 1, constants });
    if (leftOpen) open.push({ node: left, start: to, end: middle, depth: depth + 1, constants });
  }
}

function swap(items: Int32Array, a: number, b: number): void {
  const item = items[a];
  items[a] = items[b];
  items[b] = item;
}
