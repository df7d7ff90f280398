import type { Column } from '../../engine/dataset/dataset';
import { categoryKey } from '../../engine/dataset/names';
import type { ColumnFormat, ColumnSpec } from '../../engine/dataset/table';
import { isMissing } from '../cells/cell-reader';
import type { FormCounts } from '../cells/tally';
import type { RecordBatch } from '../input/layout';
import { scanColumn } from './scan';

/** How to read one column of an earlier input from a new one, on any thread. */
export interface ColumnPlan {
  readonly spec: ColumnSpec;
  /** Where it stands in a record, and how it is spelt there. */
  readonly position: number;
  readonly spelling: ColumnFormat;
  /** The spec's levels by their `categoryKey`. */
  readonly codes: ReadonlyMap<string, number>;
}

/** What a column's cells were like in one batch. */
export interface Findings {
  readonly forms: FormCounts;
  readonly unseen: number;
}

/** A category that is not among a spec's levels gets the index `levels.length`. */
export function scanBySpecs(
  batch: RecordBatch,
  plans: readonly ColumnPlan[],
): { columns: Column[]; findings: Findings[] } {
  const count = batch.rows.length;
  const all = new Float64Array(count * plans.length);
  const columns = plans.map(({ spec: { name, kind, levels } }, index): Column => {
    return { name, kind, levels, values: all.subarray(index * count, (index + 1) * count) };
  });
  return { columns, findings: plans.map((plan, index) => scanBySpec(batch, plan, columns[index].values)) };
}

function scanBySpec(batch: RecordBatch, plan: ColumnPlan, values: Float64Array): Findings {
  const { forms, cells, counts = [] } = scanColumn(batch, plan.position, plan.spelling, values);
  let unseen = 0;
  const codes = cells?.map((cell, own) => {
    const key = categoryKey(cell);
    const code = plan.codes.get(key) ?? (isMissing(key) ? NaN : undefined);
    if (code === undefined) unseen += counts[own];
    return code ?? plan.spec.levels.length;
  });
  for (let row = 0; codes && row < values.length; row++) values[row] = codes[values[row]];
  return { forms, unseen };
}
