import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Progress } from '../../jobs/control';
import type { JobWatcher } from '../thread/run-job';
import { plain } from './text';

/** A job that ends sooner shows no bar. It would only flash, and VS Code drops messages that come in quick succession. */
const QUIET_MS = 500;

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

/** Shows a job in the place where the question that follows it will be asked. Escape cancels it. */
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
