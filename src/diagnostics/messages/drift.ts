// What `predict` and `check` say of new rows that differ from the training rows.
import type { Context, Params } from '../params';
import { formatFigure, quote } from '../wording';

const times = (ratio: number): string =>
  `${Number((ratio < 1 ? 1 / ratio : ratio).toPrecision(2))} times ${ratio < 1 ? 'smaller' : 'larger'}`;

/** The figure that a threshold was chosen for, now and in training, with its bound and a threshold that serves it better. */
type Judged = Params<'name' | 'value'> & {
  outcome: 'met' | 'near' | 'missed';
  baseline?: number;
  limit?: number;
  better?: number;
};

function describeFigure({ name, value, baseline, limit }: Judged): string {
  const bound = limit === undefined ? '' : `, against a bound of ${limit}`;
  if (baseline === undefined) return `its ${name} is ${formatFigure(value)}${bound}`;
  return `its ${name} went from ${formatFigure(baseline)} to ${formatFigure(value)}${bound}`;
}

const showThreshold = (threshold: number): number => Number(threshold.toPrecision(3));

const OUTCOMES = {
  met: 'still meets its objective',
  near: 'misses its objective, but by too little to count',
  missed: 'no longer meets its objective',
};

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
  'verdict-columns-hold': (): string => 'Nothing in the columns shows that the model has stopped working.',
  'verdict-too-few': (): string => 'There are too few rows to tell whether the model holds up.',
  'verdict-mend': ({ cause }: Params<'cause'>, { word }: Context): string =>
    `The model cannot be trusted until a column is mended. ${word(cause)}`,
  'verdict-retrain': ({ name, value, baseline }: Params<'name' | 'value' | 'baseline'>): string =>
    `The model no longer holds up, so train it again: its ${name} went from ${formatFigure(baseline)} to ${formatFigure(value)}.`,
  'verdict-threshold': ({ cause }: Params<'cause'>): string => {
    const judged = cause.params as Judged;
    const to = judged.better === undefined ? '' : ` to about ${showThreshold(judged.better)}`;
    return `The threshold ${OUTCOMES.missed}, so move it${to}: ${describeFigure(judged)}.`;
  },
  'verdict-no-record': (): string =>
    'This model keeps no record of its training rows or scores, so they cannot be compared. Train it again to get one.',

  'threshold-judged': (judged: Judged): string =>
    `The threshold ${OUTCOMES[judged.outcome]}: ${describeFigure(judged)}.` +
    (judged.better === undefined ? '' : ` On these rows, ${showThreshold(judged.better)} would serve it best.`),
  'check-two-classes-only': (): string => 'With more than two classes, only the columns are compared.',
  'check-no-record': (): string =>
    'A model from version 0.2.0 has no earlier figures, and cannot tell which columns or scores have moved.',
  'check-no-reliance': (): string =>
    'The model has no measure of how much it relies on each column, so they are ranked by their shift alone.',
  'check-no-periods': ({ cause }: Params<'cause'>, { word }: Context): string =>
    `There are no figures by period. ${word(cause)}`,
  'check-not-comparable': (): string => 'A check cannot be compared with another run.',
  'check-has-no-such-export': ({ name }: Params<'name'>): string =>
    `A check can be exported as json, html or markdown, but not as ${name}.`,
  'check-will-differ': (): string => 'The new check will be of the file as it is now.',

  // A model's page
  'model-looks-back': (): string => 'It uses history, so it needs earlier rows as well as the new ones.',
  'model-not-on-disk': (): string => 'Only a model that is a file on the disk can be shown.',
};
