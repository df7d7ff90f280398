import type { Binned } from './binned';
import { rowOf } from './entries';
import type { Grove } from './grove';
import { acrossFrom, loadRoot, partition, workspace } from './workspace';

export type Nodes = Omit<Grove, 'roots'>;

/**
 * Sends `rows` (entries) down a tree a node at a time rather than a row at a time, which trades unpredictable branches
 * for sequential reads. Each leaf's rows are passed to `arrive` as a range of the workspace.
 */
function route(
  { left, column, rule, value, subsets }: Nodes,
  root: number,
  { codes, rowCount }: Binned,
  rows: Int32Array,
  totals: Float64Array,
  arrive: typeof addToRows,
): void {
  loadRoot(rows);
  // Nodes still to visit, as triples of node, start and end.
  const pending = [root, 0, rows.length];
  for (let waiting = pending.length; waiting > 0;) {
    let end = pending[--waiting];
    let start = pending[--waiting];
    let node = pending[--waiting];
    for (; left[node] !== 0 && start < end; node = left[node]) {
      const to = acrossFrom(start, rows.length);
      const middle = partition(start, end, to, codes, column[node] * rowCount, rule[node], subsets);
      pending[waiting++] = left[node] + 1;
      pending[waiting++] = middle;
      pending[waiting++] = to + end - start;
      start = to;
      end = middle;
    }
    if (value[node] !== 0) arrive(start, end, value[node], totals);
  }
}

/** Adds the value of the leaf that each of `rows` reaches to `totals[row]`. */
export function addLeafValues(nodes: Nodes, root: number, table: Binned, rows: Int32Array, totals: Float64Array): void {
  route(nodes, root, table, rows, totals, addToRows);
}

/** The same for totals that are kept as their exponentials, which spares one for every row. */
export function scaleByLeaves(nodes: Nodes, root: number, table: Binned, rows: Int32Array, totals: Float64Array): void {
  route(nodes, root, table, rows, totals, scaleRows);
}

function addToRows(start: number, end: number, value: number, totals: Float64Array): void {
  const { entries } = workspace;
  for (let i = start; i < end; i++) totals[rowOf(entries[i])] += value;
}

/** Two numbers within this factor of 1 have a product that is finite and above 0. */
const WIDEST = 1e150;
const bounded = (x: number): number => (x > WIDEST ? WIDEST : x < 1 / WIDEST ? 1 / WIDEST : x);

function scaleRows(start: number, end: number, value: number, totals: Float64Array): void {
  const { entries } = workspace;
  const factor = bounded(Math.exp(value));
  for (let i = start; i < end; i++) totals[rowOf(entries[i])] = bounded(totals[rowOf(entries[i])] * factor);
}
