// The names of derived columns, and messages about dates, text and history.
import type { Context, Params } from '../params';
import { countOf, listOf, quote, quoteAll } from '../wording';

/** A length of time. One with no unit is in the units of a numeric time column. */
export interface Duration {
  readonly count: number;
  readonly unit?: 'second' | 'minute' | 'hour' | 'day';
}

const wordDuration = ({ count, unit }: Duration): string => `${count} ${unit ?? 'time unit'}${count === 1 ? '' : 's'}`;
const last = (window: Duration): string => `last ${wordDuration(window).replace(/^1 /, '')}`;
const plural = (unit?: string): string => (unit ? `${unit}s` : 'time');

export const derivedNames = {
  length: (column: string): string => `length of ${column}`,
  calendar: (part: string, column: string): string => `${part} of ${column}`,
  interval: (from: string, to: string): string => `days from ${from} to ${to}`,
  count: (entity: string, window: Duration): string => `rows in this ${entity}'s ${last(window)}`,
  sinceLast: (entity: string, unit?: string): string => `${plural(unit)} since this ${entity}'s last row`,
  against: (column: string, entity: string, window: Duration): string =>
    `${column} against this ${entity}'s ${last(window)}`,
  positiveShare: (entity: string, window: Duration): string =>
    `share of positives in this ${entity}'s ${last(window)} of known labels`,
  positiveSpell: (entity: string, unit?: string): string =>
    `${plural(unit)} since this ${entity}'s run of positives began`,
  /** For a name that the table already has. */
  distinct: (name: string): string => `${name} (derived)`,
};

export const featureMessages = {
  'column-derived': ({ columns }: Params<'column' | 'columns'>): string =>
    `Derived from ${listOf(columns.map(quote))}.`,
  'text-scored': (_: Params<'column'>): string =>
    'Free text. Methods see the score of a linear model of its words, which is fitted on training rows only.',
  'text-too-large': ({ column }: Params<'column'>): string =>
    `${quote(column)} is left out because it holds more than 100,000 different texts or 20 million characters. Use a sample of the rows to learn from it.`,
  'leak-in-derived': ({ name, cause }: Params<'column' | 'name' | 'cause'>, { word }: Context): string =>
    `This shows in ${quote(name)}. ${word(cause)}`,

  // History in training
  'history-offered': ({ columns, value, baseline }: Params<'column' | 'columns' | 'value' | 'baseline'>): string =>
    `The earlier rows of each ${listOf(columns)} seem to help: on later rows, a quick forest has an average precision of ${value.toFixed(2)} with their history and ${baseline.toFixed(2)} without.`,
  'history-time-chosen': ({ column }: Params<'column'>): string =>
    `History follows the order of ${column}, so the rows are split by it.`,
  'history-needs-time': (_: undefined, { option }: Context): string =>
    `${option('history')} needs the rows in order of time, and a split by time. Name the ${option('timeColumn')}.`,
  'delay-needs-history': (_: undefined, { option }: Context): string =>
    `${option('labelDelay')} applies only to history. Name the entities with ${option('history')}.`,
  'delay-invalid': (
    { text, column, dated }: Params<'text' | 'column'> & { dated: boolean },
    { option }: Context,
  ): string =>
    `${option('labelDelay')} cannot be ${quote(text)}. ${dated ? 'Give a number and a unit, such as 30min, 12h, 7d or 2w.' : `${quote(column)} holds plain numbers, so give a plain number in its units.`}`,
  'delay-too-long': ({ text, column }: Params<'text' | 'column'>, { option }: Context): string =>
    `No label would be known in time: a ${option('labelDelay')} of ${text} is as long as all of ${quote(column)}. Give a shorter one, or more rows.`,
  'entity-never-recurs': ({ column }: Params<'column'>, { option }: Context): string =>
    `No value of ${quote(column)} stands in two rows, so it has no history. Remove it from ${option('history')}.`,

  // History in new rows
  'past-needed': ({ span }: { span: Duration }, { option }: Context): string =>
    `This model looks back ${wordDuration(span)} from each row, and these rows have too little before them. Give the earlier rows with ${option('past')}, or put them in the same file.`,
  'past-labels-needed': ({ column }: Params<'column'>, { option }: Context): string =>
    `This model uses the labels of earlier rows, and found none that is old enough. Give rows that have ${quote(column)} with ${option('past')}.`,
  'unknown-past-label': ({ line, label, labels }: Params<'line' | 'label' | 'labels'>): string =>
    `Line ${line} has the label ${quote(label)}, and the model knows only ${quoteAll(labels)}. Correct it, or leave it blank if it is not yet known.`,
  'past-unused': (_: undefined, { option }: Context): string =>
    `This model was trained without history, so it has no use for earlier rows. Remove ${option('past')}.`,
  'past-short': ({ rows, span }: Params<'rows'> & { span: Duration }): string =>
    `For ${countOf(rows, 'row')}, fewer than the ${wordDuration(span)} that the model looks back were given, so their history is incomplete.`,
  'past-overlaps': ({ rows }: Params<'rows'>): string =>
    `Ignored ${countOf(rows, 'row')} of the past that ${rows === 1 ? 'is' : 'are'} not before the first new row.`,
  'in-past-file': ({ cause }: Params<'cause'>, { word }: Context): string => `In the earlier rows: ${word(cause)}`,
};
