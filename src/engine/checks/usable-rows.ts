// Choosing the rows that can be learned from.
import { InputError, note, type Diagnostic } from '../../diagnostics/diagnostic';
import { classesOf, labelRows, naCodeOf, NO_CLASS, type Labelling } from '../dataset/labels';
import { categoryKey, nameFinder } from '../dataset/names';
import { atRows, requireUnambiguous, type TableColumn } from '../dataset/table';
import { gather, indices, sharedCopy } from '../math/arrays';

interface RowRequest {
  readonly lines: Int32Array;
  readonly target: TableColumn;
  readonly positive?: string;
  readonly time?: TableColumn;
  readonly synthetic?: TableColumn;
}

export interface ChosenRows extends Labelling {
  /** The table's rows that are used. It is undefined if all are. */
  readonly rows?: Int32Array;
  readonly lines: Int32Array;
  readonly leftOut: { rows: number; reason: Diagnostic }[];
}

/** Finds the rows that can be used and their classes, with an account of those left out. */
export function chooseRows({ lines, target, positive, time, synthetic }: RowRequest): ChosenRows {
  const all = indices(lines.length);
  let rows = all;
  const leftOut: ChosenRows['leftOut'] = [];
  const leaveOut = (reason: Diagnostic, test: (row: number, position: number) => boolean): void => {
    const kept = without(rows, test);
    if (kept.length === rows.length) return;
    if (kept.length === 0) throw new InputError('no-usable-rows', { cause: reason });
    leftOut.push({ rows: rows.length - kept.length, reason });
    rows = sharedCopy(kept);
  };
  const rowsUnlessAll = (): Int32Array | undefined => (rows === all ? undefined : rows);

  if (synthetic) leaveOut(note('rows-synthetic'), isSyntheticIn(synthetic));
  if (!classesOf(atRows(target, rowsUnlessAll()))?.some(({ value }) => Number.isNaN(value))) {
    const [{ values }, na] = [target, naCodeOf(target)];
    leaveOut(
      note('rows-unlabelled', { column: target.name }),
      (row) => Number.isNaN(values[row]) || values[row] === na,
    );
  }
  if (time) {
    requireTimes(time);
    leaveOut(note('rows-untimed', { column: time.name }), (row) => Number.isNaN(time.values[row]));
  }
  let labelling = labelRows(atRows(target, rowsUnlessAll()), positive);
  if (labelling.loneLabels.length > 0) {
    const { loneLabels, classOf } = labelling;
    const reason = note('rows-lone-labels', { labels: loneLabels });
    leaveOut(reason, (_, position) => classOf[position] === NO_CLASS);
    labelling = labelRows(atRows(target, rows), positive);
  }
  return {
    ...labelling,
    rows: rowsUnlessAll(),
    lines: rows === all ? lines : sharedCopy(gather(lines, rows)),
    leftOut,
  };
}

/** It accepts several languages, because spreadsheets translate `true` when they save a file. */
export const isTrue = (cell: string): boolean => /^(?:true|1|yes|wahr|vrai|verdadero|vero)$/.test(categoryKey(cell));

/** The `synthetic` and `source_row` columns if this is a balanced copy, and otherwise none. */
export function balancingMarks<T extends { readonly name: string }>(columns: readonly T[]): T[] {
  const positions = ['synthetic', 'source_row'].map(nameFinder(columns.map(({ name }) => name)));
  return positions.includes(-1) ? [] : positions.map((position) => columns[position]);
}

export function isSyntheticIn({ format, levels, values }: TableColumn): (row: number) => boolean {
  const truths = levels.map(isTrue);
  return (row) => (format.type === 'text' ? truths[values[row]] === true : values[row] === 1);
}

function without(rows: Int32Array, test: (row: number, position: number) => boolean): Int32Array {
  const kept = new Int32Array(rows.length);
  let size = 0;
  for (let position = 0; position < rows.length; position++)
    if (!test(rows[position], position)) kept[size++] = rows[position];
  return kept.subarray(0, size);
}

function requireTimes(time: TableColumn): void {
  requireUnambiguous(time);
  if (time.format.type !== 'text') return;
  throw new InputError('time-is-text', { column: time.name, cell: time.levels[0] ?? '' });
}

export const rowsLeftOutNote = ({ rows, reason }: ChosenRows['leftOut'][number]): Diagnostic =>
  note('rows-left-out', { rows, cause: reason });
