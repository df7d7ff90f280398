// Heuristics that decide, without the labels, whether a column is a feature, an identifier, text, a group or a time.
import { note, type Diagnostic } from '../../diagnostics/diagnostic';
import type { Exclusion } from '../../diagnostics/messages/columns';
import { wordsOf } from '../dataset/names';
import type { TableColumn } from '../dataset/table';

/** Summary statistics of a column. */
export interface ColumnStats {
  readonly filled: number;
  readonly missing: number;
  readonly min: number;
  readonly max: number;
  readonly whole: boolean;
  /** Whether each value is above the one before it. */
  readonly rising: boolean;
  /** Whether no value is below the one before it. */
  readonly sorted: boolean;
  /** Distinct values are counted only in columns of whole numbers, since no rule needs the count for others. */
  readonly distinct?: number;
}

/** All that the heuristics may know about a column. The labels are left out, so that no decision can leak them. */
export interface ColumnFacts extends Pick<TableColumn, 'name' | 'named' | 'format'> {
  readonly stats: ColumnStats;
  readonly isFirst: boolean;
  /** The mean number of words in a text cell. */
  readonly wordsPerCell: number;
  /** Whether its text cells are codes of one pattern, such as `P017` and `P254`. */
  readonly coded: boolean;
}

export interface Suggestion {
  readonly name: string;
  readonly role: 'group' | 'time';
  readonly reason: Diagnostic;
  /** Whether new rows will surely be later, or about other entities. If not, the column may be just an attribute. */
  readonly certain: boolean;
}

const PERSON = /^(?:patient|customer|client|subject|user|person|participant|employee|student)$/;
const THING =
  /^(?:account|member|household|speaker|session|device|machine|driver|visitor|card|case|order|transaction|invoice|record|row|serial|ticket|policy|loan|sample)$/;
const ID_WORD = /^(?:id|ids|uid|udi|uuid|guid|identifier|mrn|ssn|iban|imei|msisdn|vin|pid)$/;
const NUMBER_WORDS = 'id|no|nr|nbr|num|number|key|ref|code|name|#';
const NUMBERED = new RegExp(`^(.+?) ?(?:${NUMBER_WORDS})$`);
const INDEX_NAME = /^(?:index|idx|row|rownames|rownum|no|nr|#|unnamed \d+)$/;
const TIME_WORD = /^(?:timestamp|datetime|date|epoch|ts)$/;
const PERIOD_NAME = /^(?:time|year|step|period)$/;
/** A date with such a name describes someone or something. It does not say when the row happened. */
const ATTRIBUTE_DATE =
  /sign ?up|join|regist|enrol|since|hire|open|start|first|last|expir|\bend\b|\bdue\b|found|built|customer|member|account|bind/;
/** Such a part of a date comes round again, so it does not order the rows. */
const CYCLIC = /\b(?:month|week|weekday|day|hour|minute|quarter)\b/;
/** The same shops, products and places will be in new rows too. */
const RECURRING =
  /shop|store|merchant|terminal|site|branch|product|item|sku|agent|zip|post|city|town|county|state|country|district|region|area|categor|type|diag|model/;
const MEASURE = /amount|income|price|value|revenue|sales|salary|balance|cost|total|population|volume|size|bytes|count/;
/** An identifier with no more values than this is a category: a shop, a site, a type. */
const FEW_IDS = 30;
const FEWEST_GROUPS = 5;
/** Where so many repeats are expected, having none is no accident. */
const SURE_REPEATS = 10;
/** With fewer rows than this, all of a column's values may differ just by chance. */
const ENOUGH_ROWS = 10;

export function statsOf(values: Float64Array): ColumnStats {
  let [missing, min, max] = [0, Infinity, -Infinity];
  let [whole, rising, sorted] = [true, true, true];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value > max) max = value;
    else if (Number.isNaN(value)) {
      missing++;
      continue;
    } else {
      rising = false;
      sorted &&= value === max;
    }
    if (value < min) min = value;
    if (whole && Math.floor(value) !== value) whole = false;
  }
  const filled = values.length - missing;
  const distinct = !whole ? undefined : rising ? filled : countDistinct(values, min, max);
  return { filled, missing, min, max, whole, rising, sorted, distinct };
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
  const { format, stats } = facts;
  const { filled, missing, min, max, distinct = 0 } = stats;
  if (filled === 0) return 'empty';
  if (min === max && missing === 0) return 'constant';
  if (format.type === 'date' || !stats.whole) return undefined;
  if (format.type === 'number' && distinct === filled && isRowNumber(facts)) return 'rowNumber';
  if (isIdentifier(facts)) return 'identifier';
  if (format.type === 'number' || filled < ENOUGH_ROWS) return undefined;
  if (facts.wordsPerCell >= 4 && distinct > FEW_IDS && distinct > 0.5 * filled) return 'freeText';
  if (distinct <= 0.9 * filled) return undefined;
  return facts.wordsPerCell >= 3 ? 'freeText' : 'identifier';
}

const isEntity = (word = ''): boolean => PERSON.test(word) || THING.test(word);

/** If the values could be Unix times between 2001 and 2036, in seconds or milliseconds, the milliseconds in their unit. */
export const epochUnit = ({ min, max }: Pick<ColumnStats, 'min' | 'max'>): number | undefined =>
  [1000, 1].find((unit) => min * unit >= 1e12 && max * unit <= 2.1e12);
const isEpoch = (stats: ColumnStats): boolean => epochUnit(stats) !== undefined;

