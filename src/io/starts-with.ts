import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';

const HEAD_BYTES = 256;

/** Recognises one of our own files by its first bytes, since the user may have given it any name. */
export async function startsWith(path: string, start: RegExp): Promise<boolean> {
  return start.test(await text(createReadStream(path, { end: HEAD_BYTES })).catch(() => ''));
}
