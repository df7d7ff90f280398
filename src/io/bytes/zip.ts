// Streaming one entry of a zip file, found through its central directory (PKWARE's APPNOTE, section 4.3).
import { InputError } from '../../diagnostics/diagnostic';
import { copied, damaged, type InputFile } from './file';
import { gunzipped } from './gzip';

const END_RECORD = Buffer.from('PK\x05\x06', 'latin1');
const ZIP64_END_RECORD = Buffer.from('PK\x06\x06', 'latin1');
/** The end records are followed only by a comment, of up to 64 KB. */
const TAIL_BYTES = 66_000;
const LARGEST_DIRECTORY = 16_000_000;
/** A field with this value is too small, and the real value is in the entry's Zip64 field. */
const IN_ZIP64 = 0xffffffff;
const [STORED, DEFLATED] = [0, 8];
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0);

export interface ZipEntry {
  readonly name: string;
  readonly size: number;
  readonly packedSize: number;
  readonly offset: number;
  readonly method: number;
  readonly crc: number;
  readonly encrypted: boolean;
}

export const zipEntries = (file: InputFile): Promise<ZipEntry[]> =>
  readDirectory(file).catch((error: unknown) => damaged(file.origin.name, error));

async function readDirectory(file: InputFile): Promise<ZipEntry[]> {
  const tail = await file.read(Math.max(0, file.size - TAIL_BYTES), file.size);
  const [end, end64] = [tail.lastIndexOf(END_RECORD), tail.lastIndexOf(ZIP64_END_RECORD)];
  if (end < 0) throw new InputError('file-cut-short', { file: file.origin.name });
  const offset = tail.readUInt32LE(end + 16);
  const start = offset === IN_ZIP64 ? Number(tail.readBigUInt64LE(end64 + 48)) : offset;
  const directory = await file.read(start, start + Math.min(tail.readUInt32LE(end + 12), LARGEST_DIRECTORY));
  const entries: ZipEntry[] = [];
  for (let at = 0; at < directory.length;) {
    const nameEnd = at + 46 + directory.readUInt16LE(at + 28);
    const extraEnd = nameEnd + directory.readUInt16LE(at + 30);
    const zip64 = zip64Values(directory.subarray(nameEnd, extraEnd));
    const [size, packedSize, offset] = [24, 20, 42]
      .map((field) => directory.readUInt32LE(at + field))
      .map((value) => (value === IN_ZIP64 ? (zip64.shift() ?? value) : value));
    entries.push({
      name: directory.toString('utf8', at + 46, nameEnd),
      size,
      packedSize,
      offset,
      method: directory.readUInt16LE(at + 10),
      crc: directory.readUInt32LE(at + 16),
      encrypted: (directory.readUInt16LE(at + 8) & 1) === 1,
    });
    at = extraEnd + directory.readUInt16LE(at + 32);
  }
  return entries;
}

function zip64Values(extra: Buffer): number[] {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== 1) continue;
    const length = extra.readUInt16LE(at + 2) >> 3;
    return Array.from({ length }, (_, i) => Number(extra.readBigUInt64LE(at + 4 + 8 * i)));
  }
  return [];
}

/** Yields an entry's unpacked bytes, and never more than the directory declares. */
export async function* unzipped(file: InputFile, entry: ZipEntry): AsyncGenerator<Buffer> {
  const { name } = file.origin;
  if (entry.encrypted) throw new InputError('password-protected', { file: name });
  if (entry.method !== STORED && entry.method !== DEFLATED) throw new InputError('zip-method', { file: name });
  try {
    const header = await file.read(entry.offset, entry.offset + 30);
    const start = entry.offset + 30 + header.readUInt16LE(26) + header.readUInt16LE(28);
    const packed = copied(file.pieces(start, start + entry.packedSize));
    let size = 0;
    const unpacked: AsyncIterable<Buffer> = entry.method === STORED ? packed : gunzipped(asGzip(packed, entry));
    for await (const bytes of unpacked) {
      if ((size += bytes.length) > entry.size) break;
      yield bytes;
    }
    if (size !== entry.size) throw new InputError('file-damaged', { file: name });
  } catch (error) {
    damaged(name, error);
  }
}

/** Zip and gzip share their compression and their checksum, so in a gzip wrapper zlib verifies the entry too. */
async function* asGzip(deflated: AsyncIterable<Buffer>, { crc, size }: ZipEntry): AsyncGenerator<Uint8Array> {
  yield GZIP_HEADER;
  yield* deflated;
  const trailer = Buffer.alloc(8);
  trailer.writeUInt32LE(crc, 0);
  trailer.writeUInt32LE(size % 2 ** 32, 4);
  yield trailer;
}
