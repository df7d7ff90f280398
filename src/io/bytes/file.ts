// The bytes of an input file, which can be read any number of times and are the same each time.
import { createHash } from 'node:crypto';
import { createReadStream, type BigIntStats } from 'node:fs';
import { open, stat, type FileHandle } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { InputError, messageOf } from '../../diagnostics/diagnostic';
import type { TableOrigin } from '../../engine/dataset/table';
import { checkBytes } from '../limits';
import type { FileOptions } from '../table-source';
import { spool, STANDARD_INPUT, STANDARD_STREAM, standardInput } from './pipes';

export const PIECE = 2 ** 20;
export const HEAD_BYTES = 32 * 1024;

/** The bytes of a file, or those that an archive unpacks to. */
export interface Bytes {
  /** For a gzip file it is an estimate. */
  readonly size: number;
  readonly head: Buffer;
  /** The pieces may share one buffer, so each must be used or copied before the next is read. */
  pieces(): AsyncIterable<Buffer>;
}

export interface InputFile extends Bytes {
  readonly origin: Omit<TableOrigin, 'sha256'>;
  pieces(start?: number, end?: number): AsyncIterable<Buffer>;
  /** The result has an `ArrayBuffer` to itself. */
  read(start: number, end: number): Promise<Buffer<ArrayBuffer>>;
  readonly sha256: () => Promise<string>;
}

export async function openFile(path: string, options: FileOptions): Promise<InputFile> {
  if (path === STANDARD_STREAM) return openPipe(standardInput(), STANDARD_INPUT.name, options);
  const found = await statOf(path);
  if (found.isFile()) return fileAt(path, { name: basename(path), path: resolve(path), unsaved: false }, options);
  if (!found.isFIFO()) throw new InputError('not-a-file', { file: path, folder: found.isDirectory() });
  return openPipe(piecesOfPipe(path), path, options);
}

/** The pipe is opened only once it is read, so that an error in opening it has a listener. */
async function* piecesOfPipe(path: string): AsyncGenerator<Buffer> {
  yield* createReadStream(path);
}

export async function openPipe(pieces: AsyncIterable<Buffer>, name: string, options: FileOptions): Promise<InputFile> {
  return fileAt(await spool(pieces, name, options), { ...STANDARD_INPUT, name }, options);
}

async function fileAt(path: string, origin: InputFile['origin'], { whole, signal }: FileOptions): Promise<InputFile> {
  const opened = await statOf(path);
  const size = Number(opened.size);
  if (whole) checkBytes(origin.name, size);
  const changed = () => new InputError('file-changed', { file: origin.name });

  async function fill<T extends Buffer>(handle: FileHandle, bytes: T, position: number): Promise<T> {
    signal?.throwIfAborted();
    if ((await handle.read(bytes, 0, bytes.length, position)).bytesRead < bytes.length) throw changed();
    return bytes;
  }
  /** Every reading ends with this check, so that no job finishes with a mix of two versions of the file. */
  async function requireUnchanged(handle: FileHandle): Promise<void> {
    const now = await handle.stat({ bigint: true });
    if (now.size !== opened.size || now.mtimeNs !== opened.mtimeNs) throw changed();
  }
  async function* pieces(start = 0, end = size, length = PIECE): AsyncGenerator<Buffer<ArrayBuffer>> {
    const last = Math.min(end, size);
    const buffer = Buffer.allocUnsafeSlow(Math.max(0, Math.min(length, last - start)));
    const handle = await open(path).catch((error: unknown) => cannotRead(path, error));
    try {
      for (let at = start; at < last; at += length) yield await fill(handle, buffer.subarray(0, last - at), at);
      await requireUnchanged(handle);
    } finally {
      await handle.close();
    }
  }
  async function read(start: number, end: number): Promise<Buffer<ArrayBuffer>> {
    let whole = Buffer.alloc(0);
    for await (const bytes of pieces(start, end, Infinity)) whole = bytes;
    return whole;
  }
  async function digest(): Promise<string> {
    const hash = createHash('sha256');
    for await (const bytes of pieces()) hash.update(bytes);
    return hash.digest('hex');
  }
  let sha256: Promise<string> | undefined;
  return { origin, size, head: await read(0, HEAD_BYTES), pieces, read, sha256: () => (sha256 ??= digest()) };
}

const statOf = (path: string): Promise<BigIntStats> =>
  stat(path, { bigint: true }).catch((error: unknown) => cannotRead(path, error));

/** Gives each piece a buffer of its own, for a reader that keeps several at once. */
export async function* copied(pieces: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const bytes of pieces) yield Buffer.from(bytes);
}

export function cannotRead(path: string, error: unknown): never {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') throw new InputError('file-missing', { file: path });
  throw new InputError('file-unreadable', { file: path, detail: code ?? messageOf(error) });
}

/** Blames the file for an error of the code that decodes it. Our own errors and a cancellation pass unchanged. */
export function damaged(file: string, error: unknown): never {
  if (error instanceof InputError || /^(?:Abort|Timeout)Error$/.test((error as Error).name)) throw error;
  throw new InputError('file-damaged', { file, detail: messageOf(error) });
}
