import * as vscode from 'vscode';
import { InputError } from '../../diagnostics/diagnostic';
import type { EvaluateOptions } from '../../protocol/run-options';
import type { App } from '../app';
import { openAtLine } from '../ui/files';
import { attempt, showFailure, type Actions } from '../ui/notify';
import { readingSetting, type Setting } from './menu';

/** An attempt to read a file, with a way to repeat it with other options. */
interface Attempt {
  readonly app: App;
  readonly uri: vscode.Uri;
  readonly options: EvaluateOptions;
  readonly retry: (options: EvaluateOptions) => unknown;
}

/** Makes a button's action, which edits one setting, remembers it for the file, and tries again. */
export const changing =
  (setting: Setting, { app, uri, options, retry }: Attempt) =>
  async (): Promise<void> => {
    const changes = await setting.edit(options);
    await app.memory.remember(uri, { ...app.memory.recall(uri), ...changes });
    await retry({ ...options, ...changes });
  };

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
    if (line !== undefined) await attempt(() => openAtLine(attempted.uri, line));
    showFailure(error, { ...(await remedies()), 'Reading Options…': changing(readingSetting, attempted) });
    throw new vscode.CancellationError();
  }
}
