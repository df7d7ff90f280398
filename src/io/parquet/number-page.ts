// A fast path for the pages that most numbers are stored in. The library would pass each value through several arrays.
import type { ColumnDecoder, DataReader, PageHeader } from 'hyparquet/src/types.js';

/** A code of up to 24 bits and one further byte fit in a 32-bit integer. */
const MOST_CODE_BITS = 24;
const LEVELS = Float64Array.of(0, 1);
const CUT_SHORT = 'A page ends before its last value.';

/** The two parts of a data page, decompressed. */
interface Page {
  /** For each row, whether it has a value. It is empty if the column cannot be null. */
  readonly levels: Uint8Array;
  readonly body: Uint8Array;
}

/**
 * Reads a page of plain doubles or of dictionary codes, with NaN for null. For any other page it returns nothing, and
 * leaves the reader where it was.
 */
export function readNumberPage(
  reader: DataReader,
  header: PageHeader,
  decoder: ColumnDecoder,
  dictionary?: Float64Array,
): Float64Array | undefined {
  const { encoding, num_values: rows = 0 } = header.data_page_header ?? header.data_page_header_v2 ?? {};
  const isCoded = encoding?.endsWith('_DICTIONARY') && dictionary;
  if (!isCoded && !(encoding === 'PLAIN' && decoder.type === 'DOUBLE')) return undefined;
  const { buffer, byteOffset } = reader.view;
  const page = openPage(
    new Uint8Array(buffer, byteOffset + reader.offset, header.compressed_page_size),
    header,
    decoder,
  );
  if (!page || (isCoded && page.body[0] > MOST_CODE_BITS)) return undefined;
  reader.offset += header.compressed_page_size;

  const { body, levels } = page;
  const filled = isNullable(decoder) && mayHaveGaps(levels, rows) ? unpack(levels, 1, rows, LEVELS) : undefined;
  const count = filled ? countFilled(filled) : rows;
  const values = isCoded
    ? unpack(body.subarray(1), body[0], count, dictionary)
    : doublesIn(body, count, body.buffer !== buffer && body.buffer.byteLength <= header.uncompressed_page_size);
  return filled ? withGaps(values, filled) : values;
}

const isNullable = ({ element }: ColumnDecoder): boolean => element.repetition_type !== 'REQUIRED';

/** Version 1 compresses the levels with the values, after their length. Version 2 keeps them apart. */
function openPage(stored: Uint8Array, header: PageHeader, decoder: ColumnDecoder): Page | undefined {
  const { codec, compressors } = decoder;
  const v2 = header.data_page_header_v2;
  const start = v2 ? v2.repetition_levels_byte_length + v2.definition_levels_byte_length : 0;
  const size = header.uncompressed_page_size - start;
  const isRaw = codec === 'UNCOMPRESSED' || v2?.is_compressed === false || size === 0;
  const bytes = isRaw ? stored.subarray(start) : compressors?.[codec]?.(stored.subarray(start), size);
  if (bytes?.length !== size) return undefined;
  if (v2) return { levels: stored.subarray(v2.repetition_levels_byte_length, start), body: bytes };
  const end = isNullable(decoder) ? 4 + new DataView(bytes.buffer, bytes.byteOffset, size).getUint32(0, true) : 0;
  return { levels: bytes.subarray(4, end), body: bytes.subarray(end) };
}

/** A page with no nulls usually says so in one run. */
function mayHaveGaps(levels: Uint8Array, rows: number): boolean {
  if (rows === 0) return false;
  const { isPacked, length, start } = runAt(levels, 0);
  return isPacked || length < rows || levels[start] !== 1;
}

/** A run's header is a varint, whose lowest bit says whether the run is bit-packed, in groups of eight. */
function runAt(bytes: Uint8Array, at: number): { isPacked: boolean; length: number; start: number } {
  let header = 0;
  for (let shift = 0, more = true; more; shift += 7) {
    if (at >= bytes.length) throw new Error(CUT_SHORT);
    header |= (bytes[at] & 0x7f) << shift;
    more = bytes[at++] > 0x7f;
  }
  const isPacked = (header & 1) === 1;
  return { isPacked, length: (header >>> 1) * (isPacked ? 8 : 1), start: at };
}

/** Decodes Parquet's hybrid of run lengths and bit-packing, and looks up each code as it goes. */
function unpack(bytes: Uint8Array, width: number, count: number, dictionary: Float64Array): Float64Array {
  const values = new Float64Array(count);
  if (width === 0) return values.fill(dictionary[0]);
  for (let done = 0, at = 0; done < count;) {
    const { isPacked, length, start } = runAt(bytes, at);
    const end = Math.min(count, done + length);
    const stored = isPacked ? end : Math.min(end, done + 1);
    if (start + ((stored - done) * width) / 8 > bytes.length) throw new Error(CUT_SHORT);
    lookUp(bytes, start, width, dictionary, values, done, stored);
    if (!isPacked) values.fill(values[done], stored, end);
    at = start + Math.ceil(((isPacked ? length : 1) * width) / 8);
    done = end;
  }
  return values;
}

function lookUp(
  bytes: Uint8Array,
  at: number,
  width: number,
  dictionary: Float64Array,
  values: Float64Array,
  from: number,
  to: number,
): void {
  const mask = (1 << width) - 1;
  for (let i = from, held = 0, bits = 0; i < to; i++, held >>= width, bits -= width) {
    for (; bits < width; bits += 8) held |= bytes[at++] << bits;
    if ((held & mask) >= dictionary.length) throw new Error('A code is not in its dictionary.');
    values[i] = dictionary[held & mask];
  }
}

/** Doubles must start at a multiple of eight bytes. They are moved within a buffer that holds only this page. */
function doublesIn(body: Uint8Array, count: number, isOwn: boolean): Float64Array {
  if (8 * count > body.length) throw new Error(CUT_SHORT);
  const { buffer, byteOffset } = body;
  if (!isOwn) return new Float64Array(buffer.slice(byteOffset, byteOffset + 8 * count));
  // The bytes just before the values are the page's levels, which have been read.
  const start = byteOffset - (byteOffset % 8);
  if (start < byteOffset) new Uint8Array(buffer).copyWithin(start, byteOffset, byteOffset + 8 * count);
  return new Float64Array(buffer, start, count);
}

function countFilled(levels: Float64Array): number {
  let count = 0;
  for (let row = 0; row < levels.length; row++) count += levels[row];
  return count;
}

/** Overwrites the levels with the values that they stand for. */
function withGaps(values: Float64Array, levels: Float64Array): Float64Array {
  for (let row = 0, next = 0; row < levels.length; row++) levels[row] = levels[row] === 1 ? values[next++] : NaN;
  return levels;
}
