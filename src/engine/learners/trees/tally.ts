import { BIN_COUNT } from './bins';
import { SET_WORDS } from './rules';

/** What a tree adds up over rows, in whole units. A leaf predicts about `sum / weight`. */
export interface Tally {
  /** Readies the tally for a tree on these entries. */
  start(entries: Int32Array): Totals;
  /** Adds the entries `start…end` to `counts`, by their bins in the column that starts at `offset` in `codes`. */
  add(codes: Uint8Array, offset: number, start: number, end: number): void;
  isPure(sum: number, weight: number): boolean;
}

export interface Totals {
  readonly sum: number;
  readonly weight: number;
  /** What one unit is worth. */
  readonly unit: number;
}

/** For each bin, its weight less its sum and then its sum: with classes, its negatives and its positives. */
export const counts = new Int32Array(2 * BIN_COUNT);
/**
 * The set of bins that have been added to. Whoever reads the two leaves them empty.
 * Without a buffer of its own so small an array would move with the heap, and have no address to compile in.
 */
export const occupied = new Int32Array(new ArrayBuffer(4 * SET_WORDS));

export function markOccupied(bin: number): void {
  occupied[bin >> 5] |= 1 << bin;
}
