// What the checks on a table found, and what was done about it.
import type { Context, Params } from '../params';
import { countOf, formatCount, formatFigure, percent, quote, quoteAll } from '../wording';

export type SplitRole = 'time' | 'group';

export type HeldOut = 'held-out rows' | 'test rows' | 'later rows';

const unseenRows = (role: SplitRole, column: string): string =>
  role === 'time' ? 'later rows' : `new values of ${column}`;

export const checkMessages = {
  // The target
  'target-guessed': ({ column }: Params<'column'>): string => `The target was guessed: ${quote(column)}.`,
  'target-close-second': ({ column, other }: Params<'column' | 'other'>): string =>
    `The target was guessed: ${quote(column)}. It could also be ${quote(other)}.`,
  'tiny-classes': ({ labels, limit }: Params<'labels' | 'limit'>): string =>
    `${quoteAll(labels)} ${labels.length > 1 ? 'have' : 'has'} fewer than ${limit} rows, so not every fold tests ${labels.length > 1 ? 'them' : 'it'}.`,

  // The choice of split
  'split-switched': ({
    column,
    value,
    baseline,
    role,
  }: Params<'column' | 'value' | 'baseline'> & { role: SplitRole }): string =>
    `Split by ${column}, because a quick forest does clearly worse on ${unseenRows(role, column)}: ROC AUC ${value.toFixed(2)}, against ${baseline.toFixed(2)} on shuffled rows.`,
  'split-offered': ({
    column,
    value,
    baseline,
    role,
  }: Params<'column' | 'value' | 'baseline'> & { role: SplitRole }): string =>
    `A quick forest does clearly worse on ${unseenRows(role, column)}${role === 'time' ? ` by ${column}` : ''}: ROC AUC ${value.toFixed(2)}, against ${baseline.toFixed(2)} on shuffled rows. If the model will meet such rows, split by this column.`,
  'split-harmless': ({ column }: Params<'column'> & { role: SplitRole }): string =>
    `Splitting by ${column} scores no clearly lower than shuffling.`,
  'shuffled-would-show': ({
    column,
    value,
    baseline,
    role,
    exact,
  }: Params<'column' | 'value' | 'baseline'> & { role: SplitRole; exact: boolean }): string =>
    `Average precision is ${formatFigure(value)} on ${unseenRows(role, column)}; shuffled rows would have shown ${exact ? formatFigure(baseline) : `about ${baseline.toFixed(2)}`}.`,

  // Leaks and strong columns
  'leak-is-label': ({ rows, total, label }: Params<'column' | 'rows' | 'total' | 'label'>): string =>
    `By itself it tells ${quote(label)} from the rest in ${rows === total ? 'every row' : `${formatCount(rows)} of ${countOf(total, 'row')}`}.`,
  'leak-cut-off': ({ rows, total, label }: Params<'column' | 'rows' | 'total' | 'label'>): string =>
    `One cut-off on it tells ${quote(label)} from the rest in ${rows === total ? 'every row' : `${formatCount(rows)} of ${countOf(total, 'row')}`}.`,
  'leak-one-value': (
    {
      rows,
      total,
      label,
      cause,
      others,
    }: Params<'column' | 'rows' | 'total' | 'label' | 'cause'> & { others: boolean },
    { word }: Context,
  ): string =>
    `${rows === total ? 'All' : `${formatCount(rows)} of the`} ${countOf(total, 'row')} in which it ${word(cause)} are ${others ? 'outside' : 'in'} class ${quote(label)}.`,
  'value-is': ({ cell }: Params<'cell'>): string => `is ${quote(cell)}`,
  'value-is-not': ({ cell }: Params<'cell'>): string => `is not ${quote(cell)}`,
  'value-blank': (): string => 'is blank',
  'value-filled': (): string => 'is filled in',
  'no-leak': (): string => 'No column gives the target away.',
  'dominant-column': ({ column, value, baseline }: Params<'column' | 'value' | 'baseline'>): string =>
    `${column} carries most of the score: a quick forest has an average precision of ${baseline.toFixed(2)} with it and ${value.toFixed(2)} without. Is it known before the outcome?`,

  // Resampled rows and wild values
  'rows-interpolated': (): string => 'They seem to be synthetic.',
  oversampled: ({ label }: Params<'label'>): string =>
    `Another tool oversampled this table: many ${quote(label)} rows lie exactly between two others, as SMOTE makes them. They would flatter every score, so they are left out.`,

  'oversampled-beyond-repair': ({ label }: Params<'label'>): string =>
    `Many ${quote(label)} rows lie exactly between two others, as SMOTE makes them, and there are too many to pick out. Every score flatters. Use the original table.`,
  'undersampled-copy': ({ file }: Params<'file'>, { option }: Context): string =>
    `${file} is an undersampled copy: most of its common rows are gone, so scores, probabilities and thresholds from it would be wrong. Use the original with a method such as random-under+auto (SAMPLER+METHOD), or test on real rows with ${option('test')}.`,
  'sentinel-value': ({ column, value, cells }: Params<'column' | 'value' | 'cells'>): string =>
    `${value} stands in ${countOf(cells, 'cell')} of ${quote(column)}, far from the other values. It may mean “missing”.`,
  'wild-values': ({ column, value, cells }: Params<'column' | 'value' | 'cells'>): string =>
    `${countOf(cells, 'value')} far from the rest of ${quote(column)}, such as ${value}, ${cells > 1 ? 'are' : 'is'} clipped before scaling.`,

  // Thresholds
  'bound-missed': ({ name, value, limit, where }: Params<'name' | 'value' | 'limit'> & { where: HeldOut }): string =>
    `The ${name} of at least ${percent(limit)} was not reached: it is ${percent(value)} on ${where}.`,
  'bound-on-few-rows': ({ name, value, count }: Params<'name' | 'value' | 'count'>): string =>
    `The ${name} of ${percent(value)} rests on only ${countOf(count, 'held-out row')}, so new rows are unlikely to reach it.`,
};
