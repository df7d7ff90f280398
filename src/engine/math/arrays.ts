// Typed arrays: shared memory, index arrays and ranges.

interface ArrayType<T> {
  new (buffer: SharedArrayBuffer): T;
  readonly BYTES_PER_ELEMENT: number;
}

/**
 * A zeroed typed array that reaches workers without being copied. Meant for large, long-lived arrays:
 * its memory is freed only once every thread that saw it has collected its garbage.
 */
function sharedArray<T>(type: ArrayType<T>, length: number): T {
  return new type(new SharedArrayBuffer(length * type.BYTES_PER_ELEMENT));
}

export const sharedFloats = (length: number): Float64Array => sharedArray<Float64Array>(Float64Array, length);
export const sharedInts = (length: number): Int32Array => sharedArray<Int32Array>(Int32Array, length);
export const sharedBytes = (length: number): Uint8Array => sharedArray<Uint8Array>(Uint8Array, length);

export function sharedCopy<T extends Float64Array | Int32Array | Uint8Array>(source: T): T {
  const copy = sharedArray(source.constructor as unknown as ArrayType<T>, source.length);
  copy.set(source);
  return copy;
}

/** 0, 1, … count − 1. */
export function indices(count: number): Int32Array {
  const all = new Int32Array(count);
  for (let i = 0; i < count; i++) all[i] = i;
  return all;
}

/** `source` at each of `positions`, in an array of the same type. */
export function gather<T extends Float64Array | Int32Array | Uint8Array>(source: T, positions: Int32Array): T {
  const picked = new (source.constructor as new (length: number) => T)(positions.length);
  for (let i = 0; i < positions.length; i++) picked[i] = source[positions[i]];
  return picked;
}

export function concat(first: Int32Array, second: Int32Array): Int32Array {
  const both = new Int32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** The largest of `numbers`, or 0 if there are none. */
export function largest(numbers: Int32Array | Uint8Array): number {
  let most = 0;
  for (let i = 0; i < numbers.length; i++) if (numbers[i] > most) most = numbers[i];
  return most;
}

export interface Range {
  readonly start: number;
  readonly end: number;
}

/**
 * Divides 0…count into near-equal ranges of at most `size`. Work is divided by size and never by the number of threads,
 * so that threads change no result.
 */
export function ranges(count: number, size: number): Range[] {
  const parts = Math.ceil(count / Math.max(1, Math.floor(size)));
  const boundary = (part: number): number => Math.floor((part * count) / parts);
  return Array.from({ length: parts }, (_, part) => ({ start: boundary(part), end: boundary(part + 1) }));
}

export function swap(items: Int32Array, a: number, b: number): void {
  const item = items[a];
  items[a] = items[b];
  items[b] = item;
}
