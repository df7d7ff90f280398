import * as vscode from 'vscode';
import type { JobWatcher } from '../thread/run-job';
import { plain } from './text';

/** Shows a job as a notification with a bar and a Cancel button. */
export async function withNotification<T>(title: string, job: (watcher: JobWatcher) => Promise<T>): Promise<T> {
  const options = { location: vscode.ProgressLocation.Notification, title: plain(title), cancellable: true };
  return vscode.window.withProgress(options, (bar, token) => {
    const cancellation = new AbortController();
    token.onCancellationRequested(() => cancellation.abort());
    let shown = 0;
    return job({
      signal: cancellation.signal,
      onProgress: ({ fraction, message }) => {
        bar.report({ message: plain(message), increment: 100 * (fraction - shown) });
        shown = fraction;
      },
    });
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
