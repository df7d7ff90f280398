// Turning a table's columns into features, with a description of each for the report.
import { note, type Diagnostic } from '../../diagnostics/diagnostic';
import type { Exclusion } from '../../diagnostics/messages/columns';
import type { Column, ColumnKind } from '../dataset/dataset';
import { compareLabels } from '../dataset/labels';
import { atRows, OTHER_LEVEL, type TableColumn } from '../dataset/table';
import { tameRange } from '../features/wild-values';
import { indices, sharedFloats } from '../math/arrays';
import { sortedSample } from '../math/sorting';
import { cellNotes } from './cell-notes';
import {
  reasonToLeaveOut,
  statsOf,
  suggestionFor,
  type ColumnFacts,
  type ColumnStats,
  type Suggestion,
} from './column-roles';
import { categoryBars, crossTabulate, rangeBars, rowsIn, type Bar } from './distribution';
import { leakageTest, type NamedClasses } from './leakage';

export interface FeatureRequest {
  readonly column: TableColumn;
  readonly isFirst: boolean;
  /** The user's choice to keep or drop the column, which overrides the heuristics. */
  readonly wanted?: boolean;
}

interface Description {
  readonly distribution: Bar[];
  readonly notes: Diagnostic[];
}

export interface Feature extends Description {
  readonly column: Column;
  readonly missing: number;
  readonly leakage?: Diagnostic;
}

interface ColumnRole {
  /** It is undefined if the column is not used as a feature. */
  readonly feature?: Feature;
  readonly reason?: Exclusion;
  readonly suggestion?: Suggestion;
}

/** Every learner pools at least the categories with fewer training rows than this. */
const POOLED_BELOW = 2;

/**
 * Decides which columns are features and, given `classes`, describes those that are.
 * `rows` is left out if every row is used.
 */
export function examineColumns(requests: FeatureRequest[], rows?: Int32Array, classes?: NamedClasses): ColumnRole[] {
  const findLeakage = classes && leakageTest(classes);
  return requests.map(({ column: whole, isFirst, wanted }) => {
    const column = atRows(whole, rows);
    const facts = factsOf(column, isFirst);
    const suggestion = suggestionFor(facts);
    const reason = wanted === undefined || facts.stats.filled === 0 ? reasonToLeaveOut(facts) : undefined;
    if (reason || wanted === false) return { reason, suggestion };
    const { stats } = facts;
    const text = column.format.type === 'text';
    const own = text
      ? asCategories(column)
      : { name: column.name, kind: kindOf(facts), values: column.values, levels: [] };
    const sample = classes && !text ? sortedSample(own.values) : new Float64Array();
    const description =
      classes && (text ? describeCategories(own, classes) : describeValues(column, sample, stats, classes));
    const notes = [...cellNotes(column), ...(description?.notes ?? [])];
    return {
      feature: {
        column: own,
        missing: stats.missing,
        distribution: [],
        ...description,
        notes,
        leakage: findLeakage?.(own, sample),
      },
      suggestion,
    };
  });
}

export function factsOf({ name, named, format, values, levels }: TableColumn, isFirst: boolean): ColumnFacts {
  const sample = levels.slice(0, 200);
  const patterns = new Set(sample.map((level) => level.replace(/\d+/g, '0')));
  const coded = patterns.size === 1 && /^\S*\d\S*$/.test(sample[0]);
  const wordsPerCell = sample.join(' ').split(' ').length / Math.max(1, sample.length);
  return { name, named, format, isFirst, wordsPerCell, coded, stats: statsOf(values) };
}

export function kindOf({ format: { type }, stats }: Pick<ColumnFacts, 'format' | 'stats'>): ColumnKind {
  return type === 'text' ? 'categorical' : type === 'number' && stats.whole ? 'integer' : 'continuous';
}

/** Encodes a text column with only the categories that occur, sorted so that the order of the rows does not matter. */
export function asCategories({ name, values: codes, levels: all }: TableColumn): Column {
  const used = new Uint8Array(all.length + 1);
  for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) used[Math.min(codes[row], all.length)] = 1;
  const labels = [...all, OTHER_LEVEL];
  const order = [...indices(labels.length)]
    .filter((code) => used[code])
    .sort((a, b) => compareLabels(labels[a], labels[b]));
  const levelOf = new Int32Array(labels.length);
  order.forEach((code, level) => (levelOf[code] = level));
  const values = sharedFloats(codes.length);
  for (let row = 0; row < codes.length; row++)
    values[row] = codes[row] >= 0 ? levelOf[Math.min(codes[row], all.length)] : NaN;
  return { name, kind: 'categorical', values, levels: order.map((code) => labels[code]) };
}

function describeCategories(column: Column, classes: NamedClasses): Description {
  const table = crossTabulate(column.values, classes, column.levels.length, (level) => level);
  const rare = table.slice(0, -1).filter((counts) => rowsIn(counts) < POOLED_BELOW).length;
  const notes =
    rare > 0 ? [note('rare-categories', { column: column.name, count: rare, total: column.levels.length })] : [];
  return { distribution: categoryBars(column, table), notes };
}

function describeValues(
  { name: column, values, format }: TableColumn,
  sample: Float64Array,
  stats: ColumnStats,
  classes: NamedClasses,
): Description {
  const dates = format.type === 'date';
  const notes = dates ? [] : wildValueNotes(column, values, sample, stats);
  if (format.order) notes.push(note('date-order', { column, dayFirst: format.order === 'dmy' }));
  if (format.unit) notes.push(note('unit-dropped', { column, text: format.unit }));
  return {
    distribution: rangeBars(values, sample, stats, classes, dates),
    notes,
  };
}

/** Names a value that probably stands for "missing", or else says that some values are clipped. */
function wildValueNotes(column: string, values: Float64Array, sample: Float64Array, stats: ColumnStats): Diagnostic[] {
  const { min, max } = stats;
  const { low, high } = tameRange(sample, stats);
  // Among values that are never negative, −99 is a code however near it lies.
  const negativeCode = /^-99+$/.test(String(min)) && sample.find((value) => value > min)! >= 0;
  if (low === min && high === max && !negativeCode) return [];
  const value = low > min || negativeCode ? min : max;
  const beyond = values.filter((cell) => cell < low || cell > high || cell === value);
  const cells = beyond.filter((cell) => cell === value).length;
  return [
    cells >= 3 || /^-?99+$/.test(String(value))
      ? note('sentinel-value', { column, value, cells })
      : note('wild-values', { column, value, cells: beyond.length }),
  ];
}
