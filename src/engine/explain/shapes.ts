// The shape functions of an additive model: what each column adds to the log-odds, read from its one-column trees.
import type { Column } from '../dataset/dataset';
import { BIN_COUNT, writeBins } from '../features/binner';
import type { TreeEnsemble, TreeModel } from '../learners/trees/ensemble';
import { goesRight, loadRule } from '../learners/trees/rules';
import { indices } from '../math/arrays';

export interface Shape {
  /** A position among the model's columns. */
  readonly column: number;
  /** For each bin, the log-odds that it adds and the rows that it holds. The mean over the rows is 0. */
  readonly logOdds: Float64Array;
  readonly counts: Int32Array;
  /** The mean size of the log-odds over the rows. */
  readonly strength: number;
}

/** The shapes of the columns that the model uses, strongest first. Each of its trees must split on one column only. */
export function shapesOf(model: TreeModel, columns: readonly Column[], rows: Int32Array): Shape[] {
  const totals = new Map<number, Float64Array>();
  for (const trees of model.groves) {
    // A tree with no split only adds a constant.
    for (const root of trees.roots.filter((node) => trees.left[node] !== 0)) {
      const column = trees.column[root];
      const total = totals.get(column) ?? new Float64Array(BIN_COUNT);
      for (let bin = 0; bin < BIN_COUNT; bin++) total[bin] += model.scale * leafValueAt(trees, root, bin);
      totals.set(column, total);
    }
  }
  const [codes, targets] = [new Uint8Array(rows.length), indices(rows.length)];
  const shapes = Array.from(totals, ([column, total]): Shape => {
    writeBins(model.bins[column], columns[column].values, rows, codes, targets);
    const counts = new Int32Array(BIN_COUNT);
    for (const bin of codes) counts[bin]++;
    const meanOver = (byBin: Float64Array): number =>
      byBin.reduce((mean, value, bin) => mean + (value * counts[bin]) / rows.length, 0);
    const mean = meanOver(total);
    const logOdds = total.map((value) => value - mean);
    return { column, logOdds, counts, strength: meanOver(logOdds.map(Math.abs)) };
  });
  return shapes.sort((a, b) => b.strength - a.strength);
}

function leafValueAt({ left, rule, subsets, leafValues }: TreeEnsemble, root: number, bin: number): number {
  let node = root;
  while (left[node] !== 0) node = left[node] + goesRight(loadRule(rule[node], subsets), bin);
  return leafValues[rule[node]];
}
