// Calls to a worker thread or a child process. The worker pool and the editor's engine both use this one protocol.
import { fork } from 'node:child_process';
import type { EventEmitter } from 'node:events';
import { parentPort, Worker } from 'node:worker_threads';
import { errorOf, InputError, messageOf, type Diagnostic } from '../diagnostics/diagnostic';

/** A call, or the cancellation of an earlier call with the same id. */
type Request = { readonly id: number } & (
  { readonly input: unknown; readonly cancellable: boolean } | { readonly cancel: true }
);

/** A call is answered by any number of events, and then by its output or its error. */
type Reply = { readonly id: number } & (
  { readonly event: unknown } | { readonly output: unknown } | { readonly error: PlainError }
);

/** Copying an error between threads drops its class and its fields, so it crosses in this form. */
type PlainError = { readonly diagnostic: Diagnostic } | { readonly message: string; readonly stack?: string };

interface CallOptions<Event> {
  /** Asks the other side to stop. The call still ends with that side's answer. */
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: Event) => void;
}

/** The other side of a `Remote`. */
interface Endpoint {
  /** The id of its thread or process. */
  readonly id?: number;
  /** Emits a `message` for each reply. */
  readonly replies: EventEmitter;
  /** Resolves when it has ended, with the error for the call that it was working on. */
  readonly lost: Promise<Error>;
  post(request: Request): void;
  kill(): void;
  /** Sets whether the program waits for it before exiting. */
  keepsAlive?(waits: boolean): void;
}

export function workerThread(script: string): Endpoint {
  const worker = new Worker(script);
  const lost = new Promise<Error>((resolve) => {
    const stopped = (cause: string): void => resolve(new Error(`A worker thread stopped: ${cause}`));
    worker.on('exit', (code) => stopped(`exit code ${code}`));
    worker.on('error', ({ code, message }: NodeJS.ErrnoException) =>
      code === 'ERR_WORKER_OUT_OF_MEMORY'
        ? resolve(new InputError('memory-exhausted', { detail: code }))
        : stopped(message),
    );
  });
  const post = (request: Request): void => worker.postMessage(request);
  const keepsAlive = (waits: boolean): void => (waits ? worker.ref() : worker.unref());
  return { id: worker.threadId, replies: worker, lost, post, kill: () => void worker.terminate(), keepsAlive };
}

/** @param log Receives what the process prints on stderr, such as the cause of a crash. */
export function childProcess(script: string, log: (text: string) => void): Endpoint {
  const child = fork(script, {
    // Desktop VS Code's executable is Electron, which acts as Node only when told to, and then rejects its own flags.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  child.stderr?.setEncoding('utf8').on('data', log);
  const lost = new Promise<Error>((resolve) => {
    const stopped = (detail: string): void => resolve(new InputError('process-stopped', { detail }));
    // Unlike `exit`, `close` comes after the last replies have been read.
    child.on('close', (code, signal) => stopped(signal ?? `exit code ${code}`));
    child.on('error', ({ message }) => stopped(message));
  });
  const post = (request: Request): void => void child.send(request, ignoreClosedChannel);
  return { id: child.pid, replies: child, lost, post, kill: () => void child.kill('SIGKILL') };
}

/** Sending fails only when the other process has gone, and both sides learn of that from an event. */
const ignoreClosedChannel = (): void => {};

/** The calling side. It owns a thread or process whose script calls `serve`. */
export class Remote<Input, Event = never> {
  /** It is set once the other side has been closed or lost. */
  ended = false;
  private readonly calls = new Map<
    number,
    CallOptions<Event> & { resolve(output: unknown): void; reject(error: unknown): void }
  >();
  private nextId = 0;

  constructor(readonly endpoint: Endpoint) {
    endpoint.replies.on('message', (reply: Reply) => this.receive(reply));
    void endpoint.lost.then((error) => this.end(error));
  }

  get pending(): number {
    return this.calls.size;
  }

  call(input: Input, { signal, onEvent }: CallOptions<Event> = {}): Promise<unknown> {
    const id = this.nextId++;
    return new Promise((resolve, reject) => {
      this.endpoint.post({ id, input, cancellable: signal !== undefined });
      this.calls.set(id, { onEvent, resolve, reject });
      signal?.addEventListener('abort', () => this.endpoint.post({ id, cancel: true }));
    });
  }

  /** Stops the other side at once, and fails its calls with `reason`. */
  async close(reason: unknown): Promise<void> {
    this.end(reason);
    this.endpoint.kill();
    await this.endpoint.lost;
  }

  private receive(reply: Reply): void {
    const call = this.calls.get(reply.id);
    if ('event' in reply) return call?.onEvent?.(reply.event as Event);
    this.calls.delete(reply.id);
    if ('error' in reply) call?.reject(revived(reply.error));
    else call?.resolve(reply.output);
  }

  /** Fails the calls that are waiting, oldest first. */
  private end(reason: unknown): void {
    this.ended = true;
    for (const call of this.calls.values()) call.reject(reason);
    this.calls.clear();
  }
}

/** The side that answers the calls of a `Remote`. */
export function serve<Input, Event = never>(
  answer: (input: Input, call: { signal?: AbortSignal; emit: (event: Event) => void }) => unknown,
): void {
  const post = (reply: Reply): void =>
    parentPort ? parentPort.postMessage(reply) : void process.send?.(reply, ignoreClosedChannel);
  const cancellations = new Map<number, AbortController>();
  async function handle(request: Request): Promise<void> {
    const { id } = request;
    if ('cancel' in request) return cancellations.get(id)?.abort();
    if (request.cancellable) cancellations.set(id, new AbortController());
    try {
      const call = { signal: cancellations.get(id)?.signal, emit: (event: Event) => post({ id, event }) };
      post({ id, output: await answer(request.input as Input, call) });
    } catch (error) {
      post({ id, error: flattened(error) });
    } finally {
      cancellations.delete(id);
    }
  }
  const caller: { on(event: string, listener: (request: Request) => void): unknown } = parentPort ?? process;
  caller.on('message', (request) => void handle(request));
  caller.on('disconnect', () => cancellations.forEach((cancellation) => cancellation.abort()));
}

function flattened(error: unknown): PlainError {
  if (error instanceof InputError) return { diagnostic: error.diagnostic };
  return { message: messageOf(error), stack: error instanceof Error ? error.stack : undefined };
}

function revived(error: PlainError): Error {
  if (!('diagnostic' in error)) return Object.assign(new Error(error.message), { stack: error.stack });
  return errorOf(error.diagnostic);
}
