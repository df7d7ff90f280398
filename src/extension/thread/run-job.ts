import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import * as vscode from 'vscode';
import { removeDrafts } from '../../io/save';
import type { Progress } from '../../jobs/job';
import { reviveError } from '../../jobs/task-messages';
import type { FromThread, JobInput, JobName, JobOutput, JobRequest } from './messages';
import type { Update } from './publish';

/** How long a cancelled job has to end by itself before its thread is stopped. */
const GRACE_MS = 300;

export interface JobWatcher {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  readonly onUpdate?: (update: Update) => void;
}

const underWay = new Map<Worker, Promise<unknown>>();

/**
 * Runs a job on a thread of its own, since the host's thread is shared with every other extension. By the time it
 * settles, the thread and its pool have ended and no half-written `out` file is left.
 */
export function runJob<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  watcher: JobWatcher = {},
): Promise<JobOutput<Name>> {
  if (watcher.signal?.aborted) return Promise.reject(new vscode.CancellationError());
  const threads = vscode.workspace.getConfiguration('evenkeel').get<number>('threads') || undefined;
  const workerData: JobRequest = { name, input, threads };
  const worker = new Worker(join(__dirname, 'extension-job.js'), { workerData });
  const { threadId } = worker;
  const result = outputOf(worker, watcher).finally(async () => {
    await worker.terminate();
    if ('out' in input) await removeDrafts(input.out, threadId);
    underWay.delete(worker);
  });
  underWay.set(worker, result);
  return result as Promise<JobOutput<Name>>;
}

/** For a window that is closing. */
export async function stopAllJobs(): Promise<void> {
  for (const worker of underWay.keys()) void worker.terminate();
  await Promise.allSettled(underWay.values());
}

function outputOf(worker: Worker, { signal, onProgress, onUpdate }: JobWatcher): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const fail = (error: Error): void => reject(signal?.aborted ? new vscode.CancellationError() : error);
    signal?.addEventListener('abort', () => {
      worker.postMessage('cancel');
      setTimeout(() => reject(new vscode.CancellationError()), GRACE_MS);
    });
    worker.on('message', (message: FromThread) => {
      if ('progress' in message) onProgress?.(message.progress);
      else if ('update' in message) onUpdate?.(message.update);
      else if ('error' in message) fail(reviveError(message.error));
      else resolve(message.output);
    });
    worker.on('error', (error) => fail(new Error(`The job's thread stopped: ${error.message}`, { cause: error })));
    worker.on('exit', () => reject(new vscode.CancellationError()));
  });
}
