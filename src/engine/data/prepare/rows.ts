import { InputError } from '../errors';
import { sharedCopy } from '../shared-memory';
import type { Table, TableColumn } from '../table';
import { categoryKey, nameFinder } from '../text';

/** The columns that mark a balanced copy, with a test for its made-up rows. */
export function balancedCopyOf({
  columns,
}: Table): { marks: TableColumn[]; isSynthetic: (row: number) => boolean } | undefined {
  const [synthetic, source] = ['synthetic', 'source_row']
    .map(nameFinder(columns.map(({ name }) => name)))
    .map((at) => columns[at]);
  if (!synthetic || !source) return undefined;
  const truths = synthetic.levels.map(isTrue);
  const isSynthetic = (row: number): boolean =>
    synthetic.spelling.type === 'text' ? truths[synthetic.values[row]] === true : synthetic.values[row] === 1;
  return { marks: [synthetic, source], isSynthetic };
}

/** Spreadsheets translate `true` when they save it. */
export const isTrue = (cell: string): boolean => /^(?:true|1|yes|wahr|vrai|verdadero|vero)$/.test(categoryKey(cell));

export const SYNTHETIC_REASON =
  'They are synthetic rows of a balanced copy. They were made from rows that would be tested on, so the scores would flatter.';

/** The rows of a table that are still in use, with an account of those left out. */
export class RowSelection {
  /** Left out while every row is in use. */
  rows?: Int32Array;
  readonly leftOut: { rows: number; reason: string }[] = [];

  constructor(private readonly table: Table) {}

  /** @param test Takes a row of the table and its position among the rows in use. */
  leaveOut(reason: string, test: (row: number, position: number) => boolean): void {
    const count = (this.rows ?? this.table.lines).length;
    const kept = new Int32Array(count);
    let size = 0;
    for (let position = 0; position < count; position++) {
      const row = this.rows ? this.rows[position] : position;
      if (!test(row, position)) kept[size++] = row;
    }
    if (size === count) return;
    if (size === 0)
      throw new InputError(
        `No row of ${this.table.source.name} can be used. ${reason} Choose other columns or another file.`,
      );
    this.rows = sharedCopy(kept.subarray(0, size));
    this.leftOut.push({ rows: count - size, reason });
  }
}
