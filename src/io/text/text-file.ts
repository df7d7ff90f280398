// A file's bytes as text, in pieces.
import { isAscii } from 'node:buffer';
import { createHash } from 'node:crypto';
import { open, stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import iconv from 'iconv-lite';
import { InputError, messageOf } from '../../diagnostics/diagnostic';
import type { BinaryKind } from '../../diagnostics/messages/files';
import type { TableOrigin } from '../../engine/dataset/table';
import { checkBytes } from '../limits';

const PIECE = 256 * 1024;
const SAMPLE_BYTES = 4096;
const BYTES_CHECKED = 4096;
/**
 * Matches the parts that reveal an encoding: non-ASCII bytes with the text after them, and the start of a piece, where
 * zero bytes indicate UTF-16.
 */
const TELLING = /(?:[\x80-\xff]+|^)[^\x80-\xff]{0,40}/g;
const SIGNATURES: Record<BinaryKind, string> = {
  zip: 'PK\x03\x04',
  xls: '\xd0\xcf\x11\xe0',
  gzip: '\x1f\x8b',
  parquet: 'PAR1\x15',
  pdf: '%PDF-',
};

/** Text that can be read from its start any number of times, in pieces. */
export interface TextSource extends Omit<TableOrigin, 'sha256'> {
  readonly bytes: number;
  readonly encoding: string;
  /** A byte-order mark comes through as U+FEFF. */
  pieces(): AsyncIterable<string> | Iterable<string>;
  /** The hash is known only after `pieces` has been read to its end. */
  sha256(): string;
}

export interface FileOptions {
  readonly encoding?: string;
  /** The caller will read only about this many bytes, so encoding detection can stop there. */
  readonly firstBytes?: number;
  /** The caller will hold the whole table in memory, so the limit on bytes applies. */
  readonly whole?: boolean;
  readonly signal?: AbortSignal;
}

/** A file's text as an editor holds it. */
export interface EditorText {
  readonly name: string;
  readonly text: string;
  readonly path?: string;
}

export async function openTextFile(path: string, options: FileOptions): Promise<TextSource> {
  const name = basename(path);
  const size = await sizeOf(path);
  if (options.whole) checkBytes(name, size);
  if (options.encoding !== undefined && !iconv.encodingExists(options.encoding)) {
    throw new InputError('unknown-encoding', { name: options.encoding });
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
        throw new InputError('wrong-encoding', { file: name, name: encoding });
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

export function editorText({ name, text, path }: EditorText): TextSource {
  function* pieces(): Generator<string> {
    for (let start = 0; start < text.length; start += PIECE) yield text.slice(start, start + PIECE);
  }
  const sha256 = (): string => createHash('sha256').update(text).digest('hex');
  return { name, path, unsaved: true, bytes: text.length, encoding: 'UTF-8', pieces, sha256 };
}

/** The detector is slow and learns nothing from ASCII, so its sample comes from wherever the file has other bytes. */
async function detectEncoding(path: string, { firstBytes = Infinity, signal }: FileOptions): Promise<string> {
  let [sample, read] = ['', 0];
  for await (const bytes of bytesOf(path, signal)) {
    if (!isAscii(bytes) || bytes.includes(0)) sample += bytes.toString('latin1').match(TELLING)?.join('');
    read += bytes.length;
    if (sample.length >= SAMPLE_BYTES || read >= firstBytes) break;
  }
  // chardet is sure of UTF-8 only after four non-ASCII characters, so the sample is repeated four times.
  const bytes = Buffer.from(sample.repeat(4).slice(0, SAMPLE_BYTES), 'latin1');
  return (sample && (await import('chardet')).detect(bytes)) || 'UTF-8';
}

/** Refuses a binary file by its first bytes, and says what it is where that is known. */
function requireText(name: string, head: Buffer, encoding: string): void {
  for (const [kind, start] of Object.entries(SIGNATURES) as [BinaryKind, string][]) {
    if (head.toString('latin1', 0, start.length) !== start) continue;
    throw new InputError('known-binary-file', { file: name, kind });
  }
  if (iconv.encodingExists(encoding) && isPrintable(iconv.decode(head.subarray(0, BYTES_CHECKED), encoding))) return;
  throw new InputError('binary-file', { file: name });
}

function isPrintable(text: string): boolean {
  if (/^[ -~\s]*$/.test(text)) return true;
  const unprintable = text.match(/[^\P{Cc}\t\r\n]|[\p{Co}\p{Cn}\ufffd]/gu)?.length ?? 0;
  return unprintable <= 2 + 0.05 * text.length;
}

async function sizeOf(path: string): Promise<number> {
  const found = await stat(path).catch((error: unknown) => cannotRead(path, error));
  if (found.isFile()) return found.size;
  throw new InputError('not-a-file', { file: path, folder: found.isDirectory() });
}

/** Yields the file in pieces that share one buffer, so each must be used before the next is read. */
async function* bytesOf(path: string, signal?: AbortSignal): AsyncGenerator<Buffer> {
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

async function firstPieceOf(path: string): Promise<Buffer> {
  for await (const bytes of bytesOf(path)) return bytes;
  return Buffer.alloc(0);
}

export function cannotRead(path: string, error: unknown): never {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') throw new InputError('file-missing', { file: path });
  throw new InputError('file-unreadable', { file: path, detail: code ?? messageOf(error) });
}
