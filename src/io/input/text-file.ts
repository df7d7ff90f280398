import { isAscii } from 'node:buffer';
import { createHash } from 'node:crypto';
import { basename, resolve } from 'node:path';
import iconv from 'iconv-lite';
import { InputError } from '../../diagnostics/errors';
import { quote } from '../../engine/dataset/names';
import type { TableSource } from '../../engine/dataset/table';
import { bytesOf, firstPieceOf, PIECE, sizeOf } from './bytes';
import { checkBytes } from './limits';
import { requireText } from './not-text';

/** Text that can be read from its start any number of times, in pieces. */
export interface TextSource extends Omit<TableSource, 'sha256'> {
  readonly bytes: number;
  readonly encoding: string;
  /** A byte-order mark comes through as U+FEFF. */
  pieces(): AsyncIterable<string> | Iterable<string>;
  /** Known once `pieces` has been read to its end. */
  sha256(): string;
}

export interface FileOptions {
  readonly encoding?: string;
  /** Only about this many bytes will be read, so the rest need not be looked at. */
  readonly firstBytes?: number;
  /** All of it is to be held in memory, so the limit on bytes applies. */
  readonly whole?: boolean;
  readonly signal?: AbortSignal;
}

const SAMPLE_BYTES = 4096;
/** Bytes beyond ASCII with the text after them, and a piece's start, where UTF-16 shows by its zero bytes. */
const TELLING = /(?:[\x80-\xff]+|^)[^\x80-\xff]{0,40}/g;

export async function openTextFile(path: string, options: FileOptions): Promise<TextSource> {
  const name = basename(path);
  const size = await sizeOf(path);
  if (options.whole) checkBytes(name, size);
  if (options.encoding !== undefined && !iconv.encodingExists(options.encoding)) {
    throw new InputError(`${quote(options.encoding)} is not a known encoding. Try utf-8, utf-16le or windows-1252.`);
  }
  const encoding = options.encoding ?? (await detectEncoding(path, options));
  requireText(name, await firstPieceOf(path), encoding);

  let sha256 = '';
  async function* pieces(): AsyncGenerator<string> {
    const hash = createHash('sha256');
    const decoder = iconv.getDecoder(encoding, { stripBOM: false, fatal: true });
    const decode = (bytes?: Buffer): string => {
      try {
        return (bytes ? decoder.write(bytes) : decoder.end()) ?? '';
      } catch {
        throw new InputError(
          `${name} has bytes that are not ${encoding} text. Save it as UTF-8, or give its --encoding.`,
        );
      }
    };
    for await (const bytes of bytesOf(path, options.signal)) {
      hash.update(bytes);
      yield decode(bytes);
    }
    sha256 = hash.digest('hex');
    yield decode();
  }
  return { name, path: resolve(path), unsaved: false, bytes: size, encoding, pieces, sha256: () => sha256 };
}

/** The detector is slow and learns nothing from ASCII, so its sample comes from wherever the file has other bytes. */
async function detectEncoding(path: string, { firstBytes = Infinity, signal }: FileOptions): Promise<string> {
  let [sample, read] = ['', 0];
  for await (const bytes of bytesOf(path, signal)) {
    if (!isAscii(bytes) || bytes.includes(0)) sample += bytes.toString('latin1').match(TELLING)?.join('');
    read += bytes.length;
    if (sample.length >= SAMPLE_BYTES || read >= firstBytes) break;
  }
  // It is sure of UTF-8 only after four such characters, so a sample with just one is given four times.
  const bytes = Buffer.from(sample.repeat(4).slice(0, SAMPLE_BYTES), 'latin1');
  return (sample && (await import('chardet')).detect(bytes)) || 'UTF-8';
}

/** A file's text as an editor holds it. */
export function editorText({ name, text, path }: { name: string; text: string; path?: string }): TextSource {
  function* pieces(): Generator<string> {
    for (let start = 0; start < text.length; start += PIECE) yield text.slice(start, start + PIECE);
  }
  const sha256 = (): string => createHash('sha256').update(text).digest('hex');
  return { name, path, unsaved: true, bytes: text.length, encoding: 'UTF-8', pieces, sha256 };
}
