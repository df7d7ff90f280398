// Choosing the rows that can be learned from.
import { InputError } from '../../diagnostics/errors';
import { gather, indices } from '../dataset/dataset';
import { labelRows, NO_CLASS, type Labelling } from '../dataset/labels';
import { categoryKey, nameFinder, quote, quoteAll } from '../dataset/names';
import { requireReadable, type TableColumn } from '../dataset/table';
import { defineTask } from '../executor';
import { sharedCopy, sharedFloats } from '../math/arrays';

interface RowRequest {
  readonly lines: Int32Array;
  readonly target: TableColumn;
  readonly positive?: string;
  readonly time?: TableColumn;
  readonly synthetic?: TableColumn;
}

export interface ChosenRows extends Labelling {
  /** The table's rows that are used; left out if all are. */
  readonly rows?: Int32Array;
  readonly lines: Int32Array;
  readonly leftOut: { rows: number; reason: string }[];
}

export const SYNTHETIC_REASON =
  'They are synthetic rows of a balanced copy. They were made from rows that would be tested on, so the scores would flatter.';

/** Spreadsheets translate `true` when they save it. */
export const isTrue = (cell: string): boolean => /^(?:true|1|yes|wahr|vrai|verdadero|vero)$/.test(categoryKey(cell));

/** The `synthetic` and `source_row` columns if this is a balanced copy, and otherwise none. */
export function balancingMarks<T extends { readonly name: string }>(columns: readonly T[]): T[] {
  const positions = ['synthetic', 'source_row'].map(nameFinder(columns.map(({ name }) => name)));
  return positions.includes(-1) ? [] : positions.map((position) => columns[position]);
}

export function isSyntheticIn({ spelling, levels, values }: TableColumn): (row: number) => boolean {
  const truths = levels.map(isTrue);
  return (row) => (spelling.type === 'text' ? truths[values[row]] === true : values[row] === 1);
}

export function atRows(column: TableColumn, rows?: Int32Array): TableColumn {
  if (!rows) return column;
  const values = sharedFloats(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = column.values[rows[i]];
  return { ...column, values };
}

/** Finds the rows that can be used and their classes, with an account of those left out. */
export const chooseRows = defineTask(
  'choose-rows',
  ({ lines, target, positive, time, synthetic }: RowRequest): ChosenRows => {
    const all = indices(lines.length);
    let rows = all;
    const leftOut: ChosenRows['leftOut'] = [];
    const leaveOut = (reason: string, test: (row: number, position: number) => boolean): void => {
      const kept = without(rows, test);
      if (kept.length === rows.length) return;
      if (kept.length === 0)
        throw new InputError(`None of the rows can be used. ${reason} Choose another column or file.`);
      leftOut.push({ rows: rows.length - kept.length, reason });
      rows = sharedCopy(kept);
    };
    const some = (): Int32Array | undefined => (rows === all ? undefined : rows);

    if (synthetic) leaveOut(SYNTHETIC_REASON, isSyntheticIn(synthetic));
    leaveOut(`They have no label in ${quote(target.name)}.`, (row) => Number.isNaN(target.values[row]));
    if (time) {
      requireTimes(time);
      leaveOut(`They have no time in ${quote(time.name)}.`, (row) => Number.isNaN(time.values[row]));
    }
    let labelling = labelRows(atRows(target, some()), positive);
    if (labelling.loneLabels.length > 0) {
      const { loneLabels, classOf } = labelling;
      const reason = `Their labels stand only once, too few to both learn and test: ${quoteAll(loneLabels)}.`;
      leaveOut(reason, (_, position) => classOf[position] === NO_CLASS);
      labelling = labelRows(atRows(target, rows), positive);
    }
    return { ...labelling, rows: some(), lines: rows === all ? lines : sharedCopy(gather(lines, rows)), leftOut };
  },
);

function without(rows: Int32Array, test: (row: number, position: number) => boolean): Int32Array {
  const kept = new Int32Array(rows.length);
  let size = 0;
  for (let position = 0; position < rows.length; position++)
    if (!test(rows[position], position)) kept[size++] = rows[position];
  return kept.subarray(0, size);
}

function requireTimes(time: TableColumn): void {
  requireReadable(time);
  if (time.spelling.type !== 'text') return;
  throw new InputError(
    `The time column ${quote(time.name)} holds text such as ${quote(time.levels[0] ?? '')}. Write it as dates (2024-01-31) or numbers.`,
  );
}
