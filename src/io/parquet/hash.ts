// Hashing a large file on a worker, while the calling thread decodes it.
import type { Executor } from '../../engine/executor';
import { openFile, type InputFile } from '../bytes/file';

/** A smaller file is hashed in less time than a worker takes to start. */
const LEAST_BYTES = 2e7;

export const hashFile = async (path: string): Promise<string> => (await openFile(path, {})).sha256();

export async function hashOn(file: InputFile, executor?: Executor): Promise<string> {
  const { path } = file.origin;
  if (!executor || path === undefined || file.size < LEAST_BYTES) return file.sha256();
  const hash = await executor.run(hashFile, path);
  // Any read fails if the file has changed since it was opened here, so the worker saw the same version.
  await file.read(0, 1);
  return hash;
}
