// Tree ensembles in flat arrays: their schema, how they are built and how they predict.
import * as v from 'valibot';
import type { Column } from '../../dataset/dataset';
import { binner } from '../../features/binner';
import { indices } from '../../math/arrays';
import { finiteNumber } from '../../math/bounded';
import { sigmoid } from '../../math/exponentials';
import { plainEntries } from './entries';
import { addLeafValues } from './partition';
import { isRule, SET_WORDS } from './rules';

const nodesSchema = v.object({
  roots: v.instance(Int32Array),
  /** A node's left child, or 0 at a leaf. The right child is the next node. Children always come after their parent. */
  left: v.instance(Int32Array),
  column: v.instance(Int32Array),
  rule: v.instance(Int32Array),
  /** What a leaf adds to the score. */
  value: v.instance(Float32Array),
  subsets: v.instance(Int32Array),
});
/** Several trees in flat arrays indexed by node. */
export type TreeEnsemble = v.InferOutput<typeof nodesSchema>;

export const treeEnsembleSchema = v.pipe(nodesSchema, v.check(isValid, 'A tree is damaged.'));

function isValid({ roots, left, column, rule, value, subsets }: TreeEnsemble): boolean {
  const count = left.length;
  return (
    [column, rule, value].every(({ length }) => length === count) &&
    roots.every((root) => root >= 0 && root < count) &&
    value.every(Number.isFinite) &&
    left.every((child, node) => child === 0 || (child > node && child + 1 < count && isRule(rule[node], subsets)))
  );
}

/** A TreeEnsemble under construction. Its arrays are replaced as they fill, and may have unused room at the end. */
export class TreeEnsembleBuilder {
  readonly roots: number[] = [];
  left = new Int32Array(1024);
  column = new Int32Array(1024);
  rule = new Int32Array(1024);
  value = new Float32Array(1024);
  subsets = new Int32Array(1024);
  /** The totals of each node's training rows, as the histogram builder defines them. They are not saved. */
  sum = new Int32Array(1024);
  weight = new Int32Array(1024);
  nodeCount = 0;
  private subsetWords = 0;

  addLeaf(sum: number, weight: number): number {
    if (this.nodeCount === this.left.length) {
      this.left = doubled(this.left);
      this.column = doubled(this.column);
      this.rule = doubled(this.rule);
      this.value = doubled(this.value);
      this.sum = doubled(this.sum);
      this.weight = doubled(this.weight);
    }
    this.left[this.nodeCount] = 0;
    this.sum[this.nodeCount] = sum;
    this.weight[this.nodeCount] = weight;
    return this.nodeCount++;
  }

  /** @returns A rule that sends this set of bins to the right child. */
  addSubset(rightBins: Int32Array): number {
    if (this.subsetWords === this.subsets.length) this.subsets = doubled(this.subsets);
    for (let word = 0; word < SET_WORDS; word++) this.subsets[this.subsetWords++] = rightBins[word];
    return ~(this.subsetWords - SET_WORDS);
  }

  /** Forgets all but the first `count` trees. */
  keepTrees(count: number): void {
    if (count < this.roots.length) this.nodeCount = this.roots.splice(count)[0];
  }

  build(): TreeEnsemble {
    const { nodeCount } = this;
    return {
      roots: Int32Array.from(this.roots),
      left: this.left.slice(0, nodeCount),
      column: this.column.slice(0, nodeCount),
      rule: this.rule.slice(0, nodeCount),
      value: this.value.slice(0, nodeCount),
      subsets: this.subsets.slice(0, this.subsetWords),
    };
  }
}

function doubled<T extends Int32Array | Float32Array>(array: T): T {
  const larger = new (array.constructor as new (length: number) => T)(2 * array.length);
  larger.set(array);
  return larger;
}

/** Any ensemble of trees: the score is `link(offset + scale × the sum of the leaves reached)`. */
export const treeModelSchema = v.object({
  kind: v.literal('trees'),
  bins: binner.schema,
  groves: v.array(treeEnsembleSchema),
  offset: finiteNumber,
  scale: finiteNumber,
  link: v.picklist(['identity', 'logistic']),
});
export type TreeModel = v.InferOutput<typeof treeModelSchema>;

/** A model whose score is the mean of the trees' predictions. */
export function averageOfTrees(bins: TreeModel['bins'], ensembles: TreeEnsemble[]): TreeModel {
  const treeCount = ensembles.reduce((count, { roots }) => count + roots.length, 0);
  return { kind: 'trees', bins, groves: ensembles, offset: 0, scale: 1 / treeCount, link: 'identity' };
}

export function predictTrees(model: TreeModel, columns: readonly Column[], rows: Int32Array): Float64Array {
  const table = binner.apply(model.bins, columns, rows);
  const entries = plainEntries(indices(rows.length));
  const totals = new Float64Array(rows.length);
  for (const trees of model.groves) for (const root of trees.roots) addLeafValues(trees, root, table, entries, totals);
  return totals.map((total) => {
    const score = model.offset + model.scale * total;
    return model.link === 'logistic' ? sigmoid(score) : Math.min(1, Math.max(0, score));
  });
}
