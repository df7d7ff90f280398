// Telling the user what is happening: messages, errors, progress and the log.
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { InputError, messageOf } from '../../diagnostics/diagnostic';
import type { Progress } from '../../jobs/control';
import { nameAsLabel } from '../../protocol/option-text';
import type { JobWatcher } from '../engine-process/engine';
import { isCancellation, plain } from './ask';

/** A job that ends sooner shows no bar. It would only flash, and VS Code drops messages that come in quick succession. */
const QUIET_MS = 500;

export const log = vscode.window.createOutputChannel('EvenKeel', { log: true });

/** A notification's buttons, by label. */
export type Actions = Record<string, () => unknown>;

/** Runs an action for the user, and shows any error as one notification. */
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

/** @param remedies The buttons for an `InputError`. Any other error gets a button that shows the log. */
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

/** Shows a job as a notification with a bar and a Cancel button. */
export async function withNotification<T>(title: string, job: (watcher: JobWatcher) => Promise<T>): Promise<T> {
  const cancellation = new AbortController();
  let latest: Progress = { fraction: 0, message: '' };
  let draw: (() => void) | undefined;
  const onProgress = (progress: Progress): void => {
    latest = progress;
    draw?.();
  };
  const result = job({ signal: cancellation.signal, onProgress });
  if (await Promise.race([result.then(() => true), pause(QUIET_MS, false)])) return result;

  const options = { location: vscode.ProgressLocation.Notification, title: plain(title), cancellable: true };
  return vscode.window.withProgress(options, (bar, token) => {
    token.onCancellationRequested(() => cancellation.abort());
    let shown = 0;
    draw = () => {
      bar.report({ message: plain(latest.message), increment: 100 * (latest.fraction - shown) });
      shown = latest.fraction;
    };
    draw();
    return result;
  });
}

/** Shows a job as a busy quick pick, in the place where the next question will appear. Escape cancels it. */
export async function beforeQuestion<T>(title: string, job: (watcher: JobWatcher) => Promise<T>): Promise<T> {
  const cancellation = new AbortController();
  const box = Object.assign(vscode.window.createQuickPick(), { title, busy: true, ignoreFocusOut: true });
  const hidden = box.onDidHide(() => cancellation.abort());
  box.placeholder = 'Press Escape to cancel';
  box.show();
  try {
    return await job({
      signal: cancellation.signal,
      onProgress: ({ message }) => void (box.placeholder = `${message} (Escape cancels)`),
    });
  } finally {
    hidden.dispose();
    box.dispose();
  }
}
