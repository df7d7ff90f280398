import { createHash } from 'node:crypto';
import { basename, resolve } from 'node:path';
import iconv from 'iconv-lite';
import { InputError } from '../../engine/data/errors';
import type { TableSource } from '../../engine/data/table';
import { quote } from '../../engine/data/text';
import { bytesOf, PIECE, sampleOf, sizeOf } from './bytes';
import { checkBytes } from './limits';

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

const SIGNATURES: [start: string, kind: string, remedy: string][] = [
  ['PK\x03\x04', 'an Excel workbook or a zip archive', 'Save the sheet as CSV, or unpack it.'],
  ['\xd0\xcf\x11\xe0', 'an Excel workbook', 'Save the sheet as CSV.'],
  ['\x1f\x8b', 'a gzip archive', 'Unpack it first.'],
  ['PAR1\x15', 'a Parquet file', 'Export it as CSV.'],
  ['%PDF-', 'a PDF document', 'Export the table as CSV.'],
];

export async function openTextFile(path: string, options: FileOptions): Promise<TextSource> {
  const name = basename(path);
  const size = await sizeOf(path);
  if (options.whole) checkBytes(name, size);
  const { head, sample } = await sampleOf(path, options.firstBytes ?? Infinity, options.signal);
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
  return { name, path: resolve(path), unsaved: false, bytes: size, encoding, pieces, sha256: () => sha256 };
}

/** A file's text as an editor holds it. */
export function editorText({ name, text, path }: { name: string; text: string; path?: string }): TextSource {
  function* pieces(): Generator<string> {
    for (let start = 0; start < text.length; start += PIECE) yield text.slice(start, start + PIECE);
  }
  const sha256 = (): string => createHash('sha256').update(text).digest('hex');
  return { name, path, unsaved: true, bytes: text.length, encoding: 'UTF-8', pieces, sha256 };
}

function looksBinary(text: string): boolean {
  if (/^[ -~\s]*$/.test(text)) return false;
  const unprintable = text.match(/[^\P{Cc}\t\r\n]|[\p{Co}\p{Cn}\ufffd]/gu)?.length ?? 0;
  return unprintable > 2 + 0.05 * text.length;
}
