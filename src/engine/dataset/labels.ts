// Label encoding: a target column becomes one class number for each row.
import { InputError } from '../../diagnostics/diagnostic';
import { sharedBytes } from '../math/arrays';
import { categoryKey, levelFinder } from './names';
import type { TableColumn } from './table';

export const MAX_CLASSES = 20;
/** The most labels that a target may have when the user picks one as positive against the rest. */
const MAX_LABELS = 10_000;
/** In `classOf`, a row that has no class. */
export const NO_CLASS = 255;
const FEWEST_TO_LEAD = 5;
/** The class of the empty cells of a target that has just one other value, as a column of ticks has. */
export const BLANK_LABEL = '(blank)';

export interface Classes {
  /** The class of each row, below `classCount`. */
  readonly classOf: Uint8Array;
  readonly classCount: number;
}

export interface ClassCount {
  readonly label: string;
  readonly rows: number;
}

export interface Labelling {
  /** The negative class and then the positive, or each of three or more. */
  readonly classes: string[];
  readonly classRows: number[];
  /** The position in `classes` of the positive class, or of the rarest. */
  readonly positive: number;
  /** Each row's position in `classes`, or `NO_CLASS`. */
  readonly classOf: Uint8Array;
  /** Labels of a multi-class target that occur only once, and so cannot be both learned and tested. */
  readonly loneLabels: string[];
  /** Whether `classes[0]` pools several labels, namely all but the positive one. */
  readonly againstRest: boolean;
}

/** When classes tie for the rarest, a label like these is taken as the positive one. */
const EVENT_LABEL = /^(?:1|y|yes|t|true|pos|positive)$/;

/** Sorts the rows of `target` into classes. */
export function labelRows(target: TableColumn, positive?: string): Labelling {
  const column = target.name;
  const found = classesOf(target) ?? (positive === undefined ? undefined : manyClassesOf(target));
  if (!found) throw tooManyClasses(target);
  if (found.length === 1) {
    throw new InputError('target-one-class', { column, label: found[0].label });
  }
  const repeated = found.filter(({ rows }) => rows > 1);
  const kept = positive === undefined && repeated.length >= 2 ? repeated : found;
  const isEvent = ({ label }: ClassCount): number => Number(EVENT_LABEL.test(categoryKey(label)));
  const rising = kept.toReversed().toSorted((a, b) => a.rows - b.rows || isEvent(b) - isEvent(a));
  // Among several classes, one of a few rows has figures that mean too little to lead the report.
  const rarest = rising.slice(0, -1).find(({ rows }) => rows >= FEWEST_TO_LEAD) ?? rising[0];
  const chosen = positive === undefined ? rarest : kept[levelFinder(kept.map(({ label }) => label))(positive) ?? -1];
  if (!chosen) {
    throw new InputError('no-such-class', { column, label: positive ?? '', labels: found.map(({ label }) => label) });
  }

  const others = kept.filter((other) => other !== chosen);
  const multi = others.length > 1 && positive === undefined;
  const ordered = kept.toSorted((a, b) => compareLabels(a.label, b.label));
  const indexOf = new Map(ordered.map((entry, index) => [entry.value, multi ? index : Number(entry === chosen)]));
  const classOf = sharedBytes(target.values.length);
  for (let row = 0; row < classOf.length; row++) classOf[row] = indexOf.get(target.values[row]) ?? NO_CLASS;
  const rest = others.length === 1 ? others[0].label : `not ${chosen.label}`;
  return {
    classes: multi ? ordered.map(({ label }) => label) : [rest, chosen.label],
    classRows: multi
      ? ordered.map(({ rows }) => rows)
      : [others.reduce((total, { rows }) => total + rows, 0), chosen.rows],
    positive: indexOf.get(chosen.value)!,
    classOf,
    loneLabels: kept === found ? [] : found.filter(({ rows }) => rows === 1).map(({ label }) => label),
    againstRest: others.length > 1 && !multi,
  };
}

const labelOf = ({ format, levels }: TableColumn, value: number): string =>
  format.type === 'text' ? (levels[value] ?? '') : String(value);

/** The value of `NA` in a column where it is a category. Even there it is never a label. */
export const naCodeOf = ({ format, levels }: TableColumn): number =>
  format.naIsCode ? levels.findIndex((level) => categoryKey(level) === 'na') : NaN;

/** Counts the rows with each label. It returns nothing if there are more than `limit` labels. */
function countLabels(column: TableColumn, limit: number): Map<number, number> | undefined {
  const [{ values }, na] = [column, naCodeOf(column)];
  const counters = new Map<number, { rows: number }>();
  let [previous, counter] = [NaN, { rows: 0 }];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value) || value === na) continue;
    if (value !== previous) {
      previous = value;
      counter = counters.get(value) ?? { rows: 0 };
      if (counter.rows === 0) counters.set(value, counter);
      if (counters.size > limit) return undefined;
    }
    counter.rows++;
  }
  return new Map([...counters].map(([value, { rows }]) => [value, rows]));
}

/** Sorts numbers by size and then words by character code, so that the order does not depend on the locale. */
export function compareLabels(a: string, b: string): number {
  const [x, y] = [Number(a), Number(b)];
  return x - y || Number(Number.isNaN(x)) - Number(Number.isNaN(y)) || (a < b ? -1 : a > b ? 1 : 0);
}

/**
 * A column's classes, commonest first. It returns nothing if there are too many, or over two that include a fraction.
 */
export function classesOf(column: TableColumn): (ClassCount & { value: number })[] | undefined {
  const counts = countLabels(column, MAX_CLASSES);
  if (!counts || (counts.size > 2 && ![...counts.keys()].every(Number.isInteger))) return undefined;
  const classes = [...counts].map(([value, rows]) => ({ value, label: labelOf(column, value), rows }));
  const blanks = classes.length === 1 ? column.values.length - classes[0].rows : 0;
  if (blanks > 0) classes.push({ value: NaN, label: BLANK_LABEL, rows: blanks });
  return classes.sort((a, b) => b.rows - a.rows || compareLabels(a.label, b.label));
}

/** Like `classesOf`, but unsorted and with the far higher limit that applies when the user names the positive class. */
function manyClassesOf(target: TableColumn): ReturnType<typeof classesOf> {
  if (target.values.some((value) => Math.abs(value % 1) > 0)) return undefined;
  const counts = countLabels(target, MAX_LABELS);
  return counts && [...counts].map(([value, rows]) => ({ value, label: labelOf(target, value), rows }));
}

function tooManyClasses({ name, format }: TableColumn): InputError {
  return format.type === 'text'
    ? new InputError('target-many-classes', { column: name, limit: MAX_CLASSES })
    : new InputError('target-continuous', { column: name });
}
