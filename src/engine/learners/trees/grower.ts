import { indices } from '../../data/dataset';
import type { Random } from '../../data/random';
import type { Binned } from './binned';
import type { ColumnBins } from './bins';
import { bestByGainRatio, pruneByExpectedErrors } from './c45';
import { Cut, Cutter } from './cut';
import { GroveBuilder } from './grove';
import { leafValue, type Growth } from './growth';
import { Histograms } from './histograms';
import { fitOf, prepareEntropy } from './impurity';
import type { Tally } from './tally';
import { acrossFrom, loadRoot, partition } from './workspace';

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
  private readonly histograms: Histograms;
  private readonly cutter: Cutter;
  private readonly cuts: Cut[];
  private readonly columnOrder: Int32Array;
  private readonly maxDepth: number;
  private readonly byGainRatio: boolean;
  private rootSize = 0;

  constructor(
    private readonly growth: Growth,
    private readonly tally: Tally,
    bins: readonly ColumnBins[],
  ) {
    const columnCount = bins.length;
    this.histograms = new Histograms(tally, bins);
    this.cutter = new Cutter(growth);
    // Copied because the hot loops would be compiled again for each shape of `growth`.
    this.maxDepth = Math.min(growth.maxDepth, 2 ** 30) | 0;
    this.byGainRatio = growth.criterion === 'gain-ratio';
    this.cuts = Array.from({ length: Math.min(columnCount, growth.columnsTried) }, () => new Cut());
    this.columnOrder = indices(columnCount);
  }

  /** @returns The root of a new tree over `rows`, which are entries of `table`. */
  grow(table: Binned, rows: Int32Array, random: Random): number {
    const { grove, growth } = this;
    loadRoot(rows);
    this.rootSize = rows.length;
    const { sum, weight, unit } = this.tally.start(rows);
    this.cutter.enterTree(unit);
    if (growth.criterion !== 'variance') prepareEntropy(weight);
    const root = grove.addLeaf(sum, weight);
    grove.roots.push(root);

    this.splitAll(table, root, random);
    if (growth.prune) pruneByExpectedErrors(grove, root);
    setLeafValues(grove, root, growth, unit);
    return root;
  }

  private splitAll(table: Binned, root: number, random: Random): void {
    const open: Open[] = [];
    if (this.canSplit(root, 0)) open.push({ node: root, start: 0, end: this.rootSize, depth: 0, constants: 0 });
    while (open.length > 0) {
      this.histograms.startPath();
      for (let leaf = open.pop(); leaf;) {
        const cut = this.chooseCut(table, leaf, random);
        leaf = cut && this.split(table, leaf, cut, open);
      }
    }
  }

  private canSplit(node: number, depth: number): boolean {
    const weight = this.grove.weight[node];
    return (
      depth < this.maxDepth &&
      weight >= 2 * this.cutter.minLeafWeight &&
      !this.tally.isPure(this.grove.sum[node], weight)
    );
  }

  private chooseCut(table: Binned, leaf: Open, random: Random): Cut | undefined {
    const { columnOrder: order, cuts, cutter, histograms } = this;
    const sum = this.grove.sum[leaf.node];
    const weight = this.grove.weight[leaf.node];
    cutter.enterNode(sum, weight);
    let best: Cut | undefined;
    let tried = 0;
    // `order` holds the constant columns, then those tried, then those yet to be drawn.
    for (let next = leaf.constants; next < order.length && tried < cuts.length; next++) {
      swap(order, next, next + random.below(order.length - next));
      const column = order[next];
      const histogram = histograms.of(table, column, leaf.start, leaf.end);
      if (histogram.end - histogram.start < 2) {
        swap(order, next, leaf.constants++);
        continue;
      }
      const cut = cuts[tried++];
      cut.column = column;
      if (table.bins[column].kind === 'numeric') cutter.cutNumbers(histogram, cut, random);
      else cutter.cutCategories(histogram, cut, random);
      if (cut.fit > (best ? best.fit : -Infinity)) best = cut;
    }
    if (!this.byGainRatio) return best;
    return bestByGainRatio(cuts, tried, fitOf(sum, weight, true, 0), weight);
  }

  /** @returns The larger child, if it can be split in turn. The smaller waits in `open`. */
  private split({ codes, rowCount }: Binned, leaf: Open, cut: Cut, open: Open[]): Open | undefined {
    const { grove } = this;
    const { node, start, end, constants } = leaf;
    const depth = leaf.depth + 1;
    const rule = cut.rule < 0 ? grove.addSubset(cut.rightBins) : cut.rule;
    const left = grove.addLeaf(cut.leftSum, cut.leftWeight);
    const right = grove.addLeaf(grove.sum[node] - cut.leftSum, grove.weight[node] - cut.leftWeight);
    grove.left[node] = left;
    grove.column[node] = cut.column;
    grove.rule[node] = rule;
    if (!this.canSplit(left, depth) && !this.canSplit(right, depth)) return undefined;

    const to = acrossFrom(start, this.rootSize);
    const middle = partition(start, end, to, codes, cut.column * rowCount, rule, grove.subsets);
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

function setLeafValues(grove: GroveBuilder, root: number, growth: Growth, unit: number): void {
  const { left, value, sum, weight, nodeCount } = grove;
  for (let node = root; node < nodeCount; node++) {
    value[node] = left[node] === 0 ? leafValue(growth, unit * sum[node], unit * weight[node]) : 0;
  }
}

function swap(items: Int32Array, a: number, b: number): void {
  const item = items[a];
  items[a] = items[b];
  items[b] = item;
}
