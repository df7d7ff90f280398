import { binOf } from './entries';
import { goesRight, placeOfRule } from './rules';

/**
 * The entries of the tree that this thread is growing or walking. A node's entries are a range of them, and its
 * children's lie at the same place in the other half. Loops over an array that is never replaced run a third faster,
 * since its address is compiled into them, so it starts large enough for most tables. Untouched room takes no memory.
 */
export const workspace = { entries: new Int32Array(2 ** 21) };

/** Makes `0…entries.length` the root's range. */
export function loadRoot(entries: Int32Array): void {
  if (workspace.entries.length < 2 * entries.length)
    workspace.entries = new Int32Array(Math.ceil(2.2 * entries.length));
  workspace.entries.set(entries);
}

/** Where the children of the node at `start` begin. */
export function acrossFrom(start: number, rootSize: number): number {
  return start < rootSize ? start + rootSize : start - rootSize;
}

/**
 * Splits the entries `start…end` by a rule into the places from `to` on, the left ones first.
 * Branch-free, and rows stay in rising or falling order, which keeps reads of `codes` sequential.
 * @param offset Where the column starts in `codes`.
 * @returns Where the right ones begin.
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
  const place = placeOfRule(rule, subsets);
  let left = to;
  let gap = end - start;
  let i = start;
  // Four rows are read before any is written: a read that follows a write to a place not yet known has to wait.
  for (; i + 3 < end; i = (i + 4) | 0) {
    const a = entries[i];
    const b = entries[(i + 1) | 0];
    const c = entries[(i + 2) | 0];
    const d = entries[(i + 3) | 0];
    const aGoesRight = goesRight(place, binOf(a, codes, offset));
    const bGoesRight = goesRight(place, binOf(b, codes, offset));
    const cGoesRight = goesRight(place, binOf(c, codes, offset));
    const dGoesRight = goesRight(place, binOf(d, codes, offset));
    left = put(a, aGoesRight, left, (gap = (gap - 1) | 0));
    left = put(b, bGoesRight, left, (gap = (gap - 1) | 0));
    left = put(c, cGoesRight, left, (gap = (gap - 1) | 0));
    left = put(d, dGoesRight, left, (gap = (gap - 1) | 0));
  }
  for (; i < end; i++) left = put(entries[i], goesRight(place, binOf(entries[i], codes, offset)), left, --gap);
  return left;
}

/** Writes an entry at one end of the unfilled places, `left…left + gap`. @returns Where they now begin. */
function put(entry: number, toRight: number, left: number, gap: number): number {
  workspace.entries[(left + (gap & (0 - toRight))) | 0] = entry;
  return (left + (toRight ^ 1)) | 0;
}
