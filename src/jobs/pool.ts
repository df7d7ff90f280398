import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { InputError } from '../diagnostics/errors';
import { taskNamed, type Task } from '../engine/executor';
import type { JobControl, Runners } from './job';
import { reviveError, type TaskReply, type TaskRequest } from './task-messages';

/** A second task waits in each worker's inbox, so that it does not idle while the first one's reply is handled. */
const TASKS_PER_WORKER = 2;
const MAX_THREADS = 256;

interface Waiting {
  readonly request: TaskRequest;
  readonly priority: number;
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

/** The most threads that a job may use. */
export function threadsOf({ threads = availableParallelism() }: JobControl): number {
  if (Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS) return threads;
  throw new InputError(`The number of threads must be a whole number from 1 to ${MAX_THREADS}.`);
}

/** Runs `job` with a pool of worker threads, and ends them, with all their memory, when it ends or is cancelled. */
export async function withPool<T>(control: JobControl, job: (runners: Runners) => Promise<T>): Promise<T> {
  const { signal } = control;
  signal?.throwIfAborted();
  const pool = new Pool(threadsOf(control));
  const cancel = (): void => pool.close(signal?.reason);
  signal?.addEventListener('abort', cancel);
  try {
    const result = await job((priority) => (task, input) => pool.run(task, input, priority));
    signal?.throwIfAborted();
    return result;
  } finally {
    signal?.removeEventListener('abort', cancel);
    pool.close(new Error('The job has ended.'));
  }
}

class Pool {
  private readonly queue: Waiting[] = [];
  /** Each worker's tasks, in the order sent. A worker answers in that order. */
  private readonly workers = new Map<Worker, Waiting[]>();
  private lastTurn = Promise.resolve();
  private closed?: { reason: unknown };

  constructor(private readonly threads: number) {
    // Started at once, so that they load while the file is being read.
    if (threads > 1) for (let i = 0; i < threads; i++) this.startWorker();
  }

  async run<Input, Output>(task: Task<Input, Output>, input: Input, priority: number): Promise<Output> {
    if (this.closed) throw this.closed.reason;
    return new Promise((resolve, reject) => {
      const place = this.queue.findLastIndex((waiting) => waiting.priority <= priority) + 1;
      this.queue.splice(place, 0, { request: { name: task.name, input }, priority, resolve, reject });
      if (this.threads > 1) this.dispatch();
      else this.lastTurn = this.lastTurn.then(() => this.performNext());
    });
  }

  close(reason: unknown): void {
    this.closed ??= { reason };
    for (const waiting of [this.queue.splice(0), ...this.workers.values()].flat()) waiting.reject(reason);
    for (const worker of this.workers.keys()) void worker.terminate();
    this.workers.clear();
  }

  /** With one thread the tasks run here, each in its own turn of the event loop so that a cancel gets through. */
  private async performNext(): Promise<void> {
    await nextTurn();
    const next = this.queue.shift();
    try {
      next?.resolve(await taskNamed(next.request.name).perform(next.request.input as never));
    } catch (error) {
      next?.reject(error);
    }
  }

  private dispatch(): void {
    while (this.queue.length > 0 && this.workers.size < this.threads) this.startWorker();
    for (let depth = 0; depth < TASKS_PER_WORKER; depth++) {
      for (const [worker, sent] of this.workers) {
        // The last few tasks wait here for whichever worker is free first, not behind a long one.
        if (sent.length > depth || this.queue.length <= depth * this.threads) continue;
        const [next] = this.queue.splice(0, 1);
        worker.postMessage(next.request);
        sent.push(next);
      }
    }
  }

  private startWorker(): void {
    const worker = new Worker(join(__dirname, 'worker.js'));
    const sent: Waiting[] = [];
    this.workers.set(worker, sent);
    worker.on('message', (reply: TaskReply) => {
      const waiting = sent.shift();
      if ('error' in reply) waiting?.reject(reviveError(reply.error));
      else waiting?.resolve(reply.output);
      this.dispatch();
    });
    const lose = (cause: string): void => {
      if (!this.workers.delete(worker)) return;
      sent.shift()?.reject(new Error(`A worker thread stopped: ${cause}`));
      this.queue.unshift(...sent);
      this.dispatch();
    };
    worker.on('error', (error) => lose(error.message));
    worker.on('exit', (code) => lose(`exit code ${code}`));
  }
}
