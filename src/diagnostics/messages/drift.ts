// What `predict` and `check` say of new rows that differ from the training rows.
import type { Context, Params } from '../params';
import { formatFigure, quote } from '../wording';

const times = (ratio: number): string =>
  `${Number((ratio < 1 ? 1 / ratio : ratio).toPrecision(2))} times ${ratio < 1 ? 'smaller' : 'larger'}`;

export const driftMessages = {
  'column-gone-blank': ({ column }: Params<'column'>): string =>
    `${quote(column)} is empty in every row, but was mostly filled in training.`,
  'column-other-scale': ({ column, value }: Params<'column' | 'value'>): string =>
    `The numbers in ${quote(column)} are about ${times(value)} than in training, so they may be in other units.`,
  'column-far-out': ({ column }: Params<'column'>): string =>
    `Most numbers in ${quote(column)} are far outside their range in training.`,
  'column-lost-percent': ({ column }: Params<'column'>): string =>
    `${quote(column)} was written with % in training and is not now, so 0.2 could mean 20% or 0.2%.`,
  'column-gained-percent': ({ column }: Params<'column'>): string =>
    `${quote(column)} held fractions in training and now has %, so 20% would be read as 20.`,
  'column-shifted': ({ column, value }: Params<'column' | 'value'>): string =>
    `${quote(column)} has shifted since training: ${Math.round(100 * value)}% of its rows lie elsewhere.`,
  'input-changed': ({ cause }: Params<'cause'>, { word, option }: Context): string =>
    `${word(cause)} Mend the column or, to score the rows as they are, give ${option('acceptChanges')}.`,

  'scores-may-be-wrong': (): string => 'The scores are likely to be wrong until the column is mended.',

  // The verdicts of `check`
  'verdict-holds': ({ labelled }: { labelled: boolean }): string =>
    labelled
      ? 'The model holds up.'
      : 'Nothing shows that the model has stopped working, but only labelled rows can show that it works.',
  'verdict-too-few': (): string => 'There are too few rows to tell whether the model holds up.',
  'verdict-mend': ({ cause }: Params<'cause'>, { word }: Context): string =>
    `The model cannot be trusted until a column is mended. ${word(cause)}`,
  'verdict-retrain': ({ name, value, baseline }: Params<'name' | 'value' | 'baseline'>): string =>
    `The model no longer holds up, so train it again: its ${name} went from ${formatFigure(baseline)} to ${formatFigure(value)}.`,
  'verdict-threshold': ({ name, value, baseline }: Params<'name' | 'value' | 'baseline'>): string =>
    `The model still ranks rows well, but its threshold needs moving: its ${name} went from ${formatFigure(baseline)} to ${formatFigure(value)}.`,
  'verdict-no-record': (): string =>
    'This model keeps no record of its training rows or scores, so they cannot be compared. Train it again to get one.',
  'check-two-classes-only': (): string => 'With more than two classes, only the columns are compared.',
};
