// Turning a table's columns into features, with a description of each for the report.
import { indices, type Column, type ColumnKind } from '../dataset/dataset';
import { compareLabels } from '../dataset/labels';
import { counted, quote } from '../dataset/names';
import type { TableColumn } from '../dataset/table';
import { defineTask } from '../executor';
import { sharedFloats } from '../math/arrays';
import {
  profileOf,
  reasonToLeaveOut,
  suggestionFor,
  type ColumnFacts,
  type Profile,
  type ReasonToLeaveOut,
  type Suggestion,
} from './column-roles';
import { categoryBars, crossTabulate, rangeBars, rowsIn, sortedSample, type Bar } from './distribution';
import { leakageByNumber, leakageByValue, type NamedClasses } from './leakage';
import { atRows } from './usable-rows';

interface FeatureRequest {
  readonly column: TableColumn;
  readonly isFirst: boolean;
  /** The user's word: keep it whatever it looks like, or leave it out. */
  readonly wanted?: boolean;
}

interface Description {
  readonly distribution: Bar[];
  readonly notes: string[];
  readonly leakage?: string;
}

interface Feature extends Description {
  readonly column: Column;
  readonly missing: number;
}

export interface ColumnRole {
  /** Left out if it is not to be a feature. */
  readonly feature?: Feature;
  readonly reason?: ReasonToLeaveOut;
  readonly suggestion?: Suggestion;
}

/** Stands for the categories of a column that has too many to keep. */
const OTHER_LEVEL = '(other)';
/** Every learner pools at least the categories with fewer training rows than this. */
const POOLED_BELOW = 2;

/**
 * Decides which columns are features and, given `classes`, describes those that are.
 * `rows` is left out if every row is used.
 */
export const examineColumns = defineTask(
  'examine-columns',
  ({
    requests,
    rows,
    classes,
  }: {
    requests: FeatureRequest[];
    rows?: Int32Array;
    classes?: NamedClasses;
  }): ColumnRole[] =>
    requests.map(({ column: whole, isFirst, wanted }) => {
      const column = atRows(whole, rows);
      const facts = factsOf(column, isFirst);
      const suggestion = suggestionFor(facts);
      const reason = wanted === undefined || facts.profile.filled === 0 ? reasonToLeaveOut(facts) : undefined;
      if (reason || wanted === false) return { reason, suggestion };
      const { profile } = facts;
      const text = column.spelling.type === 'text';
      const own = text
        ? asCategories(column)
        : { name: column.name, kind: kindOf(facts), values: column.values, levels: [] };
      const description =
        classes && (text ? describeCategories(own, classes) : describeValues(column, profile, classes));
      return {
        feature: { column: own, missing: profile.missing, distribution: [], notes: [], ...description },
        suggestion,
      };
    }),
);

export function factsOf({ name, named, spelling, values, levels }: TableColumn, isFirst: boolean): ColumnFacts {
  const sample = levels.slice(0, 200);
  const wordsPerCell = sample.join(' ').split(' ').length / Math.max(1, sample.length);
  return { name, named, spelling, isFirst, wordsPerCell, profile: profileOf(values) };
}

export function kindOf({ spelling: { type }, profile }: Pick<ColumnFacts, 'spelling' | 'profile'>): ColumnKind {
  return type === 'text' ? 'categorical' : type === 'number' && profile.whole ? 'integer' : 'continuous';
}

/** Only the categories that occur, in an order that does not depend on the order of the rows. */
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
    rare > 0 ? [`Rare categories are pooled in training: ${rare} of its ${column.levels.length} stand only once.`] : [];
  return { distribution: categoryBars(column, table), notes, leakage: leakageByValue(table, classes) };
}

function describeValues(
  { values, spelling, parseFailures }: TableColumn,
  profile: Profile,
  classes: NamedClasses,
): Description {
  const dates = spelling.type === 'date';
  const sample = sortedSample(values);
  const notes = [];
  if (parseFailures) {
    const first = `${quote(parseFailures.cell)} on line ${parseFailures.line}`;
    notes.push(
      `Read ${counted(parseFailures.count, 'cell')} with no ${spelling.type} as missing, ${parseFailures.count > 1 ? 'such as' : 'namely'} ${first}.`,
    );
  }
  if (spelling.order)
    notes.push(`In a date such as 01/02/2024, the ${spelling.order === 'dmy' ? 'day' : 'month'} is read first.`);
  if (spelling.unit) notes.push(`Read as numbers without the unit ${quote(spelling.unit)}.`);
  return {
    distribution: rangeBars(values, sample, profile, classes, dates),
    notes,
    leakage: leakageByNumber(values, sample, classes),
  };
}
