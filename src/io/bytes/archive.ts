// The table inside a gzip or zip file, as a stream of bytes.
import { InputError } from '../../diagnostics/diagnostic';
import { checkUnpackedBytes, limits } from '../limits';
import type { FileOptions } from '../table-source';
import { copied, damaged, HEAD_BYTES, type Bytes, type InputFile } from './file';
import { gunzipped } from './gzip';
import { binaryKindOf } from './signatures';
import { unzipped, zipEntries } from './zip';

/** A gzip file does not declare its unpacked size, so that is projected from this many unpacked bytes. */
const SAMPLE_BYTES = 2 ** 20;
/** Matches folders, and the hidden files that archivers add. */
const NOT_CONTENT = /\/$|(?:^|\/)(?:\.[^./]|__MACOSX\/)/;

/**
 * Returns nothing if the file is not an archive.
 * @param extensions These tell a zip file's table from the files that describe it.
 */
export async function unpack(
  file: InputFile,
  extensions: readonly string[],
  options: FileOptions,
): Promise<Bytes | undefined> {
  const kind = binaryKindOf(file.head);
  return kind === 'gzip' ? openGzip(file, options) : kind === 'zip' ? openZip(file, extensions, options) : undefined;
}

async function openGzip(file: InputFile, { whole, signal }: FileOptions): Promise<Bytes> {
  const { name } = file.origin;
  let projected = 0;
  async function* pieces(): AsyncGenerator<Buffer> {
    const stream = gunzipped(copied(file.pieces()));
    let size = 0;
    try {
      for await (const bytes of stream as AsyncIterable<Buffer>) {
        signal?.throwIfAborted();
        size += bytes.length;
        projected = (size * file.size) / stream.bytesWritten;
        if (whole) checkUnpackedBytes(name, size, projected);
        yield bytes;
      }
    } catch (error) {
      damaged(name, error);
    }
  }
  const head = await firstBytes(pieces(), SAMPLE_BYTES);
  // A file that may be over the limit is measured before any memory is spent on it.
  if (whole && projected > limits.bytes / 2) for await (const bytes of pieces()) void bytes;
  return { size: projected, head, pieces };
}

async function openZip(file: InputFile, extensions: readonly string[], { whole }: FileOptions): Promise<Bytes> {
  const files = (await zipEntries(file)).filter(({ name }) => !NOT_CONTENT.test(name));
  const tables = files.filter(({ name }) => extensions.some((end) => name.toLowerCase().endsWith(`.${end}`)));
  const candidates = tables.length > 0 ? tables : files;
  if (candidates.length !== 1) {
    throw new InputError('zip-needs-one-table', { file: file.origin.name, names: candidates.map(({ name }) => name) });
  }
  const [entry] = candidates;
  if (whole) checkUnpackedBytes(file.origin.name, entry.size);
  const pieces = () => unzipped(file, entry);
  return { size: entry.size, head: await firstBytes(pieces(), HEAD_BYTES), pieces };
}

async function firstBytes(pieces: AsyncIterable<Buffer>, count: number): Promise<Buffer> {
  let head = Buffer.alloc(0);
  for await (const bytes of pieces) if ((head = Buffer.concat([head, bytes])).length >= count) break;
  return head;
}
