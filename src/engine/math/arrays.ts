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

export function sharedCopy(indices: ArrayLike<number>): Int32Array {
  const copy = sharedInts(indices.length);
  copy.set(indices);
  return copy;
}
