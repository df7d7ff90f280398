import * as vscode from 'vscode';
import { InputError, optionsNamedBy } from '../../diagnostics/diagnostic';
import { optionsOf, type EvaluateOptions } from '../../protocol/run-options';
import { isBinary, openAtLine } from '../ui/files';
import { attempt, showFailure, type Actions } from '../ui/notify';
import { readingSetting, type Setting } from './menu';

/** An attempt to read a file, with a way to repeat it with other options. */
interface Attempt {
  readonly uri: vscode.Uri;
  readonly options: EvaluateOptions;
  readonly retry: (options: EvaluateOptions) => unknown;
}

/** Makes a button's action, which edits one setting and tries again. */
export const changing =
  (setting: Setting, { options, retry }: Attempt) =>
  async (): Promise<void> => {
    await retry({ ...options, ...(await setting.edit(options)) });
  };

export const readingRemedy = (attempted: Attempt): Actions => ({
  'Reading Options…': changing(readingSetting, attempted),
});

/** Whether the message points to a line or to a reading option, or the user has set one, which may be the fault. */
function mayBeMisread({ diagnostic, line }: InputError, { options }: Attempt): boolean {
  const named = optionsNamedBy(diagnostic);
  return line !== undefined || optionsOf('predict').some((name) => named.includes(name) || options[name] !== undefined);
}

/**
 * Runs a step that reads the file. On an `InputError` it opens the file at the bad line, shows the message with buttons
 * that may fix it, and ends the command.
 * @param remedies Gives more buttons. It is called only after an error.
 */
export async function withRemedies<T>(
  attempted: Attempt,
  step: () => Promise<T>,
  remedies: () => Actions | Promise<Actions> = () => ({}),
): Promise<T> {
  try {
    return await step();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { line } = error;
    if (line !== undefined && !isBinary(attempted.uri.path)) await attempt(() => openAtLine(attempted.uri, line));
    showFailure(error, { ...(await remedies()), ...(mayBeMisread(error, attempted) && readingRemedy(attempted)) });
    throw new vscode.CancellationError();
  }
}
