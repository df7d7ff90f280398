// Calls to another thread. The worker pool and the editor's jobs both use this one protocol.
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
  /** Asks the other thread to stop. The call still ends with that thread's answer. */
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: Event) => void;
}

/** The error for a call that had not started when its thread died. Such a call is safe to retry. */
export class NotStarted extends Error {}

/** The calling side. It owns a worker thread whose script calls `serve`. */
export class RemoteThread<Input, Event = never> {
  readonly id: number;
  /** It is set once the thread has been closed or lost. */
  ended = false;
  private readonly worker: Worker;
  private readonly calls = new Map<
    number,
    CallOptions<Event> & { resolve(output: unknown): void; reject(error: unknown): void }
  >();
  private nextId = 0;
  private terminated?: Promise<unknown>;

  constructor(script: string) {
    this.worker = new Worker(script);
    this.id = this.worker.threadId;
    this.worker.on('message', (reply: Reply) => this.receive(reply));
    this.worker.on('error', (error) => this.lose(error.message));
    this.worker.on('exit', (code) => this.lose(`exit code ${code}`));
  }

  get pending(): number {
    return this.calls.size;
  }

  call(input: Input, { signal, onEvent }: CallOptions<Event> = {}): Promise<unknown> {
    const id = this.nextId++;
    const post = (request: Request): void => this.worker.postMessage(request);
    return new Promise((resolve, reject) => {
      post({ id, input, cancellable: signal !== undefined });
      this.calls.set(id, { onEvent, resolve, reject });
      signal?.addEventListener('abort', () => post({ id, cancel: true }));
    });
  }

  /** Stops the thread at once, and fails its calls with `reason`. */
  async close(reason: unknown): Promise<void> {
    this.end(() => reason);
    await (this.terminated ??= this.worker.terminate());
  }

  private receive(reply: Reply): void {
    const call = this.calls.get(reply.id);
    if ('event' in reply) return call?.onEvent?.(reply.event as Event);
    this.calls.delete(reply.id);
    if ('error' in reply) call?.reject(revived(reply.error));
    else call?.resolve(reply.output);
  }

  /** Handles the thread's death. Calls run in order, so the oldest one fails and the others get `NotStarted`. */
  private lose(cause: string): void {
    this.end((place) => new (place === 0 ? Error : NotStarted)(`A worker thread stopped: ${cause}`));
  }

  private end(reasonFor: (place: number) => unknown): void {
    this.ended = true;
    [...this.calls.values()].forEach((call, place) => call.reject(reasonFor(place)));
    this.calls.clear();
  }
}

/** The worker's side, which answers the calls of a `RemoteThread`. */
export function serve<Input, Event = never>(
  answer: (input: Input, call: { signal?: AbortSignal; emit: (event: Event) => void }) => unknown,
): void {
  const post = (reply: Reply): void => parentPort?.postMessage(reply);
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
  parentPort?.on('message', (request: Request) => void handle(request));
}

function flattened(error: unknown): PlainError {
  if (error instanceof InputError) return { diagnostic: error.diagnostic };
  return { message: messageOf(error), stack: error instanceof Error ? error.stack : undefined };
}

function revived(error: PlainError): Error {
  if (!('diagnostic' in error)) return Object.assign(new Error(error.message), { stack: error.stack });
  return errorOf(error.diagnostic);
}
