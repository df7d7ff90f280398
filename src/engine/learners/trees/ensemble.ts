// Tree ensembles in flat arrays: their schema and how they predict.
import * as v from 'valibot';
import type { Column } from '../../dataset/dataset';
import { binner } from '../../features/binner';
import { indices } from '../../math/arrays';
import { finiteNumber } from '../../math/bounded';
import { sigmoid } from '../../math/exponentials';
import { plainEntries } from './entries';
import { addLeavesInLockstep, MOST_IN_LOCKSTEP } from './lockstep';
import { addLeafValues } from './partition';
import { isRule } from './rules';

const integers = v.union([
  v.instance(Uint8Array),
  v.instance(Uint16Array),
  v.instance(Int16Array),
  v.instance(Int32Array),
]);

const nodesSchema = v.object({
  roots: v.instance(Int32Array),
  /** A node's left child, or 0 at a leaf. The right child is the next node. Children always come after their parent. */
  left: integers,
  column: integers,
  /** A split's rule, or a leaf's index in `leafValues`. */
  rule: integers,
  /** What leaves add to the score. */
  leafValues: v.instance(Float32Array),
  subsets: v.instance(Int32Array),
});
/** Several trees in flat arrays indexed by node. */
export type TreeEnsemble = v.InferOutput<typeof nodesSchema>;

/** Version 1 of the model format has a `value` for every node, so a leaf's index among them is its own. */
const version1Schema = v.pipe(
  v.object({ ...v.omit(nodesSchema, ['leafValues']).entries, value: v.instance(Float32Array) }),
  v.transform(({ value, ...nodes }): TreeEnsemble => ({
    ...nodes,
    rule: new Int32Array(nodes.rule).map((rule, node) => (nodes.left[node] === 0 ? node : rule)),
    leafValues: value,
  })),
);

export const treeEnsembleSchema = v.pipe(
  v.union([nodesSchema, version1Schema]),
  v.check(isValid, 'A tree is damaged.'),
);

function isValid({ roots, left, column, rule, leafValues, subsets }: TreeEnsemble): boolean {
  const count = left.length;
  return (
    [column, rule].every(({ length }) => length === count) &&
    roots.every((root) => root >= 0 && root < count) &&
    leafValues.every(Number.isFinite) &&
    left.every((child, node) =>
      child === 0
        ? rule[node] >= 0 && rule[node] < leafValues.length
        : child > node && child + 1 < count && isRule(rule[node], subsets),
    )
  );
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
  for (const trees of model.groves) {
    if (rows.length <= MOST_IN_LOCKSTEP) addLeavesInLockstep(trees, table, totals);
    else for (const root of trees.roots) addLeafValues(trees, root, table, entries, totals);
  }
  return totals.map((total) => {
    const score = model.offset + model.scale * total;
    return model.link === 'logistic' ? sigmoid(score) : Math.min(1, Math.max(0, score));
  });
}
