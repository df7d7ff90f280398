import { join } from 'node:path';
import * as vscode from 'vscode';
import { removeDrafts } from '../../io/save';
import type { Progress } from '../../jobs/control';
import { RemoteThread } from '../../runtime/thread';
import type { EditorJob, JobEvent, JobInput, JobOutput, JobRequest } from './jobs';
import type { Update } from './snapshot';

/** How long a cancelled job has to end by itself before its thread is stopped. */
const GRACE_MS = 300;

export interface JobWatcher {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  readonly onUpdate?: (update: Update) => void;
}

type JobThread = RemoteThread<JobRequest, JobEvent>;

const underWay = new Map<JobThread, Promise<unknown>>();

/**
 * Runs a job on a thread of its own, since the host's thread is shared with every other extension. By the time it
 * settles, the thread and its pool have ended and no half-written `out` file is left.
 */
export function runJob<Name extends EditorJob>(
  name: Name,
  input: JobInput<Name>,
  { signal, onProgress, onUpdate }: JobWatcher = {},
): Promise<JobOutput<Name>> {
  if (signal?.aborted) return Promise.reject(new vscode.CancellationError());
  const threads = vscode.workspace.getConfiguration('evenkeel').get<number>('threads') || undefined;
  const thread: JobThread = new RemoteThread(join(__dirname, 'extension-job.js'));
  const onEvent = (event: JobEvent): void =>
    'progress' in event ? onProgress?.(event.progress) : onUpdate?.(event.update);
  signal?.addEventListener('abort', () => setTimeout(() => void stop(thread), GRACE_MS));
  const result = thread
    .call({ name, input, threads }, { signal, onEvent })
    .catch((error: unknown) => {
      throw signal?.aborted ? new vscode.CancellationError() : error;
    })
    .finally(async () => {
      await stop(thread);
      if ('out' in input) await removeDrafts(input.out, thread.id);
      underWay.delete(thread);
    });
  underWay.set(thread, result);
  return result as Promise<JobOutput<Name>>;
}

const stop = (thread: JobThread): Promise<void> => thread.close(new vscode.CancellationError());

/** Stops every job when the window closes. */
export async function stopAllJobs(): Promise<void> {
  await Promise.allSettled([...[...underWay.keys()].map(stop), ...underWay.values()]);
}
