// Messages about how the rows are split, and how far the figures can be trusted.
import type { Context, Params } from '../params';
import { countOf, formatCount, quote } from '../wording';

/** The unit that a split never divides between training and testing. */
export type GroupKind = 'row' | 'distinct row' | 'group';

const keepingWhole = (column?: string): string => (column === undefined ? '' : `, keeping each ${column} together`);

export const validationMessages = {
  // A split's description
  'k-fold': ({ count, column }: Params<'count', 'column'>): string =>
    `${count}-fold cross-validation${keepingWhole(column)}`,
  holdout: ({ value, column }: Params<'value', 'column'>): string =>
    `a stratified hold-out of ${Number((value * 100).toFixed(1))}%${keepingWhole(column)}`,
  'time-split': ({ count, column, other }: Params<'count' | 'column', 'other'>): string =>
    `training on the past and testing on ${count > 1 ? `${count} later periods` : 'the last period'} by ${column}${other === undefined ? '' : `, with no ${other} on both sides`}`,
  'given-folds': ({ count, column }: Params<'count' | 'column'>): string => `${count} folds given by ${column}`,
  'test-table': (): string => 'a separate test table',
  repeated: ({ cause, count }: Params<'cause' | 'count'>, { word }: Context): string =>
    `${word(cause)}, repeated ${count} times`,

  // Splits that cannot be made
  'fold-missing': ({ line, column }: Params<'line' | 'column'>): string =>
    `Line ${line} has nothing in the fold column ${quote(column)}. Give every row a fold.`,
  'one-fold': ({ column }: Params<'column'>): string =>
    `The fold column "${column}" has only one value. It needs two or more.`,
  'too-many-folds': ({ column, limit }: Params<'column' | 'limit'>): string =>
    `The fold column "${column}" has more than ${limit} values. To keep each value's rows together, make it the group column.`,
  'fold-count-differs': ({ column, count, value }: Params<'column' | 'count' | 'value'>): string =>
    `"${column}" gives ${count} folds, not ${value}. Leave the number of folds out.`,
  'time-is-text': ({ column, cell }: Params<'column' | 'cell'>): string =>
    `The time column ${quote(column)} holds text such as ${quote(cell)}. Write it as dates (2024-01-31) or numbers.`,
  'one-time': ({ column }: Params<'column'>): string =>
    `Every row has the same time in "${column}". Choose another time column.`,
  'class-too-small': ({
    column,
    label,
    count,
    kind,
  }: Params<'column' | 'label' | 'count'> & { kind: GroupKind }): string =>
    `In ${quote(column)}, “${label}” has only ${countOf(count, kind)}. At least 2 are needed, one to learn from and one to test on.`,
  'no-usable-split': ({ column, cause }: Params<'column' | 'cause'>, { word }: Context): string =>
    `With ${word(cause)}, the training rows hold only one class of ${quote(column)} or nothing is left to test on. Split the rows another way.`,

  // Notes and warnings on the splits
  'fewer-folds': ({
    label,
    count,
    value,
    total,
    kind,
  }: Params<'label' | 'count' | 'value' | 'total'> & { kind: GroupKind }): string =>
    `“${label}” has only ${countOf(count, kind)}, so there are ${value} folds, not ${total}.`,
  'fewer-periods': (): string => 'There are fewer periods than asked for, as rows of one time stay together.',
  'copies-kept-together': ({ rows }: Params<'rows'>): string =>
    `Kept ${countOf(rows, 'copied row')} in the same fold as the original.`,
  'common-values-spread': ({ rows }: Params<'rows'>): string =>
    `${formatCount(rows)} rows repeat values that are common in this table, and are spread over the folds.`,
  'split-parts-groups': ({ rows, kind }: Params<'rows'> & { kind: GroupKind }): string =>
    `The split puts ${countOf(rows, 'row')} on the other side from ${kind === 'group' ? 'a row of the same group' : 'a copy'}, which can flatter the figures.`,
  'splits-skipped': ({ count }: Params<'count'>): string =>
    `Skipped ${countOf(count, 'split')} whose training rows hold only one class.`,
  'class-never-tested': ({ label }: Params<'label'>): string =>
    `No test row is “${label}”, so nothing shows how well that class is found.`,
  'class-missing-from-splits': ({ label, count, total }: Params<'label' | 'count' | 'total'>): string =>
    `No test row is “${label}” in ${count} of ${total} splits. Figures that need one come from the others.`,
  'few-positives': ({ label, rows }: Params<'label' | 'rows'>): string =>
    `These figures mean little: they rest on ${countOf(rows, 'row')} of class “${label}”, and one more catch or miss moves recall by ${Math.round(100 / Math.max(1, rows))} points.`,
  'leak-rerun-failed': ({ cause }: Params<'cause'>, { word }: Context): string =>
    `The run without the give-away columns failed: ${word(cause)}`,

  // Why a metric is undefined
  'no-positives': (): string => 'No test row is of the positive class.',
  'no-negatives': (): string => 'Every test row is of the positive class.',
  'no-mixed-split': (): string => 'No split has test rows of both classes.',
  'none-flagged': (): string => 'No row was flagged.',
  'all-flagged': (): string => 'Every row was flagged.',
  'all-or-none-flagged': (): string => 'Each split had all of its rows flagged, or none.',
  'some-splits-unflagged': ({ count, total }: Params<'count' | 'total'>): string =>
    `It flagged no row in ${count} of ${total} splits. Precision and MCC are means over the others.`,
};
