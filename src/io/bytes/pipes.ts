// Standard input and output, and named pipes.
import { createWriteStream, rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addAbortSignal, type Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../diagnostics/diagnostic';
import { checkBytes } from '../limits';

/** The name that stands for standard input or standard output. */
export const STANDARD_STREAM = '-';

export const STANDARD_INPUT = { name: 'standard input', unsaved: false, hasLines: false };

/** @param signal Ends a wait for more input. */
export function standardInput(signal?: AbortSignal): Readable {
  if (process.stdin.isTTY) throw new InputError('nothing-piped');
  return signal ? addAbortSignal(signal, process.stdin) : process.stdin;
}

/**
 * Copies a pipe to a private temporary file, and returns that file's path. A pipe can be read only once, but jobs read
 * their input several times, and Parquet and zip files are read from their end.
 */
export async function spool(
  input: AsyncIterable<Buffer>,
  name: string,
  { whole, signal }: { whole?: boolean; signal?: AbortSignal },
): Promise<string> {
  async function* withinLimit(pieces: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let size = 0;
    for await (const bytes of pieces) {
      if (whole) checkBytes(name, (size += bytes.length));
      yield bytes;
    }
  }
  try {
    const folder = await mkdtemp(join(tmpdir(), 'evenkeel-'));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    const copy = join(folder, 'input');
    await pipeline(input, withinLimit, createWriteStream(copy), { signal });
    return copy;
  } catch (error) {
    const { syscall, code = '' } = error as NodeJS.ErrnoException;
    throw syscall ? new InputError('cannot-spool', { file: name, name: tmpdir(), detail: code }) : error;
  }
}

export async function writeToStandardOutput(pieces: AsyncIterable<Uint8Array>, signal?: AbortSignal): Promise<void> {
  await pipeline(pieces, process.stdout, { end: false, signal }).catch((error: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early.
    if (error.code !== 'EPIPE') throw error;
  });
}
