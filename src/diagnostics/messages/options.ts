// Messages about a job's arguments and options.
import type { Context, Params } from '../params';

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
  share: (): string => 'a share between 0 and 1',
  'one-of': ({ names, cause }: Params<'names', 'cause'>, { word }: Context): string =>
    names.join(', ') + (cause ? `, or ${word(cause)}` : ''),
};
