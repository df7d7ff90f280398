import { isAscii } from 'node:buffer';
import { open, stat } from 'node:fs/promises';
import { InputError, messageOf } from '../../engine/data/errors';

export const PIECE = 256 * 1024;
const SAMPLE = 4096;
const CONTEXT = 40;
/** The detector is sure of UTF-8 only once it has seen this many characters of it. */
const TELLING_CHARACTERS = 4;

export async function sizeOf(path: string): Promise<number> {
  const found = await stat(path).catch((error: unknown) => refuse(path, error));
  if (found.isFile()) return found.size;
  throw new InputError(`${path} is ${found.isDirectory() ? 'a folder' : 'a pipe or a device'}. Choose a CSV file.`);
}

/** Each piece is overwritten by the next. */
export async function* bytesOf(path: string, signal?: AbortSignal): AsyncGenerator<Buffer> {
  const file = await open(path).catch((error: unknown) => refuse(path, error));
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

/**
 * A file's first bytes, and a sample for the encoding detector. That is slow and learns nothing from ASCII,
 * so the sample comes from wherever the file is not ASCII, and is empty if it all is.
 */
export async function sampleOf(
  path: string,
  firstBytes: number,
  signal?: AbortSignal,
): Promise<{ head: Buffer; sample: Buffer }> {
  let head = Buffer.alloc(0);
  const telling: string[] = [];
  let seen = 0;
  for await (const bytes of bytesOf(path, signal)) {
    if (seen === 0) head = Buffer.from(bytes.subarray(0, SAMPLE));
    // In UTF-16 even plain letters tell, by their zero bytes.
    if (seen === 0 && head.includes(0) && head.filter((byte) => byte === 0).length > head.length / 20) {
      return { head, sample: head };
    }
    if (!isAscii(bytes)) telling.push(bytes.toString('latin1'));
    if (telling.length > TELLING_CHARACTERS) return { head, sample: excerpts(telling.join(''), 1) };
    if ((seen += bytes.length) >= firstBytes) break;
  }
  return { head, sample: excerpts(telling.join(''), TELLING_CHARACTERS) };
}

/** The bytes beyond ASCII, with the text around them. */
function excerpts(text: string, copies: number): Buffer {
  let [sample, from] = ['', 0];
  for (const { 0: found, index } of text.matchAll(/[\x80-\xff]+[^\x80-\xff]{0,40}/g)) {
    sample += text.slice(Math.max(from, index - CONTEXT), index) + found;
    from = index + found.length;
    if (sample.length >= SAMPLE) break;
  }
  return Buffer.from(sample.repeat(copies).slice(0, SAMPLE), 'latin1');
}

function refuse(path: string, error: unknown): never {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR')
    throw new InputError(`${path} does not exist. Check the name and the folder.`);
  throw new InputError(
    `${path} cannot be read (${code ?? messageOf(error)}). Check its permissions, and close any program that has locked it.`,
  );
}
