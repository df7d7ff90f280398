// The executor of a job: a queue of tasks by priority, run on worker threads or, with one thread, on the calling one.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { InputError } from '../diagnostics/diagnostic';
import { defaultBudget, type Budget, type Executor, type Task } from '../engine/executor';
import { machineMemory } from '../io/limits';
import { defaultThreads, explainExhaustion, MAX_THREADS } from './machine';
import { alwaysUsesWorkers, releaseWorker, takeWorker, type PoolWorker, type TaskCall } from './spare-workers';
import { tasks } from './tasks';
import { serve } from './thread';

/** A second task waits in each worker's inbox, so that the worker is not idle while its first reply is handled. */
const TASKS_PER_WORKER = 2;
/** The share of the machine's memory for work in flight. The table itself may take half. */
const WORKING_SHARE = 1 / 4;

export interface Resources {
  /** The default is one thread for each core, if the memory allows. With 1, the work runs on the calling thread. */
  readonly threads?: number;
  readonly signal?: AbortSignal;
}

interface Waiting extends TaskCall {
  readonly priority: number;
  readonly resolve: (output: unknown) => void;
  readonly reject: (error: unknown) => void;
}

/** The most threads that a job may use. */
export function threadsOf({ threads = defaultThreads() }: Resources): number {
  if (Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS) return threads;
  throw new InputError('bad-threads', { limit: MAX_THREADS });
}

/** Runs `job` with an executor. It gives up its threads when the job ends or is cancelled. */
export async function withExecutor<T>(
  resources: Resources,
  job: (executor: Executor) => Promise<T>,
  { table = tasks, budget = defaultBudget }: { table?: readonly Task[]; budget?: Budget } = {},
): Promise<T> {
  const { signal } = resources;
  signal?.throwIfAborted();
  const threads = threadsOf(resources);
  const pool = new Pool(table, threads);
  const withPriority = (priority: number): Executor => ({
    run: (task, ...args) => pool.run(task, args, priority) as never,
    withPriority,
    threads,
    memory: WORKING_SHARE * machineMemory(),
    budget,
    signal,
  });
  const cancel = (): void => pool.close(signal?.reason);
  signal?.addEventListener('abort', cancel);
  try {
    const result = await job(withPriority(0)).catch(explainExhaustion);
    signal?.throwIfAborted();
    return result;
  } finally {
    signal?.removeEventListener('abort', cancel);
    pool.close(new Error('The job has ended.'));
  }
}

async function perform(table: readonly Task[], { task, args }: TaskCall): Promise<unknown> {
  try {
    return await table[task](...(args as never[]));
  } catch (error) {
    return explainExhaustion(error);
  }
}

/** Answers the pool's calls in a worker. The worker must be given the same table as its pool. */
export const serveTasks = (table: readonly Task[]): void => serve((call: TaskCall) => perform(table, call));

class Pool {
  private readonly queue: Waiting[] = [];
  private workers: PoolWorker[] = [];
  /** The workers whose death has already failed a task. */
  private readonly blamed = new WeakSet<PoolWorker>();
  private lastTurn = Promise.resolve();
  private closed?: { reason: unknown };

  constructor(
    private readonly table: readonly Task[],
    private readonly threads: number,
  ) {
    // The workers start at once, so that they load while the file is being read.
    if (this.usesWorkers) this.startWorkers();
  }

  private get usesWorkers(): boolean {
    return this.threads > 1 || alwaysUsesWorkers();
  }

  async run(task: Task, args: unknown[], priority: number): Promise<unknown> {
    const position = this.table.indexOf(task);
    if (position < 0) throw new Error(`The task ${task.name} is not in the table of tasks.`);
    if (this.closed) throw this.closed.reason;
    return new Promise((resolve, reject) => {
      const place = this.queue.findLastIndex((waiting) => waiting.priority <= priority) + 1;
      this.queue.splice(place, 0, { task: position, args, priority, resolve, reject });
      if (this.usesWorkers) this.dispatch();
      else this.lastTurn = this.lastTurn.then(() => this.performNext());
    });
  }

  close(reason: unknown): void {
    this.closed ??= { reason };
    for (const waiting of this.queue.splice(0)) waiting.reject(reason);
    for (const worker of this.workers.splice(0)) releaseWorker(worker, reason);
  }

  /** Runs one task on the calling thread. It yields to the event loop first, so that a cancellation can be noticed. */
  private async performNext(): Promise<void> {
    await nextTurn();
    const next = this.queue.shift();
    try {
      next?.resolve(await perform(this.table, next));
    } catch (error) {
      next?.reject(error);
    }
  }

  /** Starts workers until there is one for each thread, replacing any that have died. */
  private startWorkers(): void {
    this.workers = this.workers.filter(({ ended }) => !ended);
    while (this.workers.length < this.threads) this.workers.push(takeWorker());
  }

  private dispatch(): void {
    if (this.queue.length === 0) return;
    this.startWorkers();
    for (let depth = 0; depth < TASKS_PER_WORKER; depth++) {
      for (const worker of this.workers) {
        // A busy worker gets a second task only while the queue is long. The last tasks go to whichever worker is free
        // first.
        if (worker.pending <= depth && this.queue.length > depth * this.threads)
          void this.send(worker, this.takeFor(worker));
      }
    }
  }

  /**
   * The most urgent task that is not another worker's speciality. Each worker has to optimise for itself the code that it
   * runs, which is a third of a short job's work, so a worker takes up another's kind of task only when it has no other.
   */
  private takeFor(worker: PoolWorker): Waiting {
    const suits = ({ task }: Waiting): boolean =>
      worker.tasksRun.has(task) || !this.workers.some(({ tasksRun }) => tasksRun.has(task));
    const [waiting] = this.queue.splice(Math.max(0, this.queue.findIndex(suits)), 1);
    worker.tasksRun.add(waiting.task);
    return waiting;
  }

  private async send(worker: PoolWorker, waiting: Waiting): Promise<void> {
    try {
      waiting.resolve(await worker.call({ task: waiting.task, args: waiting.args }));
    } catch (error) {
      // A worker runs its tasks in order, so its death fails the oldest. The others had not started, and wait again.
      if (this.blamed.has(worker) && !this.closed) this.queue.unshift(waiting);
      else waiting.reject(error);
      if (worker.ended) this.blamed.add(worker);
    }
    this.dispatch();
  }
}
