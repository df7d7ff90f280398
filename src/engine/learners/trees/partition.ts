// Partitioning rows between a node's children, both to grow a tree and to predict with one.
import type { BinnedTable } from '../../features/binner';
import type { TreeEnsemble } from './ensemble';
import { binOf, rowOf } from './entries';
import { goesRight, loadRule } from './rules';

/**
 * The entries of the tree that this thread is growing or walking. It is a double buffer: a node's entries are a range
 * in one half, and its children's are the same range in the other. V8 compiles the address of an array that is never
 * replaced into the loops, which then run a third faster, so it starts large enough for most tables. Pages that are
 * never touched take no memory.
 */
export const workspace = { entries: new Int32Array(2 ** 21) };

/** Makes `0…entries.length` the root's range. */
export function loadRoot(entries: Int32Array): void {
  if (workspace.entries.length < 2 * entries.length)
    workspace.entries = new Int32Array(Math.ceil(2.2 * entries.length));
  workspace.entries.set(entries);
}

/** Where the children of the node at `start` begin. */
export function childrenStart(start: number, rootSize: number): number {
  return start < rootSize ? start + rootSize : start - rootSize;
}

/**
 * Copies the entries `start…end` to the range that starts at `to`, with those that go left first. It is branch-free,
 * and rows stay in rising or falling order, which keeps reads of `codes` sequential.
 * @param offset Where the column starts in `codes`.
 * @returns Where the right child's entries begin.
 */
export function partition(
  start: number,
  end: number,
  to: number,
  codes: Uint8Array,
  offset: number,
  rule: number,
  subsets: Int32Array,
): number {
  const { entries } = workspace;
  const ruleOffset = loadRule(rule, subsets);
  let left = to;
  let gap = end - start;
  let i = start;
  // Four rows are read before any is written, because the CPU delays a read that follows a write to an unknown address.
  for (; i + 3 < end; i = (i + 4) | 0) {
    const a = entries[i];
    const b = entries[(i + 1) | 0];
    const c = entries[(i + 2) | 0];
    const d = entries[(i + 3) | 0];
    const aGoesRight = goesRight(ruleOffset, binOf(a, codes, offset));
    const bGoesRight = goesRight(ruleOffset, binOf(b, codes, offset));
    const cGoesRight = goesRight(ruleOffset, binOf(c, codes, offset));
    const dGoesRight = goesRight(ruleOffset, binOf(d, codes, offset));
    left = put(a, aGoesRight, left, (gap = (gap - 1) | 0));
    left = put(b, bGoesRight, left, (gap = (gap - 1) | 0));
    left = put(c, cGoesRight, left, (gap = (gap - 1) | 0));
    left = put(d, dGoesRight, left, (gap = (gap - 1) | 0));
  }
  for (; i < end; i++) left = put(entries[i], goesRight(ruleOffset, binOf(entries[i], codes, offset)), left, --gap);
  return left;
}

/** Writes an entry at one end of the unfilled range `left…left + gap`, and returns where that range now begins. */
function put(entry: number, toRight: number, left: number, gap: number): number {
  workspace.entries[(left + (gap & (0 - toRight))) | 0] = entry;
  return (left + (toRight ^ 1)) | 0;
}

export type Nodes = Omit<TreeEnsemble, 'roots'>;

/**
 * Sends `rows` (entries) down a tree a node at a time rather than a row at a time, which trades unpredictable branches
 * for sequential reads. Each leaf's rows are passed to `visitLeaf` as a range of the workspace.
 */
function route(
  { left, column, rule, leafValues, subsets }: Nodes,
  root: number,
  { codes, rowCount }: BinnedTable,
  rows: Int32Array,
  totals: Float64Array,
  visitLeaf: typeof addToRows,
): void {
  loadRoot(rows);
  // Nodes still to visit, as triples of node, start and end.
  const pending = [root, 0, rows.length];
  for (let waiting = pending.length; waiting > 0;) {
    let end = pending[--waiting];
    let start = pending[--waiting];
    let node = pending[--waiting];
    for (; left[node] !== 0 && start < end; node = left[node]) {
      const to = childrenStart(start, rows.length);
      const middle = partition(start, end, to, codes, column[node] * rowCount, rule[node], subsets);
      pending[waiting++] = left[node] + 1;
      pending[waiting++] = middle;
      pending[waiting++] = to + end - start;
      start = to;
      end = middle;
    }
    const value = leafValues[rule[node]];
    if (value !== 0) visitLeaf(start, end, value, totals);
  }
}

/** Adds the value of the leaf that each of `rows` reaches to `totals[row]`. */
export function addLeafValues(
  nodes: Nodes,
  root: number,
  table: BinnedTable,
  rows: Int32Array,
  totals: Float64Array,
): void {
  route(nodes, root, table, rows, totals, addToRows);
}

/** Multiplies `totals[row]` by the exponential of its leaf's value, which costs one `exp` per leaf and not per row. */
export function scaleByLeaves(
  nodes: Nodes,
  root: number,
  table: BinnedTable,
  rows: Int32Array,
  totals: Float64Array,
): void {
  route(nodes, root, table, rows, totals, scaleRows);
}

function addToRows(start: number, end: number, value: number, totals: Float64Array): void {
  const { entries } = workspace;
  for (let i = start; i < end; i++) totals[rowOf(entries[i])] += value;
}

/** Two numbers within this factor of 1 have a product that is finite and above 0. */
const MAX_FACTOR = 1e150;
const bounded = (x: number): number => (x > MAX_FACTOR ? MAX_FACTOR : x < 1 / MAX_FACTOR ? 1 / MAX_FACTOR : x);

function scaleRows(start: number, end: number, value: number, totals: Float64Array): void {
  const { entries } = workspace;
  const factor = bounded(Math.exp(value));
  for (let i = start; i < end; i++) totals[rowOf(entries[i])] = bounded(totals[rowOf(entries[i])] * factor);
}
