// Messages about the target, the features and the rows that are used.
import type { Context, Params } from '../params';
import { countOf, formatCount, quote, quoteAll } from '../wording';

const EXCLUSIONS = {
  empty: 'empty',
  constant: 'constant',
  rowNumber: 'row number',
  identifier: 'identifier',
  freeText: 'free text',
  requested: 'excluded on request',
  balancingMark: 'added by balancing',
  foldColumn: 'fold column',
  groupColumn: 'group column',
  timeColumn: 'time column',
  history: 'used only for history',
  eventTime: 'time of the event, used only to derive columns',
  otherDate: 'used as the time before the event',
  otherOutput: 'listed in @outputs',
  notAnInput: 'not listed in @inputs',
};

/** Why a column is not a feature. */
export type Exclusion = keyof typeof EXCLUSIONS;
export const wordExclusion = (reason: Exclusion): string => EXCLUSIONS[reason];

const SYNTHETIC_ROWS =
  'They are synthetic rows of a balanced copy. They were made from rows that would be tested on, so the scores would flatter.';

export const columnMessages = {
  'no-such-column': ({ column, name, columns }: Params<'column' | 'name' | 'columns'>, { option }: Context): string =>
    `There is no column ${quote(column)} for ${option(name)}. The columns are ${quoteAll(columns)}.`,
  'column-has-two-roles': ({ column, name, other }: Params<'column' | 'name' | 'other'>, { option }: Context): string =>
    `${quote(column)} is given for both ${option(other)} and ${option(name)}. Remove one.`,
  'only-one-column': ({ file }: Params<'file'>, { option }: Context): string =>
    `${file} has only one column, so there is nothing to predict it from. If it should have more, give its ${option('separator')}.`,
  'no-features': ({ columns, reasons }: Params<'columns'> & { reasons: Exclusion[] }, { option }: Context): string =>
    `No column is left to predict from. Left out: ${columns.map((column, i) => `${quote(column)} (${EXCLUSIONS[reasons[i]]})`).join(', ')}. Keep one with ${option('include')}.`,
  'column-left-out': ({ column, reason }: Params<'column'> & { reason: Exclusion }): string =>
    `Left out ${quote(column)}: ${EXCLUSIONS[reason]}.`,
  'rare-categories': ({ count, total }: Params<'column' | 'count' | 'total'>): string =>
    `Rare categories are pooled in training: ${count} of its ${total} stand only once.`,

  // The target
  'no-target-left': ({ file }: Params<'file'>): string =>
    `${file} has no column left to predict. Exclude fewer columns.`,
  'target-unclear': (
    { column, cause, columns }: Params<'column' | 'cause' | 'columns'>,
    { option, word }: Context,
  ): string =>
    `The target cannot be guessed: the last column, ${quote(column)}, ${word(cause)}. Name the target with ${option('target')}. It could be ${quoteAll(columns)}.`,
  'has-one-class': (): string => 'has only one class',
  'has-many-values': ({ limit, continuous }: Params<'limit'> & { continuous: boolean }): string =>
    `${continuous ? 'is continuous, with' : 'has'} more than ${limit} different values`,
  'target-one-class': ({ column, label }: Params<'column' | 'label'>, { option }: Context): string =>
    `The target ${quote(column)} has only one class: every labelled row is ${quote(label)}. Add rows of the other class, or choose another ${option('target')}.`,
  'target-many-classes': ({ column, limit }: Params<'column' | 'limit'>, { option }: Context): string =>
    `The target ${quote(column)} has more than ${limit} classes. Pick one against the rest with ${option('positive')}, or choose another ${option('target')}.`,
  'target-continuous': ({ column }: Params<'column'>, { option }: Context): string =>
    `The target ${quote(column)} is continuous, and EvenKeel predicts classes. Add a column that says whether it passes a limit, or choose another ${option('target')}.`,
  'no-such-class': ({ column, label, labels }: Params<'column' | 'label' | 'labels'>, { option }: Context): string =>
    `The target ${quote(column)} has no class ${quote(label)}. Give ${option('positive')} one of ${quoteAll(labels)}.`,

  // Rows that are left out
  'rows-left-out': ({ rows, cause }: Params<'rows' | 'cause'>, { word }: Context): string =>
    `Left out ${countOf(rows, 'row')}. ${word(cause)}`,
  'no-usable-rows': ({ cause }: Params<'cause'>, { word }: Context): string =>
    `None of the rows can be used. ${word(cause)} Choose another column or file.`,
  'rows-synthetic': (): string => SYNTHETIC_ROWS,
  'rows-unlabelled': ({ column }: Params<'column'>): string => `They have no label in ${quote(column)}.`,
  'rows-untimed': ({ column }: Params<'column'>): string => `They have no time in ${quote(column)}.`,
  'rows-lone-labels': ({ labels }: Params<'labels'>): string =>
    `Their labels stand only once, too few to both learn and test: ${quoteAll(labels)}.`,
  'test-rows-synthetic': (): string => `In the test file. ${SYNTHETIC_ROWS}`,
  'test-rows-unlabelled': (): string => 'They have no label in the test file.',

  // Columns to split by
  'holds-dates': (_: Params<'column'>): string => 'It holds dates.',
  'named-like-time': (_: Params<'column'>): string => 'It is named like a time.',
  'holds-timestamps': (_: Params<'column'>): string => 'It looks like timestamps.',
  'values-repeat': ({ count, rows }: Params<'column' | 'count' | 'rows'>): string =>
    `Its ${formatCount(count)} values repeat over ${countOf(rows, 'row')}.`,
};
