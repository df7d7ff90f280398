// A file's bytes as text, in pieces.
import { isAscii } from 'node:buffer';
import { createHash } from 'node:crypto';
import iconv from 'iconv-lite';
import { InputError } from '../../diagnostics/diagnostic';
import type { Bytes, InputFile } from '../bytes/file';
import type { LiveInput } from '../bytes/live';
import { binaryKindOf } from '../bytes/signatures';
import type { EditorText, FileOptions, TableSource } from '../table-source';

/** V8 asks the system for fresh pages for every string over 128 KB, which costs as much as decoding it. */
const PIECE_LENGTH = 120_000;
const SAMPLE_BYTES = 4096;
const BYTES_CHECKED = 4096;
/**
 * Matches the parts that reveal an encoding: non-ASCII bytes with the text after them, and the start of a piece, where
 * zero bytes indicate UTF-16.
 */
const TELLING = /(?:[\x80-\xff]+|^)[^\x80-\xff]{0,40}/g;

/** Text that can be read from its start any number of times, in pieces. */
export interface TextSource extends Pick<TableSource, 'origin' | 'sha256'> {
  readonly bytes: number;
  readonly encoding: string;
  /** The encoding is not Unicode and was not given, so it may be wrong. */
  readonly encodingGuessed?: boolean;
  /** A byte-order mark comes through as U+FEFF. */
  pieces(): AsyncIterable<string> | Iterable<string>;
  /** For a stream, all its text as it arrives. It can be read only once, and `pieces` has only its first lines. */
  readonly arriving?: AsyncIterable<string>;
  readonly live?: boolean;
}

export const isUnicode = (encoding: string): boolean => /^(?:utf|ucs)/i.test(encoding);

/** @param unpacked The text's bytes, if the file is an archive. */
export async function openTextFile(
  file: InputFile | LiveInput,
  unpacked: Bytes | undefined,
  { encoding: given, usualEncoding, firstBytes, live }: FileOptions & { encoding?: string },
): Promise<TextSource> {
  const { name } = file.origin;
  const content = unpacked ?? file;
  const kind = binaryKindOf(content.head);
  if (kind) throw new InputError('known-binary-file', { file: name, kind });
  if (given !== undefined && !iconv.encodingExists(given)) throw new InputError('unknown-encoding', { name: given });
  const found = given ?? (await detectEncoding(content, firstBytes));
  const isUnsure = given === undefined && !isUnicode(found);
  const encoding = isUnsure ? (usualEncoding ?? found) : found;
  const wrongEncoding = () => new InputError('wrong-encoding', { file: name, name: encoding });
  if (!iconv.encodingExists(encoding)) throw wrongEncoding();
  if (!isPrintable(iconv.decode(content.head.subarray(0, BYTES_CHECKED), encoding))) {
    throw new InputError('binary-file', { file: name });
  }

  async function* decoded(pieces: AsyncIterable<Buffer>): AsyncGenerator<string> {
    const decoder = iconv.getDecoder(encoding, { stripBOM: false, fatal: true });
    const decode = (bytes?: Buffer): string => {
      try {
        return (bytes ? decoder.write(bytes) : decoder.end()) ?? '';
      } catch {
        throw wrongEncoding();
      }
    };
    for await (const bytes of pieces) {
      for (let at = 0; at < bytes.length; at += PIECE_LENGTH) yield decode(bytes.subarray(at, at + PIECE_LENGTH));
    }
    yield decode();
  }
  return {
    origin: unpacked ? { ...file.origin, hasLines: false } : file.origin,
    bytes: content.size,
    encoding,
    encodingGuessed: isUnsure && usualEncoding === undefined,
    pieces: () => decoded(content.pieces()),
    ...('arriving' in file && { arriving: decoded(file.arriving), live }),
    sha256: file.sha256,
  };
}

export function editorText({ name, text, path }: EditorText): TextSource {
  function* pieces(): Generator<string> {
    for (let start = 0; start < text.length; start += PIECE_LENGTH) yield text.slice(start, start + PIECE_LENGTH);
  }
  const sha256 = (): string => createHash('sha256').update(text).digest('hex');
  return { origin: { name, path, unsaved: true }, bytes: text.length, encoding: 'UTF-8', pieces, sha256 };
}

/** The detector is slow and learns nothing from ASCII, so its sample comes from wherever the file has other bytes. */
async function detectEncoding(content: Bytes, firstBytes = Infinity): Promise<string> {
  let [sample, read] = ['', 0];
  for await (const bytes of content.pieces()) {
    if (!isAscii(bytes) || bytes.includes(0)) sample += bytes.toString('latin1').match(TELLING)?.join('');
    read += bytes.length;
    if (sample.length >= SAMPLE_BYTES || read >= firstBytes) break;
  }
  // chardet is sure of UTF-8 only after four non-ASCII characters, so the sample is repeated four times.
  const bytes = Buffer.from(sample.repeat(4).slice(0, SAMPLE_BYTES), 'latin1');
  return (sample && (await import('chardet')).detect(bytes)) || 'UTF-8';
}

/** Bytes that the encoding lacks do not count, because they show a wrong encoding and not a binary file. */
function isPrintable(text: string): boolean {
  if (/^[ -~\s]*$/.test(text)) return true;
  const unprintable = text.match(/[^\P{Cc}\t\r\n]|[\p{Co}\p{Cn}]/gu)?.length ?? 0;
  return unprintable <= 2 + 0.05 * text.length;
}
