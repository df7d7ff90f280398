import { isAscii } from 'node:buffer';
import { createHash } from 'node:crypto';
import { open, stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { InputError, messageOf } from '../../engine/data/errors';
import type { TableSource } from '../../engine/data/table';
import { quote } from '../../engine/data/text';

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
  readonly signal?: AbortSignal;
}

const PIECE = 256 * 1024;
const SAMPLE = 8192;
const SIGNATURES: [start: string, kind: string, remedy: string][] = [
  ['PK\x03\x04', 'an Excel workbook or a zip archive', 'Save the sheet as CSV, or unpack it.'],
  ['\xd0\xcf\x11\xe0', 'an Excel workbook', 'Save the sheet as CSV.'],
  ['\x1f\x8b', 'a gzip archive', 'Unpack it first.'],
  ['PAR1\x15', 'a Parquet file', 'Export it as CSV.'],
  ['%PDF-', 'a PDF document', 'Export the table as CSV.'],
];

export async function openTextFile(path: string, options: FileOptions): Promise<TextSource> {
  const name = basename(path);
  const found = await stat(path).catch((error: unknown) => refuse(path, error));
  if (!found.isFile()) {
    throw new InputError(`${path} is ${found.isDirectory() ? 'a folder' : 'a pipe or a device'}. Choose a CSV file.`);
  }
  const { default: iconv } = await import('iconv-lite');
  const { head, sample } = await sampleOf(path, options);
  const signature = SIGNATURES.find(([start]) => head.toString('latin1', 0, start.length) === start);
  if (signature) throw new InputError(`${name} is a binary file, ${signature[1]}, not a text table. ${signature[2]}`);
  const encoding = options.encoding ?? (sample.length ? (await import('chardet')).detect(sample) : 'UTF-8');
  if (options.encoding !== undefined && !iconv.encodingExists(options.encoding)) {
    throw new InputError(`${quote(options.encoding)} is not a known encoding. Try utf-8, utf-16le or windows-1252.`);
  }
  if (!encoding || !iconv.encodingExists(encoding) || looksBinary(iconv.decode(head, encoding))) {
    throw new InputError(
      `${name} is a binary file, not a text table. Save it as CSV or, if it is text, give its --encoding.`,
    );
  }

  let sha256 = '';
  async function* pieces(): AsyncGenerator<string> {
    const hash = createHash('sha256');
    const decoder = iconv.getDecoder(encoding as 'utf8', { stripBOM: false, fatal: true });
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
  return { name, path: resolve(path), unsaved: false, bytes: found.size, encoding, pieces, sha256: () => sha256 };
}

/** A file's text as an editor holds it. */
export function editorText({ name, text, path }: { name: string; text: string; path?: string }): TextSource {
  function* pieces(): Generator<string> {
    for (let start = 0; start < text.length; start += PIECE) yield text.slice(start, start + PIECE);
  }
  const sha256 = (): string => createHash('sha256').update(text).digest('hex');
  return { name, path, unsaved: true, bytes: text.length, encoding: 'UTF-8', pieces, sha256 };
}

/** Each piece is overwritten by the next. */
async function* bytesOf(path: string, signal?: AbortSignal): AsyncGenerator<Buffer> {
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

/** Detection is slow and learns nothing from ASCII, so its sample is taken from where the file is not ASCII. */
async function sampleOf(path: string, { firstBytes = Infinity, signal }: FileOptions) {
  let head: Buffer | undefined;
  let sample = Buffer.alloc(0);
  let seen = 0;
  for await (const bytes of bytesOf(path, signal)) {
    head ??= Buffer.from(bytes.subarray(0, SAMPLE));
    // Zero bytes belong to characters wider than a byte, which cannot be cut into lines here.
    if (seen === 0 && head.includes(0)) return { head, sample: head };
    if (!isAscii(bytes)) {
      const lines = bytes.toString('latin1').split(/[\r\n]/);
      const telling = lines.filter((line) => /[\x80-\xff]/.test(line)).map((line) => `${line}\n`);
      sample = Buffer.concat([sample, Buffer.from(telling.join(''), 'latin1')]);
    }
    if (sample.length >= SAMPLE || (seen += bytes.length) >= firstBytes) break;
  }
  return { head: head ?? sample, sample: sample.subarray(0, SAMPLE) };
}

function looksBinary(text: string): boolean {
  const unprintable = text.match(/[^\P{Cc}\t\r\n]|[\p{Co}\p{Cn}\ufffd]/gu)?.length ?? 0;
  return unprintable > 2 + 0.05 * text.length;
}

function refuse(path: string, error: unknown): never {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR')
    throw new InputError(`${path} does not exist. Check the name and the folder.`);
  throw new InputError(
    `${path} cannot be read (${code ?? messageOf(error)}). Check its permissions, and close any program that has locked it.`,
  );
}
