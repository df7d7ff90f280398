// Messages about a job's arguments and options.
import type { Context, Params } from '../params';
import { countOf, formatCount, listOf, quote } from '../wording';

export const OBJECTIVE_FORMS = 'gmean, f1, recall:0.9, precision:0.8, flagged:5% or cost:MISS:FALSE_ALARM';

const BOUNDS: Record<string, string> = { '<': 'below ', '<=': 'at most ', '>': 'above ', '>=': 'at least ' };

export const optionMessages = {
  'bad-source': (): string => 'The data must be the path of a file, an array of rows, { columns }, or { name, text }.',
  'bad-study-paths': (): string => 'Give the tables to study as an array of paths.',
  'bad-model-argument': (): string =>
    'The model must be the result of train or loadModel, or the path of a model file.',
  'bad-threads': ({ limit }: Params<'limit'>): string =>
    `The number of threads must be a whole number from 1 to ${limit}.`,
  'unknown-option': ({ name, names }: Params<'name' | 'names'>): string =>
    `There is no option "${name}". The options are: ${names.join(', ')}.`,
  'option-empty': ({ name }: Params<'name'>): string => `The option ${name} cannot be empty.`,
  'option-invalid': ({ name, text, detail, whole }: Params<'name' | 'text', 'detail'> & { whole: boolean }): string =>
    `The option ${name} cannot be ${text}. It must be ${detail?.replace(/^[<>]=?/, (sign) => BOUNDS[sign]) ?? `a ${whole ? 'whole' : 'finite'} number`}.`,
  'splits-conflict': ({ name, other }: Params<'name' | 'other'>): string =>
    `The rows cannot be split by both ${name} and ${other}. Leave one of them out.`,
  'too-many-splits': ({ limit }: Params<'limit'>): string => `Folds × repeats may be ${limit} at most. Ask for fewer.`,
  'bad-objective': ({ text }: Params<'text'>): string =>
    `Cannot optimize for "${text}". Write ${OBJECTIVE_FORMS}, with shares up to 1 (100%) and costs above 0.`,
  'threshold-needs-two-classes': (_: undefined, { option }: Context): string =>
    `One threshold cannot serve more than two classes. Pick one with ${option('positive')}, or leave it out.`,
  'option-needs-two-classes': ({ name }: Params<'name'>, { option }: Context): string =>
    `${option(name)} needs a target of two classes. Pick the one to find with ${option('positive')}.`,
  'option-needs-other': ({ name, other }: Params<'name' | 'other'>, { option }: Context): string =>
    `${option(name)} needs ${option(other)} too.`,

  // Score and value columns
  'column-not-numbers': ({ column, name }: Params<'column' | 'name'>, { option }: Context): string =>
    `${option(name)} needs a column of numbers, and ${quote(column)} is not one.`,
  'score-missing': ({ column, line }: Params<'column' | 'line'>): string =>
    `Line ${line} has no score in ${quote(column)}. Methods are compared on the same rows, so give it one or remove it.`,
  'holds-scores': (): string => 'holds another tool’s scores',
  'scores-given': (): string =>
    'Higher scores are taken to mean more likely. They are recalibrated, and given a threshold, on each split’s training rows. If their model learned from these rows, its figures flatter it.',
  'no-values': ({ column }: Params<'column'>): string =>
    `No tested row has a value above 0 in ${quote(column)}, so there is nothing to gain. Name another column.`,
  'values-unusable': ({
    column,
    blanks,
    negatives,
  }: Params<'column'> & { blanks: number; negatives: number }): string =>
    `${column} is ${listOf([blanks > 0 && `blank or not a number in ${countOf(blanks, 'row')}`, negatives > 0 && `negative in ${countOf(negatives, 'row')}`].filter((part) => part !== false))}. Such rows count as worth 0, and come last on the list.`,
  'capacity-above-rows': ({ limit, rows }: Params<'limit' | 'rows'>): string =>
    `There is room to act on ${countOf(limit, 'row')}, but only ${formatCount(rows)} were tested, so the list holds them all.`,
  'summary-needs-report': (): string => 'A summary is of one report. Export one of the study’s data sets.',
  'scores-and-json': (): string =>
    'The scores and the JSON cannot both go to standard output. Give one of them a file.',

  // Methods, samplers and their own options
  'no-methods': (): string => 'The list of methods is empty. Name one, or leave the list out.',
  'unknown-method': ({ name, names }: Params<'name' | 'names'>): string =>
    `There is no method "${name}". Choose from: ${names.join(', ')}.`,
  'unknown-sampler': ({ name, names }: Params<'name' | 'names'>): string =>
    `There is no sampler "${name}". Choose from: ${names.join(', ')}.`,
  'unknown-setting': ({ method, name, names }: Params<'method' | 'name' | 'names'>): string =>
    `${method} has no option "${name}". ${names.length > 0 ? `Its options are: ${names.join(', ')}.` : 'It takes none.'}`,
  'setting-invalid': (
    { method, name, text, cause }: Params<'method' | 'name' | 'text' | 'cause'>,
    { word }: Context,
  ): string => `${method}.${name} cannot be ${text}. It accepts ${word(cause)}.`,
  'settings-unused': ({ method, methods }: Params<'method' | 'methods'>): string =>
    `There are settings for "${method}", which is not in this run. Add it, or set options for: ${methods.join(', ')}.`,
  'k-range-empty': ({ min, max }: Params<'min' | 'max'>): string =>
    `EKR's minK (${min}) is above its maxK (${max}). Lower minK or raise maxK.`,
  'score-by-k-needs-ekr': (): string => 'Scoring by k needs an EKR method. Add one, such as ekr.',

  // What an option accepts
  'whole-number': ({ min, max }: Params<'min' | 'max'>): string => `a whole number from ${min} to ${max}`,
  'real-number': ({ min, max }: Params<'min' | 'max'>): string => `a number from ${min} to ${max}`,
  amount: (): string => 'a number, 0 or more',
  share: (): string => 'a share between 0 and 1',
  'one-of': ({ names, cause }: Params<'names', 'cause'>, { word }: Context): string =>
    names.join(', ') + (cause ? `, or ${word(cause)}` : ''),
};
