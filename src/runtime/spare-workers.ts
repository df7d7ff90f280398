// Workers outlive their job for a while. A new one has to load and optimise the engine, which takes about a second.
import { join } from 'node:path';
import { defaultThreads } from './machine';
import { Remote, workerThread } from './thread';

export interface TaskCall {
  /** The task's position in the table. */
  readonly task: number;
  readonly args: unknown[];
}

export class PoolWorker extends Remote<TaskCall> {
  /** The kinds of task that it has been given. */
  readonly tasksRun = new Set<number>();
}

/** A spare worker may still hold its last table, so it ends after this long. */
const SPARE_MS = 5000;

/** Each spare worker, with the timer that will end it. */
const spares = new Map<PoolWorker, NodeJS.Timeout | undefined>();
let serving = false;

/**
 * For a process that does nothing but serve jobs. Its spare workers last as long as it does, and even a job with one
 * thread gets a worker, so that the calling thread stays free to answer the others.
 */
export function keepWorkersWarm(): void {
  serving = true;
}

export const alwaysUsesWorkers = (): boolean => serving;
export const hasSpareWorkers = (): boolean => spares.size > 0;

/** A spare worker if there is one, or else a new one. */
export function takeWorker(): PoolWorker {
  for (const [worker, timer] of spares) {
    spares.delete(worker);
    clearTimeout(timer);
    worker.endpoint.keepsAlive?.(true);
    if (!worker.ended) return worker;
  }
  return new PoolWorker(workerThread(join(__dirname, 'worker.js')));
}

/** A task cannot be interrupted, so a worker that is still busy has to end, and its tasks fail with `reason`. */
export function releaseWorker(worker: PoolWorker, reason: unknown): void {
  const end = (): void => {
    spares.delete(worker);
    void worker.close(reason);
  };
  if (worker.pending > 0 || spares.size >= defaultThreads()) return end();
  worker.endpoint.keepsAlive?.(false);
  spares.set(worker, serving ? undefined : setTimeout(end, SPARE_MS).unref());
}
