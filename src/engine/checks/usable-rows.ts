// Choosing the rows that can be learned from.
import { InputError, note, warning, type Diagnostic } from '../../diagnostics/diagnostic';
import { classesOf, labelRows, naCodeOf, NO_CLASS, type Labelling } from '../dataset/labels';
import { categoryKey, nameFinder } from '../dataset/names';
import { atRows, requireUnambiguous, type Table, type TableColumn } from '../dataset/table';
import type { Executor } from '../executor';
import { gather, indices, sharedCopy } from '../math/arrays';
import { extent } from '../math/statistics';
import { findOversampling } from './interpolation';

interface RowRequest {
  readonly lines: Int32Array;
  readonly target: TableColumn;
  readonly positive?: string;
  readonly time?: TableColumn;
  readonly synthetic?: TableColumn;
  /** The rows of the table that another tool made by interpolation, , class by class. */
  readonly interpolated?: readonly Int32Array[];
}

export interface ChosenRows extends Labelling {
  /** The table's rows that are used. It is undefined if all are. */
  readonly rows?: Int32Array;
  readonly lines: Int32Array;
  readonly leftOut: { rows: number; reason: Diagnostic }[];
}

/** Finds the rows that can be used and their classes, with an account of those left out. */
export function chooseRows({ lines, target, positive, time, synthetic, interpolated = [] }: RowRequest): ChosenRows {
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
  for (const made of interpolated) {
    const isMade = new Set(made);
    leaveOut(note('rows-interpolated'), (row) => isMade.has(row));
  }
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

/** A balanced copy with no synthetic row, and with many of its source's rows missing, was made by undersampling. */
export function isUndersampledCopy({ columns, lines }: Table): boolean {
  const [synthetic, sourceRow] = balancingMarks(columns);
  if (!synthetic || sourceRow.format.type !== 'number') return false;
  const all = indices(lines.length);
  return !all.some(isSyntheticIn(synthetic)) && extent(sourceRow.values, all).max > 1.05 * lines.length;
}

/** `chooseRows`, also leaving out the rows that another tool's SMOTE made in `columns`. */
export async function chooseRealRows(
  request: RowRequest,
  columns: readonly TableColumn[],
  executor: Executor,
): Promise<{ chosen: ChosenRows; warnings: Diagnostic[] }> {
  const all = await executor.run(chooseRows, request);
  const { rows, classes, classOf } = all;
  const numbers = columns.filter(({ format }) => format.type === 'number').map((column) => atRows(column, rows).values);
  const found = await findOversampling(numbers, { classOf, classCount: classes.length }, executor);
  const interpolated = found.flatMap(({ rows: made }) => (made ? [rows ? gather(rows, made) : made] : []));
  return {
    chosen: interpolated.length > 0 ? await executor.run(chooseRows, { ...request, interpolated }) : all,
    warnings: found.map(({ classIndex, rows: made }) =>
      warning(made ? 'oversampled' : 'oversampled-beyond-repair', { label: classes[classIndex] }),
    ),
  };
}
