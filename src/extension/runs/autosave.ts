import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { saveFile } from '../../io/save';

/**
 * Returns a function that saves successive versions of a file, one at a time. Only the last version matters, so a
 * failed save does not stop later ones, and a version that is overtaken while it waits is skipped.
 */
export function autosaver(file: string): (content: Uint8Array) => Promise<void> {
  let latest: Uint8Array;
  let previous = Promise.resolve();
  return (content) => {
    latest = content;
    const write = async (): Promise<void> => {
      if (content !== latest) return;
      await mkdir(dirname(file), { recursive: true });
      await saveFile(file, content, { force: true });
    };
    return (previous = previous.then(write, write));
  };
}
