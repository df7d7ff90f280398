import type { Binned } from './binned';
import { partition, rowOf } from './entries';
import type { Grove } from './grove';
import { thresholdSets } from './rules';

/**
 * Sends rows down trees a node at a time rather than a row at a time,
 * which trades unpredictable branches for sequential reads.
 */
export class Router {
  /** Two halves. A node's entries lie in one, and its children's at the same place in the other. */
  private readonly entries: Int32Array;
  /** Nodes still to visit, as triples of node, start and end. */
  private readonly pending: number[] = [];

  constructor(
    private readonly table: Binned,
    private readonly capacity: number,
  ) {
    this.entries = new Int32Array(2 * capacity);
  }

  /** Adds the value of the leaf that each of `rows` (entries) reaches to `totals[row]`. */
  addLeafValues(grove: Omit<Grove, 'roots'>, root: number, rows: Int32Array, totals: Float64Array): void {
    const { entries, pending, capacity } = this;
    const { codes, rowCount } = this.table;
    const { left, column, rule, value, subsets } = grove;
    entries.set(rows);
    let node = root;
    let start = 0;
    let end = rows.length;
    let waiting = 0;
    for (;;) {
      if (left[node] !== 0 && start < end) {
        const to = start < capacity ? start + capacity : start - capacity;
        const sets = rule[node] < 0 ? subsets : thresholdSets;
        const place = rule[node] < 0 ? ~rule[node] : rule[node];
        const middle = to + partition(entries, start, end, to, codes, column[node] * rowCount, sets, place);
        pending[waiting++] = left[node] + 1;
        pending[waiting++] = middle;
        pending[waiting++] = to + end - start;
        node = left[node];
        start = to;
        end = middle;
        continue;
      }
      addToRows(entries, start, end, value[node], totals);
      if (waiting === 0) return;
      end = pending[--waiting];
      start = pending[--waiting];
      node = pending[--waiting];
    }
  }
}

function addToRows(entries: Int32Array, start: number, end: number, value: number, totals: Float64Array): void {
  if (value === 0) return;
  for (let i = start; i < end; i++) totals[rowOf(entries[i])] += value;
}
