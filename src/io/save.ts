import { randomUUID } from 'node:crypto';
import type { BigIntStats } from 'node:fs';
import { access, constants, readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { threadId } from 'node:worker_threads';
import { InputError } from '../diagnostics/diagnostic';

export interface SaveOptions {
  /** Replace a file that exists. */
  readonly force?: boolean;
  /** The files that the job reads. They are never replaced, even through a link or another path. */
  readonly inputs?: readonly (string | undefined)[];
  readonly signal?: AbortSignal;
}

type Piece = string | Uint8Array;

/** Writes all of `content` or nothing: a failure or a cancellation leaves whatever was there before. */
export async function saveFile(
  path: string,
  content: Piece | Iterable<Piece> | AsyncIterable<Piece>,
  options: SaveOptions = {},
): Promise<void> {
  const existing = await checkDestination(path, options);
  const destination = existing ? await realpath(path) : path;
  const draft = join(dirname(destination), `${draftPrefix(threadId)}${randomUUID()}.tmp`);
  try {
    await writeFile(draft, content, { flag: 'wx', mode: existing && Number(existing.mode), signal: options.signal });
    // Another program may have created the file during a long write, so the check is repeated.
    await checkDestination(path, options);
    await rename(draft, destination);
  } catch (error) {
    await rm(draft, { force: true });
    throw (error as NodeJS.ErrnoException).syscall === 'read' ? error : cannotWrite(path, error);
  }
}

/** Removes the temporary files that a thread left behind when it was terminated while saving `path`. */
export async function removeDrafts(path: string, thread: number): Promise<void> {
  const folder = dirname(await realpath(path).catch(() => path));
  const drafts = (await readdir(folder).catch(() => [])).filter((name) => name.startsWith(draftPrefix(thread)));
  await Promise.all(drafts.map((name) => rm(join(folder, name), { force: true })));
}

const draftPrefix = (thread: number): string => `.evenkeel-${process.pid}-${thread}-`;

/**
 * Throws if `saveFile` would refuse this path, so that a job can fail before it does any work.
 * @returns The mode of the file to be replaced, if there is one.
 */
export async function checkDestination(
  path: string,
  { force, inputs = [] }: SaveOptions,
): Promise<{ mode: bigint } | undefined> {
  const existing = await statOf(path);
  if (existing) {
    if (!existing.isFile()) throw new InputError('output-not-a-file', { file: path });
    const read = await Promise.all(inputs.filter((input) => input !== undefined).map(statOf));
    if (read.some((input) => input?.dev === existing.dev && input.ino === existing.ino)) {
      throw new InputError('output-is-input', { file: path });
    }
    if (!force) throw new InputError('output-exists', { file: path });
  }
  // The trailing separator makes the check fail if the parent is a file and not a folder.
  await access(dirname(resolve(path)) + sep, constants.W_OK).catch((error: unknown) => {
    throw cannotWrite(path, error);
  });
  return existing;
}

const statOf = (path: string): Promise<BigIntStats | undefined> => stat(path, { bigint: true }).catch(() => undefined);

/** Turns an operating-system error into an `InputError`, and returns any other error unchanged. */
function cannotWrite(path: string, error: unknown): unknown {
  const { errno, code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT') return new InputError('cannot-write', { file: path });
  const detail = getSystemErrorMap().get(errno ?? 0)?.[1];
  return detail ? new InputError('cannot-write', { file: path, detail }) : error;
}
