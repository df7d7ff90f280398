// A small node's rows, gathered for the random cuts of extra trees.
import { binOf, labelOf, weightOf } from './entries';
import { workspace } from './partition';

/** Up to this many rows, two passes over them are faster than a histogram. */
export const SMALL_NODE = 48;

/** Each row's bin in the column that `findRange` last read, its weight, and a mask that is all ones if it is positive. */
export const gathered = {
  bins: new Int32Array(SMALL_NODE),
  weights: new Int32Array(SMALL_NODE),
  positive: new Int32Array(SMALL_NODE),
};

export interface BinRange {
  low: number;
  high: number;
}

export function gatherRows(start: number, end: number): void {
  for (let i = start; i < end; i++) {
    gathered.weights[i - start] = weightOf(workspace.entries[i]);
    gathered.positive[i - start] = 0 - labelOf(workspace.entries[i]);
  }
}

/** Finds the rows' lowest and highest bin in one column. It is branch-free, since the CPU could not predict where a new extreme comes. */
export function findRange(codes: Uint8Array, offset: number, start: number, end: number, range: BinRange): void {
  let low = 255;
  let high = 0;
  for (let i = start; i < end; i++) {
    const bin = (gathered.bins[i - start] = binOf(workspace.entries[i], codes, offset));
    low = (low + ((bin - low) & ((bin - low) >> 31))) | 0;
    high = (high - ((high - bin) & ((high - bin) >> 31))) | 0;
  }
  range.low = low;
  range.high = high;
}
