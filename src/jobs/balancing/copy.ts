import { InputError } from '../../diagnostics/errors';
import type { Input } from '../../io/input/input';
import type { Prepared } from '../load';
import type { Balancing } from './plan';

export const MARKS = ['synthetic', 'source_row'];

/** All that is needed to write a balanced copy: the input's rows in order, less those removed, then the new rows. */
export interface Copy {
  readonly input: Input;
  readonly prepared: Prepared;
  readonly balancing: Balancing;
  /** The new name of an input column that has a mark's. */
  readonly renamed: ReadonlyMap<string, string>;
  /** Reports rows written, and throws if the job was cancelled. */
  readonly onRows: (count: number) => void;
}

/** Follows a second reading of the input, and tells what becomes of each row. Rows with no label pass through. */
export class RowFates {
  /** Rows passed so far, which is the `source_row` of the last. */
  passed = 0;
  private nextPrepared = 0;
  private readonly isRemoved: Uint8Array;

  constructor(private readonly copy: Copy) {
    this.isRemoved = new Uint8Array(copy.prepared.classOf.length);
    for (const rows of copy.balancing.removed) rows.forEach((row) => (this.isRemoved[row] = 1));
  }

  /** Whether the next `count` rows are known to be the lines from `firstLine` on, one each. */
  areLines(firstLine: number, count: number): boolean {
    const { lines } = this.copy.prepared;
    return lines[this.nextPrepared] === firstLine && lines[this.nextPrepared + count - 1] === firstLine + count - 1;
  }

  /** Whether the next row is kept and, if its class grows, its position among the prepared rows. */
  next(): { keep: boolean; seed?: number } {
    const { prepared, balancing } = this.copy;
    if (prepared.tableRows[this.nextPrepared] !== this.passed++) return { keep: true };
    const row = this.nextPrepared++;
    const { before, after } = balancing.classes[prepared.classOf[row]];
    return { keep: this.isRemoved[row] === 0, seed: after > before ? row : undefined };
  }

  checkUnchanged(): void {
    const { name, sha256 } = this.copy.prepared.source;
    if (this.copy.input.source().sha256 === sha256) return;
    throw new InputError(`${name} changed while it was being balanced. Try again.`);
  }
}
