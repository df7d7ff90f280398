// How much of the machine a job may use.
import { availableParallelism } from 'node:os';
import { InputError } from '../diagnostics/diagnostic';
import { machineMemory } from '../io/limits';

export const MAX_THREADS = 256;
/** The allowance for a worker's own heap and working arrays. */
const BYTES_PER_THREAD = 2 ** 29;

export function defaultThreads(cores = availableParallelism(), memory = machineMemory()): number {
  return Math.min(cores, MAX_THREADS, Math.ceil(memory / BYTES_PER_THREAD));
}

/** V8 throws a RangeError, with no code, when it cannot allocate an array. That is not a fault in the program. */
export function explainExhaustion(error: unknown): never {
  throw error instanceof RangeError ? new InputError('memory-exhausted', { detail: error.message }) : error;
}
