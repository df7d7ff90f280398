// Messages that only the editor gives.
import type { Context, Params } from '../params';
import { countOf } from '../wording';

const filesOf = ([first, ...others]: readonly string[]): string =>
  others.length === 0 ? first : `${first} and ${countOf(others.length, 'other file')}`;

export const editorMessages = {
  'no-report-open': (): string => 'Open a report first, or right-click one in the Reports view.',
  'report-unreadable': ({ detail }: Params<never, 'detail'>): string =>
    `This report ${detail === undefined ? 'no longer exists' : `cannot be read (${detail})`}. Evaluate the data again to make a new one.`,
  'set-has-no-report': ({ detail }: Params<never, 'detail'>): string => detail ?? 'This data set has no report yet.',
  'study-not-comparable': (): string => 'A study cannot be compared. Open one of its reports first.',
  'nothing-to-compare': (): string => 'There is no other run to compare with. Evaluate again first.',
  'run-in-other-window': (): string => 'This run was started in another window. Cancel it there.',
  'save-elsewhere': (): string =>
    'EvenKeel can save only on the machine that holds the workspace. Choose a folder there.',
  'in-file': ({ file, cause }: Params<'file' | 'cause'>, { word }: Context): string => `${file}: ${word(cause)}`,
  'run-not-saved': ({ name, cause }: Params<'name' | 'cause'>, { word }: Context): string =>
    `The last results of ${name} are not saved. ${word(cause)}`,

  'leak-in-new-rows': ({ column, detail }: Params<'column' | 'detail'>): string =>
    `${column}: ${detail} Keep such a column only if it is known before the outcome, or the model will fail on new rows.`,

  // Files that an action rests on
  'files-not-found': ({ names }: Params<'names'>): string => `${filesOf(names)} cannot be found.`,
  'last-seen': ({ file }: Params<'file'>): string => `The recorded place is ${file}.`,
  'files-changed': ({ names }: Params<'names'>): string =>
    `${filesOf(names)} ${names.length > 1 ? 'have' : 'has'} changed.`,
  'figures-will-differ': (): string => 'A new run will not read the rows that this report describes.',
  'model-will-differ': (): string =>
    'The model will learn from the rows that are there now, not from those that were evaluated.',
  'retraining-will-differ': (): string => 'The new model will not learn from the same rows as the old one.',
  'line-may-differ': ({ line }: Params<'line'>): string =>
    `Line ${line} may no longer hold the row that the report means.`,
  'model-replaced': (): string => 'It no longer holds the model that this message describes.',
};
