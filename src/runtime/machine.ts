// How much of the machine a job may use.
import { availableParallelism, totalmem } from 'node:os';
import { InputError } from '../diagnostics/diagnostic';

export const MAX_THREADS = 256;
/** The allowance for a worker's own heap and working arrays. */
const BYTES_PER_THREAD = 2 ** 29;

/** The machine's memory in bytes, or the container's limit if that is less. */
export const machineMemory = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity);

export function defaultThreads(cores = availableParallelism(), memory = machineMemory()): number {
  return Math.min(cores, MAX_THREADS, Math.ceil(memory / BYTES_PER_THREAD));
}

/** V8 throws a RangeError, with no code, when it cannot allocate an array. That is not a fault in the program. */
export function explainExhaustion(error: unknown): never {
  throw error instanceof RangeError ? new InputError('memory-exhausted', { detail: error.message }) : error;
}
