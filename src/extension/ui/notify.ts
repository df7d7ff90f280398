import * as vscode from 'vscode';
import { InputError, messageOf } from '../../diagnostics/diagnostic';
import { nameAsLabel } from '../../protocol/option-text';
import { isCancellation } from './ask';
import { plain } from './text';

export const log = vscode.window.createOutputChannel('EvenKeel', { log: true });

/** A notification's buttons, by label. */
export type Actions = Record<string, () => unknown>;

/** Runs what the user asked for. Whatever goes wrong becomes one message. */
export async function attempt<T>(action: () => T | PromiseLike<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    showFailure(error);
    return undefined;
  }
}

export function inform(message: string, actions: Actions = {}, level: 'info' | 'warning' = 'info'): void {
  log.info(message);
  const show = level === 'info' ? vscode.window.showInformationMessage : vscode.window.showWarningMessage;
  follow(show(plain(message), ...Object.keys(actions)), actions);
}

/** @param remedies Offered when the fault is in the input. Any other fault offers the log. */
export function showFailure(error: unknown, remedies: Actions = {}): void {
  if (isCancellation(error)) return;
  const expected = error instanceof InputError;
  log.error(expected || !(error instanceof Error) ? messageOf(error) : error);
  const actions = expected ? remedies : { 'Show Log': () => log.show() };
  follow(vscode.window.showErrorMessage(plain(messageOf(error, nameAsLabel)), ...Object.keys(actions)), actions);
}

function follow(clicked: Thenable<string | undefined>, actions: Actions): void {
  void attempt(async () => {
    const label = await clicked;
    if (label !== undefined) await actions[label]();
  });
}

export function openAction(path: string): Actions {
  const uri = vscode.Uri.file(path);
  const inBrowser = path.endsWith('.html') && vscode.env.remoteName === undefined;
  return {
    Open: () => (inBrowser ? vscode.env.openExternal(uri) : vscode.commands.executeCommand('vscode.open', uri)),
  };
}
