// The sentences of a report's headline.
import type { Context, Params } from '../params';
import { countOf, formatCount, formatFigure, listOf, percent, someOf } from '../wording';

const STANDINGS = { alone: '', best: ' did best: it', leading: ' leads so far: it' };
const VERDICTS = { helped: 'helped', hurt: 'hurt', unclear: 'made no clear difference to' };
type Standing = keyof typeof STANDINGS;
type Verdict = keyof typeof VERDICTS;

function gap(difference: number): string {
  const size = formatFigure(Math.abs(difference));
  return Number(size) === 0 ? 'the same as' : `${size} ${difference < 0 ? 'below' : 'above'}`;
}

export const findingMessages = {
  'no-result': ({ running }: { running: boolean }): string =>
    running ? 'No method has finished yet.' : 'No method finished.',
  caught: (
    {
      method,
      rows,
      cause,
      standing,
      falseAlarms,
    }: Params<'method' | 'rows' | 'cause'> & { standing: Standing; falseAlarms: number },
    { word }: Context,
  ): string =>
    `${method}${STANDINGS[standing]} caught ${formatCount(rows)} of the ${word(cause)}, with ${countOf(falseAlarms, 'false alarm')}.`,
  'rows-of-class': ({
    rows,
    column,
    label,
    classes,
    allTested,
    rarest,
  }: Params<'rows' | 'column' | 'label'> & { classes: number; allTested: boolean; rarest: boolean }): string =>
    `${countOf(rows, allTested ? 'row' : 'test row')} where ${column} is “${label}”${classes > 2 ? ` (${rarest ? 'the rarest' : 'one'} of ${classes} classes)` : ''}`,
  'top-rows': ({ value, baseline, label }: Params<'value' | 'baseline' | 'label'>): string =>
    `The top ${percent(baseline)} of rows hold ${Math.round(100 * value)}% of those that are “${label}”.`,
  'average-precision': ({ value, baseline }: Params<'value' | 'baseline'>): string =>
    `Its average precision is ${formatFigure(value)}, where guessing scores ${formatFigure(baseline)}.`,
  'mean-average-precision': ({
    value,
    baseline,
    accuracy,
  }: Params<'value' | 'baseline'> & { accuracy: number | null }): string =>
    `Its mean average precision is ${formatFigure(value)}, where guessing scores ${formatFigure(baseline)}, and its accuracy over all classes is ${formatFigure(accuracy)}.`,
  'no-skill': (): string => 'That is not clearly better than guessing.',
  'clear-lead': (): string => 'The lead over every other method is too large to be chance.',
  'unclear-lead': ({ methods }: Params<'methods'>): string =>
    `No clear winner: the lead over ${someOf(methods)} could be chance.`,
  balancing: ({ method, other, value, verdict }: Params<'method' | 'other' | 'value'> & { verdict: Verdict }): string =>
    `Balancing ${VERDICTS[verdict]} ${other}: ${method} scored ${gap(value)} it.`,
  leakage: ({ columns }: Params<'columns'>): string =>
    `${someOf(columns)} ${columns.length > 1 ? 'seem' : 'seems'} to give the target away.`,
  'with-and-without': ({
    columns,
    method,
    value,
    baseline,
  }: Params<'columns' | 'method' | 'value' | 'baseline'>): string =>
    `${method} has an average precision of ${formatFigure(baseline)} with ${columns.length > 2 ? `${columns.length} suspect columns` : listOf(columns)}, and ${formatFigure(value)} without ${columns.length > 1 ? 'them' : 'it'}.`,
};