export const isBirthDate = (name: string): boolean => /birth|dob|born/.test(wordsOf(name).join(' '));
export const isNamedAsAmount = (name: string): boolean => MEASURE.test(wordsOf(name).join(' '));

/** Suggests a column as the group or time column of the split, if it looks like one. */
export function suggestionFor(facts: ColumnFacts): Suggestion | undefined {
  return facts.stats.max > facts.stats.min ? (asTime(facts) ?? asGroup(facts)) : undefined;
}

function asTime({ name, format, stats }: ColumnFacts): Suggestion | undefined {
  const words = wordsOf(name);
  const phrase = words.join(' ');
  // A date of birth or a time of day does not say in which order the rows arrived.
  if (format.type === 'text' || isBirthDate(name)) return undefined;
  // Every event has a time, so a column with many blanks records something else.
  const isFilled = stats.missing <= 0.05 * stats.filled;
  const suggest = (
    code: 'holds-dates' | 'named-like-time' | 'holds-timestamps',
    certain = !ATTRIBUTE_DATE.test(phrase),
  ): Suggestion => ({ name, role: 'time', reason: note(code, { column: name }), certain: certain && isFilled });
  if (format.type === 'date') return stats.min < 0 || stats.max > 86_400_000 ? suggest('holds-dates') : undefined;
  if (CYCLIC.test(phrase) && stats.max <= 366) return undefined;
  if (words.some((word) => TIME_WORD.test(word))) return suggest('named-like-time');
  if (isEpoch(stats) && !isNamedAsId(name)) return suggest('holds-timestamps');
  // A number called "time" may be a duration, unless the file is sorted by it.
  return PERIOD_NAME.test(phrase) ? suggest('named-like-time', stats.sorted) : undefined;
}

function asGroup(facts: ColumnFacts): Suggestion | undefined {
  const {
    name,
    format,
    coded,
    stats: { filled, distinct = Infinity },
  } = facts;
  if (format.type === 'date' || distinct < FEWEST_GROUPS || distinct > 0.95 * filled) return undefined;
  const phrase = wordsOf(name).join(' ');
  const named = isNamedAsId(name) || (isEntity(phrase) && (format.type === 'text' || looksNumbered(facts.stats)));
  if (!named && !(coded && distinct > FEW_IDS)) return undefined;
  const certain = !RECURRING.test(phrase) && (distinct > FEW_IDS || wordsOf(name).some((word) => PERSON.test(word)));
  return {
    name,
    role: 'group',
    reason: note('values-repeat', { column: name, count: distinct, rows: filled }),
    certain,
  };
}

/** Numbers that label things count up, or all have as many digits. Amounts, such as those of loans, do neither. */
function looksNumbered({ min, max, distinct = 0 }: ColumnStats): boolean {
  return (
    min >= 0 && (distinct >= 0.2 * (max - min + 1) || (String(min).length === String(max).length && min % 10 !== 0))
  );
}

function isNamedAsId(name: string): boolean {
  const words = wordsOf(name);
  const [first = '', last = ''] = [words[0], words.at(-1)];
  // `id_cliente` is an identifier, but `id_07` is one of a series of features.
  if (ID_WORD.test(last) || (ID_WORD.test(first) && !/\d/.test(last))) return true;
  // The two words may be written as one, as in `CLIENTNUM`.
  return [last, words.slice(-2).join(' ')].some((ending) => isEntity(NUMBERED.exec(ending)?.[1]));
}

/** A column that identifies people counts even if it has few values, since new rows will be about other people. */
function isIdentifier({ name, format, stats }: ColumnFacts): boolean {
  const { distinct = 0, filled, missing, min, max } = stats;
  const allDiffer = distinct === filled && missing === 0;
  const words = wordsOf(name);
  if (isNamedAsId(name))
    return allDiffer || distinct > FEW_IDS || (distinct >= FEWEST_GROUPS && PERSON.test(words.at(-2) ?? ''));
  if (!allDiffer) return false;
  // Account numbers are long and all of one length. A measurement that large would span several lengths.
  const digits = String(min).length;
  const serial =
    min > 0 && digits === String(max).length && digits >= (max < 2 * min ? 7 : 8) && filled >= 2 * ENOUGH_ROWS;
  const measured =
    format.type !== 'number' || isEpoch(stats) || isNamedAsAmount(name) || words.some((word) => TIME_WORD.test(word));
  return PERSON.test(words.join(' ')) || (serial && !measured);
}

/** Whether a column of distinct whole numbers just numbers the rows, in any order and perhaps with gaps. */
function isRowNumber({ name, named, isFirst, stats }: ColumnFacts): boolean {
  const { filled, missing, min, max, rising } = stats;
  if (missing > 0.05 * filled || isEpoch(stats)) return false;
  if (INDEX_NAME.test(wordsOf(name).join(' ')) && (isFirst || rising)) return true;
  const density = filled / (max - min + 1);
  if (density === 1 && rising && (min === 0 || min === 1)) return filled >= 5;
  // A data frame saves its index first and without a name, and a sample of its rows leaves gaps in that index.
  if (isFirst && filled >= ENOUGH_ROWS && min >= 0 && (named ? rising && density >= 0.5 : density >= 0.05)) return true;
  // By the birthday problem, a measurement would be expected to repeat a value about this often.
  const expectedRepeats = (filled * density) / 2;
  return expectedRepeats >= SURE_REPEATS;
}
