import { counted } from '../../engine/dataset/names';
import type { ColumnFormat } from '../../engine/dataset/table';
import { sharedFloats, sharedInts } from '../../engine/math/arrays';
import { addFormCounts, emptyFormCounts, type FormCounts } from '../cells/tally';
import type { Input } from '../input/input';
import { outOfMemory, rowLimit, tooManyRows } from '../input/limits';
import { Dictionary } from './dictionary';
import type { ScannedBatch } from './scan';

/** Joins blocks, in their order, into whole columns. */
export class TableBuilder {
  readonly formCounts: FormCounts[];
  rows = 0;
  private lines: Int32Array = new Int32Array();
  private readonly values: Float64Array[];
  private readonly dictionaries: (Dictionary | undefined)[];
  private readonly repeatedHeaders = { count: 0, line: 0 };
  private readonly multiline = { count: 0, line: 0 };

  constructor(
    private readonly input: Input,
    formats: readonly ColumnFormat[],
    private readonly expectedRows: number,
  ) {
    this.formCounts = formats.map(emptyFormCounts);
    this.values = formats.map(() => new Float64Array());
    this.dictionaries = formats.map(({ type }, column) =>
      type === 'text' ? new Dictionary(input.headings[column].declared?.levels) : undefined,
    );
  }

  add(block: ScannedBatch): void {
    const count = block.lines.length;
    this.reserve(this.rows + count);
    this.lines.set(block.lines, this.rows);
    block.columns.forEach(({ forms, cells = [], counts = [] }, column) => {
      addFormCounts(this.formCounts[column], forms);
      const values = block.values.subarray(column * count, (column + 1) * count);
      const dictionary = this.dictionaries[column];
      if (dictionary) {
        const codes = cells.map((cell, code) => dictionary.add(cell, counts[code]));
        for (let row = 0; row < count; row++) values[row] = codes[values[row]];
      }
      this.values[column].set(values, this.rows);
    });
    this.rows += count;
    for (const kind of ['repeatedHeaders', 'multiline'] as const) {
      this[kind].count += block[kind]?.length ?? 0;
      this[kind].line ||= block[kind]?.[0] ?? 0;
    }
  }

  column(column: number): { values: Float64Array; levels: string[] } {
    return { values: this.values[column].subarray(0, this.rows), levels: this.dictionaries[column]?.levels() ?? [] };
  }

  rowLines(): Int32Array {
    return this.lines.subarray(0, this.rows);
  }

  notes(): string[] {
    const { repeatedHeaders: headers, multiline } = this;
    return [
      headers.count > 0 &&
        `Skipped ${counted(headers.count, 'repeat')} of the header, the first on line ${headers.line}.`,
      multiline.count > 0 &&
        `A quoted cell spans lines in ${counted(multiline.count, 'row')}, the first on line ${multiline.line}.`,
    ].filter((note) => note !== false);
  }

  /** Room that is never written to costs no memory, so a generous guess is better than growing. */
  private reserve(rows: number): void {
    if (rows <= this.lines.length) return;
    const limit = rowLimit(this.values.length);
    if (rows > limit) throw tooManyRows(this.input.name, this.values.length);
    const capacity = Math.min(limit, Math.ceil(1.25 * Math.max(rows, this.expectedRows)));
    try {
      this.lines = moved(this.lines, sharedInts(capacity), this.rows);
      this.values.forEach((values, column) => (this.values[column] = moved(values, sharedFloats(capacity), this.rows)));
    } catch (error) {
      throw error instanceof RangeError ? outOfMemory(this.input.name) : error;
    }
  }
}

function moved<T extends Float64Array | Int32Array>(from: T, to: T, count: number): T {
  to.set(from.subarray(0, count));
  return to;
}
