import { InputError, messageOf } from '../diagnostics/errors';

export interface TaskRequest {
  readonly name: string;
  readonly input: unknown;
}
export type TaskReply = { readonly output: unknown } | { readonly error: PlainError };

/** Structured clone drops an error's class and fields, so they cross threads in this form. */
interface PlainError {
  readonly message: string;
  readonly stack?: string;
  readonly input?: { readonly line?: number };
}

export function flattenError(error: unknown): PlainError {
  if (error instanceof InputError) return { message: error.message, input: { line: error.line } };
  return { message: messageOf(error), stack: error instanceof Error ? error.stack : undefined };
}

export function reviveError({ message, stack, input }: PlainError): Error {
  return input ? new InputError(message, input.line) : Object.assign(new Error(message), { stack });
}
