// Sending a few rows down an ensemble's trees. All the trees take a step in turn, so their waits for memory overlap.
import type { BinnedTable } from '../../features/binner';
import type { TreeEnsemble } from './ensemble';
import { goesRight, loadRule } from './rules';

/** With more rows, it is faster to partition them a node at a time. */
export const MOST_IN_LOCKSTEP = 8;

let nodes = new Int32Array(1024);

/** Adds each row's leaves to `totals` in the trees' order, so that the sums equal those of `addLeafValues`. */
export function addLeavesInLockstep(
  { roots, left, column, rule, leafValues, subsets }: TreeEnsemble,
  { codes, rowCount }: BinnedTable,
  totals: Float64Array,
): void {
  if (nodes.length < roots.length) nodes = new Int32Array(roots.length);
  for (let row = 0; row < totals.length; row++) {
    nodes.set(roots);
    for (let moved = true; moved;) {
      moved = false;
      for (let tree = 0; tree < roots.length; tree++) {
        const node = nodes[tree];
        if (left[node] === 0) continue;
        nodes[tree] = left[node] + goesRight(loadRule(rule[node], subsets), codes[column[node] * rowCount + row]);
        moved = true;
      }
    }
    for (let tree = 0; tree < roots.length; tree++) totals[row] += leafValues[rule[nodes[tree]]];
  }
}
