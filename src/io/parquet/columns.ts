// Which columns of a Parquet file can be read, and their decoded pages as cells.
import { parquetSchema, type DecodedArray, type FileMetaData, type SchemaElement } from 'hyparquet';
import type { Range } from '../../engine/math/arrays';
import { nameColumns, type Cell, type ColumnCells, type ColumnHeading } from '../table-source';
import { narrowed } from '../typed/typed-source';

/** pandas gives this name to an index that has no name of its own. */
const INDEX_NAME = /^__index_level_\d+__$/;
const NOT_CELLS = /^(?:BSON|INTERVAL|GEOMETRY|GEOGRAPHY)$/;

/** The decoded pages of one column in one row group. */
export type Pages = DecodedArray[];

const annotationOf = ({ logical_type, converted_type }: SchemaElement): string =>
  converted_type ?? logical_type?.type ?? '';

/** Splits the top-level columns into those with one value in each row, and the names of the others. */
export function flatColumns(metadata: FileMetaData): { elements: SchemaElement[]; nested: string[] } {
  const all = parquetSchema(metadata).children.map(({ element }) => element);
  const isFlat = (element: SchemaElement): boolean =>
    !element.num_children && element.repetition_type !== 'REPEATED' && !NOT_CELLS.test(annotationOf(element));
  return { elements: all.filter(isFlat), nested: all.filter((element) => !isFlat(element)).map(({ name }) => name) };
}

export function headingsOf(elements: readonly SchemaElement[]): ColumnHeading[] {
  return nameColumns(elements.map(({ name }) => name)).map((heading, column) => {
    const element = elements[column];
    const isText = element.type === 'BYTE_ARRAY' && annotationOf(element) !== 'DECIMAL';
    const role = INDEX_NAME.test(element.name) ? 'index' : undefined;
    return { ...heading, role, stored: { type: isText ? 'text' : undefined, element } };
  });
}

/** Databases export long identifiers as decimals with no fraction. */
const isWholeDecimal = (element: SchemaElement): boolean =>
  annotationOf(element) === 'DECIMAL' && !element.scale && element.type !== 'BYTE_ARRAY';

/** Hides the annotation of whole decimals, because the library would round them to doubles. */
export function withExactDecimals(metadata: FileMetaData): FileMetaData {
  const bare = (element: SchemaElement) => ({ ...element, converted_type: undefined, logical_type: undefined });
  return { ...metadata, schema: metadata.schema.map((element) => (isWholeDecimal(element) ? bare(element) : element)) };
}

/** Copies some rows of a column out of its pages. Numbers stay in a typed array. */
export function cellsIn(pages: Pages, { start, end }: Range, element: SchemaElement): ColumnCells {
  const parts: Part[] = [];
  let first = 0;
  for (const page of pages) {
    const [from, to] = [Math.max(0, start - first), Math.min(page.length, end - first)];
    if (from < to) parts.push({ page, from, to });
    first += page.length;
  }
  const isFloat = element.type === 'DOUBLE' || element.type === 'FLOAT';
  return isFloat ? joinNumbers(parts, end - start) : joinCells(parts, isWholeDecimal(element));
}

interface Part {
  readonly page: DecodedArray;
  readonly from: number;
  readonly to: number;
}

function joinNumbers(parts: Part[], length: number): Float64Array {
  const numbers = new Float64Array(length);
  let at = 0;
  for (const { page, from, to } of parts) {
    if (!Array.isArray(page)) numbers.set((page as Float64Array).subarray(from, to), at);
    else {
      for (let i = from; i < to; i++) {
        const value: unknown = page[i];
        numbers[at + i - from] = typeof value === 'number' ? value : NaN;
      }
    }
    at += to - from;
  }
  return numbers;
}

function joinCells(parts: Part[], bytesAreNumbers: boolean): Cell[] {
  const cells: Cell[] = [];
  for (const { page, from, to } of parts) {
    for (let i = from; i < to; i++) {
      const value = page[i] as Cell | Uint8Array | undefined;
      if (value instanceof Uint8Array) {
        const hex = Buffer.from(value).toString('hex');
        cells.push(bytesAreNumbers ? narrowed(BigInt.asIntN(8 * value.length, BigInt(`0x0${hex}`))) : hex);
      } else if (value instanceof Date) cells.push(Number.isNaN(value.getTime()) ? null : value);
      else cells.push(typeof value === 'bigint' ? narrowed(value) : (value ?? null));
    }
  }
  return cells;
}
