import * as v from 'valibot';
import { indices, type Column } from '../../data/dataset';
import { sigmoid } from '../../data/sigmoid';
import { binRows } from './binned';
import { columnBinsSchema } from './bins';
import { plainEntries } from './entries';
import { groveSchema } from './grove';
import { addLeafValues } from './router';

const finite = v.pipe(v.number(), v.finite());

/** Any ensemble of trees: the score is `link(offset + scale × the sum of the leaves reached)`. */
export const treeModelSchema = v.object({
  kind: v.literal('trees'),
  bins: v.array(columnBinsSchema),
  groves: v.array(groveSchema),
  offset: finite,
  scale: finite,
  link: v.picklist(['identity', 'logistic']),
});
export type TreeModel = v.InferOutput<typeof treeModelSchema>;

/** The mean of the trees' leaves. */
export function averageOfTrees(bins: TreeModel['bins'], groves: TreeModel['groves']): TreeModel {
  const treeCount = groves.reduce((count, { roots }) => count + roots.length, 0);
  return { kind: 'trees', bins, groves, offset: 0, scale: 1 / treeCount, link: 'identity' };
}

export function scoreTrees(model: TreeModel, columns: readonly Column[], rows: Int32Array): Float64Array {
  const table = binRows(model.bins, columns, rows);
  const entries = plainEntries(indices(rows.length));
  const totals = new Float64Array(rows.length);
  for (const grove of model.groves) for (const root of grove.roots) addLeafValues(grove, root, table, entries, totals);
  return totals.map((total) => {
    const score = model.offset + model.scale * total;
    return model.link === 'logistic' ? sigmoid(score) : Math.min(1, Math.max(0, score));
  });
}
