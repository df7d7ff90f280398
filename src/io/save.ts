import { randomUUID } from 'node:crypto';
import type { BigIntStats } from 'node:fs';
import { access, constants, readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../diagnostics/diagnostic';

export interface SaveOptions {
  /** Replace a file that exists. */
  readonly force?: boolean;
  /** The files that the job reads. They are never replaced, even through a link or another path. */
  readonly inputs?: readonly (string | undefined)[];
  readonly signal?: AbortSignal;
}

type Piece = string | Uint8Array;

/** The pauses between attempts to replace a locked file. A virus scanner holds a new file for a moment. */
const RETRY_MS = [20, 50, 100, 200, 400, 800, 1600];

/** Writes all of `content` or nothing: a failure or a cancellation leaves whatever was there before. */
export async function saveFile(
  path: string,
  content: Piece | Iterable<Piece> | AsyncIterable<Piece>,
  options: SaveOptions = {},
): Promise<void> {
  const existing = await checkDestination(path, options);
  const destination = existing ? await realpath(path) : path;
  const draft = join(dirname(destination), `${draftPrefix(process.pid)}${randomUUID()}.tmp`);
  try {
    await writeFile(draft, content, { flag: 'wx', mode: existing && Number(existing.mode), signal: options.signal });
    // Another program may have created the file during a long write, so the check is repeated.
    await checkDestination(path, options);
    await replace(draft, destination, options.signal);
  } catch (error) {
    await discard(draft);
    throw (error as NodeJS.ErrnoException).syscall === 'read' ? error : cannotWrite(path, error);
  }
}

async function replace(draft: string, destination: string, signal?: AbortSignal): Promise<void> {
  for (let attempt = 0; ; attempt++) {
    signal?.throwIfAborted();
    try {
      return await rename(draft, destination);
    } catch (error) {
      if (!isLock(error as NodeJS.ErrnoException)) throw error;
      if (attempt === RETRY_MS.length) throw new InputError('file-locked', { file: destination });
      await pause(RETRY_MS[attempt]);
    }
  }
}

/** Windows reports a file that another program has open as a lack of permission. */
const isLock = ({ code }: NodeJS.ErrnoException): boolean =>
  code === 'EBUSY' || (process.platform === 'win32' && (code === 'EPERM' || code === 'EACCES'));

/** The draft may be locked too. Failing to remove it must not hide why the save failed. */
const discard = (draft: string): Promise<void> => rm(draft, { force: true }).catch(() => {});

/** Removes the temporary files that a process left behind when it died while saving `path`. */
export async function removeDrafts(path: string, pid: number): Promise<void> {
  const folder = dirname(await realpath(path).catch(() => path));
  const drafts = (await readdir(folder).catch(() => [])).filter((name) => name.startsWith(draftPrefix(pid)));
  await Promise.all(drafts.map((name) => discard(join(folder, name))));
}

const draftPrefix = (pid: number): string => `.evenkeel-${pid}-`;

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
    const read = await Promise.all(inputs.filter((input) => input !== undefined).map(fileIdentity));
    if (read.includes(await fileIdentity(path))) throw new InputError('output-is-input', { file: path });
    if (!force) throw new InputError('output-exists', { file: path });
  }
  // The trailing separator makes the check fail if the parent is a file and not a folder.
  await access(dirname(resolve(path)) + sep, constants.W_OK).catch((error: unknown) => {
    throw cannotWrite(path, error);
  });
  return existing;
}

/** What all the names of one file share. Some network and cloud drives give every file the inode 0. */
async function fileIdentity(path: string): Promise<string> {
  const found = await statOf(path);
  return found?.ino ? `${found.dev}:${found.ino}` : realpath(path).catch(() => resolve(path));
}

const statOf = (path: string): Promise<BigIntStats | undefined> => stat(path, { bigint: true }).catch(() => undefined);

/** Turns an operating-system error into an `InputError`, and returns any other error unchanged. */
function cannotWrite(path: string, error: unknown): unknown {
  const { errno, code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT') return new InputError('cannot-write', { file: path });
  const detail = getSystemErrorMap().get(errno ?? 0)?.[1];
  return detail ? new InputError('cannot-write', { file: path, detail }) : error;
}
