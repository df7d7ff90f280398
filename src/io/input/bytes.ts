import { open, stat } from 'node:fs/promises';
import { InputError, messageOf } from '../../diagnostics/errors';

export const PIECE = 256 * 1024;

export async function sizeOf(path: string): Promise<number> {
  const found = await stat(path).catch((error: unknown) => cannotRead(path, error));
  if (found.isFile()) return found.size;
  throw new InputError(`${path} is ${found.isDirectory() ? 'a folder' : 'a pipe or a device'}. Choose a CSV file.`);
}

/** Each piece is overwritten by the next. */
export async function* bytesOf(path: string, signal?: AbortSignal): AsyncGenerator<Buffer> {
  const file = await open(path).catch((error: unknown) => cannotRead(path, error));
  try {
    const buffer = Buffer.allocUnsafe(PIECE);
    for (let read; (read = (await file.read(buffer, 0, PIECE)).bytesRead) > 0;) {
      signal?.throwIfAborted();
      yield buffer.subarray(0, read);
    }
  } finally {
    await file.close();
  }
}

export async function firstPieceOf(path: string): Promise<Buffer> {
  for await (const bytes of bytesOf(path)) return bytes;
  return Buffer.alloc(0);
}

export function cannotRead(path: string, error: unknown): never {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR')
    throw new InputError(`${path} does not exist. Check the name and the folder.`);
  throw new InputError(
    `${path} cannot be read (${code ?? messageOf(error)}). Check its permissions, and close any program that has locked it.`,
  );
}
