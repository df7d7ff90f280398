/**
 * A pure function that may run on any thread. Its input and output cross threads by structured clone,
 * so they are plain data; large inputs should sit in shared memory.
 */
export interface Task<Input, Output> {
  readonly name: string;
  readonly perform: (input: Input) => Output | Promise<Output>;
}

/** Runs a task somewhere. The engine has no threads of its own: jobs hand it a runner backed by a pool. */
export type Runner = <Input, Output>(task: Task<Input, Output>, input: Input) => Promise<Output>;

const tasks = new Map<string, Task<never, unknown>>();

/** Call at module level: a worker knows the tasks of the modules that it has loaded. */
export function defineTask<Input, Output>(
  name: string,
  perform: (input: Input) => Output | Promise<Output>,
): Task<Input, Output> {
  const task = { name, perform };
  tasks.set(name, task);
  return task;
}

export function taskNamed(name: string): Task<never, unknown> {
  const task = tasks.get(name);
  if (!task) throw new Error(`The worker has not loaded the task "${name}".`);
  return task;
}

export const runHere: Runner = async (task, input) => task.perform(input);

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Cuts 0…count into near-equal ranges of at most `size`. Sizes never depend on the thread count, so neither do results. */
export function ranges(count: number, size: number): Range[] {
  const parts = Math.ceil(count / Math.max(1, Math.floor(size)));
  const boundary = (part: number): number => Math.floor((part * count) / parts);
  return Array.from({ length: parts }, (_, part) => ({ start: boundary(part), end: boundary(part + 1) }));
}
