import * as vscode from 'vscode';
import { InputError } from '../../diagnostics/diagnostic';
import type { EvaluateOptions } from '../../protocol/run-options';
import type { App } from '../app';
import { openAtLine } from '../ui/editors';
import { attempt, showFailure, type Actions } from '../ui/notify';
import type { Setting } from './menu';
import { readingSetting } from './plain-settings';

/** A try at reading a file, and the way to try again with other options. */
interface Attempt {
  readonly app: App;
  readonly uri: vscode.Uri;
  readonly options: EvaluateOptions;
  readonly retry: (options: EvaluateOptions) => unknown;
}

/** What a button does that changes one setting, remembers it for the file, and tries again. */
export const changing =
  (setting: Setting, { app, uri, options, retry }: Attempt) =>
  async (): Promise<void> => {
    const changes = await setting.edit(options);
    await app.memory.remember(uri, { ...app.memory.recall(uri), ...changes });
    await retry({ ...options, ...changes });
  };

/**
 * Runs a step that reads the file. A fault is shown at its line, with buttons that may mend it, and ends the command.
 * @param remedies Gives more buttons, and is called only after a fault.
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
