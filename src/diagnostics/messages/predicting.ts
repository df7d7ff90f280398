// Messages about listing and explaining new rows.
import type { Context, Params } from '../params';
import { countOf, formatCount, quote, quoteAll } from '../wording';

export const predictingMessages = {
  'model-needs-two-classes': ({ name, count }: Params<'name' | 'count'>, { option }: Context): string =>
    `${option(name)} needs a model of two classes, and this one has ${count}. Train one with ${option('positive')} set to the class to find.`,
  'list-needs-two-classes': ({ count }: Params<'count'>, { option }: Context): string =>
    `A list needs a model of two classes, and this one has ${count}. Train one with ${option('positive')} set.`,
  'top-above-rows': ({ limit, rows }: Params<'limit' | 'rows'>): string =>
    `There is room to act on ${countOf(limit, 'row')}, but the table has only ${formatCount(rows)}, so the list holds them all.`,
  'no-row-values': ({ column }: Params<'column'>): string =>
    `No row has a value above 0 in ${quote(column)}, so there is nothing to gain. Name another column.`,
  'reasons-not-causes': (): string =>
    'The reasons are what raises a row’s probability. They are associations, not causes.',
  'reasons-against-file': ({ columns }: Params<'columns'>): string =>
    `The model does not know what is usual in ${quoteAll(columns)}, so there the reasons compare a row with the others that were scored.`,
  'reason-words': ({ column, names }: Params<'column' | 'names'>): string => `${column} says ${quoteAll(names)}`,
  'training-table': ({ file }: Params<'file'>): string =>
    `${file} is what this model was trained on, so its scores flatter.`,
  'training-table-scored': ({ cause }: Params<'cause'>, { word, option }: Context): string =>
    `${word(cause)} For honest ones, each from a model that never saw the row, use evaluate ${option('scores')}.`,
  'out-of-fold-instead': (): string =>
    'Out-of-fold scores are honest: the method is fitted again, and each row is scored by a model that never saw it.',
};
