// The pages of one column in one row group, decoded as they are needed and dropped once they have been passed.
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { convert } from 'hyparquet/src/convert.js';
import type { ColumnDecoder, DataReader, DecodedArray, PageHeader } from 'hyparquet/src/types.js';
import type { Range } from '../../engine/math/arrays';
import { readNumberPage } from './number-page';

/** Some of the values of a page. */
export interface Part {
  readonly page: DecodedArray;
  readonly from: number;
  readonly to: number;
}

export class ColumnPages {
  /** The number of rows that have been decoded. */
  decoded = 0;
  private readonly reader: DataReader;
  private dictionary?: DecodedArray;
  private readonly pages: DecodedArray[] = [];
  /** The row at which the first of `pages` starts. */
  private first = 0;

  constructor(
    bytes: ArrayBuffer,
    private readonly decoder: ColumnDecoder,
    /** Whether the values are numbers that need no conversion. Each page is then a `Float64Array`, if that is exact. */
    private readonly isNumeric: boolean,
  ) {
    this.reader = { view: new DataView(bytes), offset: 0 };
  }

  get byteLength(): number {
    return this.reader.view.byteLength;
  }

  /** Decodes whole pages until there are this many rows, or no bytes are left. */
  decodeUpTo(rows: number): void {
    const { reader, decoder } = this;
    while (this.decoded < rows && reader.offset < reader.view.byteLength - 1) {
      const header = parquetHeader(reader);
      if (header.type === 'DICTIONARY_PAGE') {
        this.dictionary = this.typed(convert(readPage(reader, header, decoder, undefined, 0).data!, decoder));
        continue;
      }
      const page = this.readValues(header);
      this.pages.push(page);
      this.decoded += page.length;
    }
  }

  /** The parts that hold some decoded rows. The rows before them cannot be asked for again. */
  partsOf({ start, end }: Range): Part[] {
    const { pages } = this;
    while (pages.length > 0 && this.first + pages[0].length <= start) this.first += pages.shift()!.length;
    const parts: Part[] = [];
    for (let i = 0, first = this.first; first < end; first += pages[i++].length)
      parts.push({ page: pages[i], from: Math.max(0, start - first), to: Math.min(pages[i].length, end - first) });
    return parts;
  }

  private readValues(header: PageHeader): DecodedArray {
    const { reader, decoder, dictionary } = this;
    const numbers = dictionary instanceof Float64Array ? dictionary : undefined;
    const fast = this.isNumeric ? readNumberPage(reader, header, decoder, numbers) : undefined;
    return fast ?? this.typed(readPage(reader, header, decoder, dictionary, 0).data ?? []);
  }

  private typed(values: DecodedArray): DecodedArray {
    return (this.isNumeric && asDoubles(values)) || values;
  }
}

/** It returns nothing if a double cannot hold some integer exactly. */
function asDoubles(values: DecodedArray): Float64Array | undefined {
  if (values instanceof Float64Array) return values;
  const doubles = new Float64Array(values.length);
  for (let i = 0; i < doubles.length; i++) {
    const value = values[i] as number | bigint | null;
    doubles[i] = Number(value ?? NaN);
    if (typeof value === 'bigint' && !Number.isSafeInteger(doubles[i])) return undefined;
  }
  return doubles;
}
