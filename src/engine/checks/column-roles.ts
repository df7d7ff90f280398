// Heuristics that decide, without the labels, whether a column is a feature, an identifier, text, a group or a time.
import { note, type Diagnostic } from '../../diagnostics/diagnostic';
import type { Exclusion } from '../../diagnostics/messages/columns';
import { wordsOf } from '../dataset/names';
import type { TableColumn } from '../dataset/table';

/** Summary statistics of a column. */
export interface Profile {
  readonly filled: number;
  readonly missing: number;
  readonly min: number;
  readonly max: number;
  readonly whole: boolean;
  /** Whether each value is above the one before it. */
  readonly rising: boolean;
  /** Distinct values are counted only in columns of whole numbers, since no rule needs the count for others. */
  readonly distinct?: number;
}

/** All that the heuristics may know about a column. The labels are left out, so that no decision can leak them. */
export interface ColumnFacts extends Pick<TableColumn, 'name' | 'named' | 'format'> {
  readonly profile: Profile;
  readonly isFirst: boolean;
  /** The mean number of words in a text cell. */
  readonly wordsPerCell: number;
}

export interface Suggestion {
  readonly name: string;
  readonly role: 'group' | 'time';
  readonly reason: Diagnostic;
}

const PERSON = /^(?:patient|customer|client|subject|user|person|participant|employee|student)$/;
const THING =
  /^(?:account|member|household|speaker|session|device|machine|driver|visitor|card|case|order|transaction|invoice|record|row|serial|ticket|policy|loan|sample)$/;
const ID_WORD = /^(?:id|ids|uid|udi|uuid|guid|identifier)$/;
const NUMBER_WORD = /^(?:no|nr|nbr|num|number|key|ref|code|name|#)$/;
const INDEX_NAME = /^(?:index|idx|row|rownames|rownum|no|nr|#|unnamed \d+)$/;
const TIME_WORD = /^(?:timestamp|datetime|date|epoch|ts)$/;
/** An identifier with no more values than this is a category: a shop, a site, a type. */
const FEW_IDS = 30;
const FEWEST_GROUPS = 5;
/** With fewer rows than this, all of a column's values may differ just by chance. */
const ENOUGH_ROWS = 10;

export function profileOf(values: Float64Array): Profile {
  let [missing, min, max] = [0, Infinity, -Infinity];
  let [whole, rising] = [true, true];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value > max) max = value;
    else if (Number.isNaN(value)) {
      missing++;
      continue;
    } else rising = false;
    if (value < min) min = value;
    if (whole && Math.floor(value) !== value) whole = false;
  }
  const filled = values.length - missing;
  const distinct = !whole ? undefined : rising ? filled : countDistinct(values, min, max);
  return { filled, missing, min, max, whole, rising, distinct };
}

function countDistinct(values: Float64Array, min: number, max: number): number {
  let distinct = 0;
  if (max - min < 16 * values.length) {
    const seen = new Uint8Array(max - min + 1);
    for (let row = 0; row < values.length; row++) {
      if (Number.isNaN(values[row]) || seen[values[row] - min]) continue;
      seen[values[row] - min] = 1;
      distinct++;
    }
    return distinct;
  }
  const sorted = values.slice().sort();
  for (let i = 0; i < sorted.length && !Number.isNaN(sorted[i]); i++) if (sorted[i] !== sorted[i - 1]) distinct++;
  return distinct;
}

/** Why a column should not be a feature. */
export function reasonToLeaveOut(facts: ColumnFacts): Exclusion | undefined {
  const { name, format, profile } = facts;
  const { filled, missing, min, max, distinct = 0 } = profile;
  if (filled === 0) return 'empty';
  if (min === max && missing === 0) return 'constant';
  if (format.type === 'date' || !profile.whole) return undefined;
  if (format.type === 'number' && distinct === filled && isRowNumber(facts)) return 'rowNumber';
  if (isIdentifier(name, profile)) return 'identifier';
  if (format.type === 'number' || filled < ENOUGH_ROWS) return undefined;
  if (facts.wordsPerCell >= 4 && distinct > FEW_IDS && distinct > 0.5 * filled) return 'freeText';
  if (distinct <= 0.9 * filled) return undefined;
  return facts.wordsPerCell >= 3 ? 'freeText' : 'identifier';
}

/** Suggests a column as the group or time column of the split, if it looks like one. */
export function suggestionFor({ name, format, profile }: ColumnFacts): Suggestion | undefined {
  const { filled, min, max, distinct = Infinity } = profile;
  if (!(max > min)) return undefined;
  const words = wordsOf(name);
  if (format.type === 'date') {
    // A time of day or a date of birth does not say in which order the rows arrived.
    const orders = (min < 0 || max > 86_400_000) && !/birth|dob|born/.test(words.join(' '));
    return orders ? { name, role: 'time', reason: note('holds-dates', { column: name }) } : undefined;
  }
  const namedAsTime = words.some((word) => TIME_WORD.test(word)) || /^(?:time|year)$/.test(words.join(' '));
  if (format.type === 'number' && (namedAsTime || (isEpoch(profile) && !isNamedAsId(name)))) {
    return { name, role: 'time', reason: note(namedAsTime ? 'named-like-time' : 'holds-timestamps', { column: name }) };
  }
  const namesEntity = isNamedAsId(name) || (words.length === 1 && isEntity(words[0]));
  if (!namesEntity || distinct < FEWEST_GROUPS || distinct > 0.95 * filled) return undefined;
  return { name, role: 'group', reason: note('values-repeat', { column: name, count: distinct, rows: filled }) };
}

const isEntity = (word = ''): boolean => PERSON.test(word) || THING.test(word);

function isNamedAsId(name: string): boolean {
  const words = wordsOf(name);
  const [first = '', last = ''] = [words[0], words.at(-1)];
  // `id_cliente` is an identifier, but `id_07` is one of a series of features.
  if (ID_WORD.test(last) || (ID_WORD.test(first) && !/\d/.test(last))) return true;
  return last.endsWith('id') ? isEntity(last.slice(0, -2)) : NUMBER_WORD.test(last) && isEntity(words.at(-2));
}

/** A column that identifies people counts even if it has few values, since new rows will be about other people. */
function isIdentifier(name: string, { distinct = 0, filled, missing }: Profile): boolean {
  const allDiffer = distinct === filled && missing === 0;
  const words = wordsOf(name);
  if (!isNamedAsId(name)) return allDiffer && words.length === 1 && PERSON.test(words[0]);
  return allDiffer || distinct > FEW_IDS || (distinct >= FEWEST_GROUPS && PERSON.test(words.at(-2) ?? ''));
}

/** Whether the values could be Unix times, in seconds or milliseconds, between 2001 and 2036. */
const isEpoch = ({ min, max }: Profile): boolean => [1, 1000].some((unit) => min >= 1e9 * unit && max <= 2.1e9 * unit);

/**
 * Whether a column of distinct whole numbers just numbers the rows. A real measurement that filled most of its range
 * would repeat some values.
 */
function isRowNumber({ name, named, isFirst, profile }: ColumnFacts): boolean {
  const { filled, missing, min, max, rising } = profile;
  if (missing > 0.05 * filled || isEpoch(profile)) return false;
  if (INDEX_NAME.test(wordsOf(name).join(' ')) && (isFirst || rising)) return true;
  const density = filled / (max - min + 1);
  if (density === 1 && rising && (min === 0 || min === 1)) return filled >= 5;
  if (isFirst && rising && filled >= ENOUGH_ROWS && density >= (named ? 0.5 : 0.05)) return true;
  return filled >= 50 && density >= 0.8;
}
