import { parentPort, workerData } from 'node:worker_threads';
import { throttled } from '../../jobs/progress';
import { flattenError } from '../../jobs/task-messages';
import { jobs } from './jobs';
import type { FromThread, JobRequest } from './messages';

/** Each progress message costs the host a call to the window, so most are dropped. */
const PROGRESS_INTERVAL_MS = 100;

const post = (message: FromThread): void => parentPort?.postMessage(message);

async function perform({ name, input, threads }: JobRequest): Promise<unknown> {
  const cancellation = new AbortController();
  parentPort?.once('message', () => cancellation.abort());
  const onProgress = throttled(PROGRESS_INTERVAL_MS, (progress) => post({ progress }));
  const control = { threads, signal: cancellation.signal, onProgress };
  return jobs[name](input as never, control, (update) => post({ update }));
}

perform(workerData as JobRequest).then(
  (output) => post({ output }),
  (error: unknown) => post({ error: flattenError(error) }),
);
