// The sentences of a report's headline and other findings, and the reasons for a row's score.
import type { Context, Params } from '../params';
import { countOf, formatCount, formatFigure, formatGain, listOf, percent, someOf } from '../wording';

const STANDINGS = { alone: '', best: ' did best: it', leading: ' leads so far: it' };
const VERDICTS = { helped: 'helped', hurt: 'hurt', unclear: 'made no clear difference to' };
type Standing = keyof typeof STANDINGS;
type Verdict = keyof typeof VERDICTS;

type Bounded = Partial<Record<'interval', readonly [number, number]>>;

const within = (interval: Bounded['interval'], format: (value: number) => string = formatFigure): string =>
  interval ? ` (95% interval ${interval.map(format).join(' to ')})` : '';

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
  'average-precision': ({ value, baseline, interval }: Params<'value' | 'baseline'> & Bounded): string =>
    `Its average precision is ${formatFigure(value)}${within(interval)}, where guessing scores ${formatFigure(baseline)}.`,
  'mean-average-precision': ({
    value,
    baseline,
    accuracy,
    interval,
  }: Params<'value' | 'baseline'> & Bounded & { accuracy: number | null }): string =>
    `Its mean average precision is ${formatFigure(value)}${within(interval)}, where guessing scores ${formatFigure(baseline)}, and its accuracy over all classes is ${formatFigure(accuracy)}.`,
  'back-tested-gain': ({
    rows,
    count,
    label,
    value,
    baseline,
    column,
    interval,
    limit,
  }: Params<'rows' | 'count' | 'label' | 'value' | 'baseline', 'column' | 'limit'> & Bounded): string =>
    `Acting on the top ${limit ? `${countOf(limit, 'test row')} of each day, ${formatCount(rows)} in all,` : countOf(rows, 'test row')} would have reached ${formatCount(count)} that ${count === 1 ? 'is' : 'are'} “${label}” and gained ${formatGain(value)}${column === undefined ? '' : ` in ${column}`}${within(interval, formatGain)}, against ${formatGain(baseline)} for as many picked at random.`,
  'subgroup-gap': ({
    column,
    label,
    name,
    value,
    baseline,
  }: Params<'column' | 'label' | 'name' | 'value' | 'baseline'>): string =>
    `${name} is ${formatFigure(value)} where ${column} is “${label}”, and ${formatFigure(baseline)} in the other rows. That gap is beyond chance.`,
  'no-subgroup-gap': ({ columns }: Params<'columns'>): string =>
    `No gap in ROC AUC, recall or specificity by ${listOf(columns)} is beyond chance. A small subgroup can hide one.`,
  'mostly-blank': ({ column }: Params<'column'>): string =>
    `${column} matters mostly by being blank. Check that blanks will arise in the same way in new rows.`,
  'no-odds-ratios': ({ limit, count }: Params<'limit' | 'count'>): string =>
    `There are no odds ratios, as they allow ${limit} numbers and categories at most, and need ${count} rare rows for each. Leave some columns out.`,
  'odds-per-step': ({ text, days }: Params<'text'> & { days: boolean }): string =>
    days ? `${text} ${text === '1' ? 'day' : 'days'} later` : `${text} more`,
  'odds-against': ({ label, other }: Params<'label' | 'other'>): string => `${label} against ${other}`,
  'blank-cells': (): string => '(blank)',
  'other-categories': (): string => '(other)',
  'reason-blank': ({ column }: Params<'column'>): string => `${column} is blank`,
  'reason-text': ({ column }: Params<'column'>): string => `the wording of ${column}`,
  'reason-category': ({ column, label }: Params<'column' | 'label'>): string => `${column} is ${label}`,
  'reason-number': ({ column, text, other }: Params<'column' | 'text', 'other'>): string =>
    `${column} is ${text}${other === undefined ? '' : ` (usually ${other})`}`,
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
