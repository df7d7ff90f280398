import { createHash } from 'node:crypto';
import * as v from 'valibot';
import { sharedBytes } from '../../engine/math/arrays';

const arrayTypes = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  float32: Float32Array,
  float64: Float64Array,
};
type TypeName = keyof typeof arrayTypes;
const typeNames = Object.keys(arrayTypes) as TypeName[];

/** A typed array is saved as its raw bytes. They are little-endian on every platform that VS Code runs on. */
const packedSchema = v.object({ $array: v.picklist(typeNames), base64: v.string(), check: v.string() });

/** A checksum is needed because damaged base64 still decodes to valid numbers. */
const checkOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex').slice(0, 8);

/** This limit stops a deeply nested file from overflowing the stack. No real model comes near it. */
const MAX_DEPTH = 40;
const SHARED_FROM_BYTES = 4096;

/** A copy of plain data with every typed array in its JSON form. */
export function packArrays(value: unknown): unknown {
  return withArrays(value, ($array, bytes) => ({ $array, base64: bytes.toString('base64'), check: checkOf(bytes) }));
}

/** Reverses `packArrays`. A damaged array is left in its JSON form, so that the schema then refuses it. */
export function unpackArrays(value: unknown): unknown {
  return rebuilt(value, (part) => {
    if (!('$array' in part) || !v.is(packedSchema, part)) return undefined;
    const bytes = Buffer.from(part.base64, 'base64');
    const intact = checkOf(bytes) === part.check && bytes.length % arrayTypes[part.$array].BYTES_PER_ELEMENT === 0;
    return intact ? arrayOf(part.$array, bytes) : undefined;
  });
}

/** The copies that `shareArrays` has made. Shared memory is freed late, so a copy for each call would pile up. */
const sharedCopies = new WeakMap<ArrayBufferView, ArrayBufferView>();

/** Rebuilds a value with its large arrays in shared memory, so that sending it to a worker does not copy them. */
export function shareArrays<T>(value: T): T {
  return withArrays(value, (name, bytes, array) => {
    if (array.buffer instanceof SharedArrayBuffer) return array;
    if (!sharedCopies.has(array)) sharedCopies.set(array, arrayOf(name, bytes));
    return sharedCopies.get(array);
  }) as T;
}

function arrayOf(name: TypeName, bytes: Uint8Array): ArrayBufferView {
  const copy = bytes.length >= SHARED_FROM_BYTES ? sharedBytes(bytes.length) : new Uint8Array(bytes.length);
  copy.set(bytes);
  return new arrayTypes[name](copy.buffer as ArrayBuffer);
}

function withArrays(
  value: unknown,
  replace: (name: TypeName, bytes: Buffer, array: ArrayBufferView) => unknown,
): unknown {
  return rebuilt(value, (part) => {
    if (!ArrayBuffer.isView(part)) return undefined;
    const name = typeNames.find((candidate) => part instanceof arrayTypes[candidate]);
    return name && replace(name, Buffer.from(part.buffer, part.byteOffset, part.byteLength), part);
  });
}

/** Deep-copies plain data. Where `replace` returns a value for an object, that value takes the object's place. */
export function rebuilt(value: unknown, replace: (part: object) => unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth > MAX_DEPTH) return undefined;
  const rebuild = (part: unknown): unknown => rebuilt(part, replace, depth + 1);
  if (Array.isArray(value)) return value.map(rebuild);
  return replace(value) ?? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, rebuild(part)]));
}
