// Which columns of a Parquet file can be read, and their decoded pages as cells.
import { parquetSchema, type FileMetaData, type SchemaElement } from 'hyparquet';
import { sum } from '../../engine/math/statistics';
import { nameColumns, type Cell, type ColumnCells, type ColumnHeading } from '../table-source';
import { narrowed } from '../typed/typed-source';
import type { Part } from './pages';

/** pandas gives this name to an index that has no name of its own. */
const INDEX_NAME = /^__index_level_\d+__$/;
const NOT_CELLS = /^(?:BSON|INTERVAL|GEOMETRY|GEOGRAPHY)$/;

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

/** Whether the library gives the column's numbers just as they are stored. */
export const isNumeric = (element: SchemaElement): boolean =>
  /^(?:DOUBLE|FLOAT|INT32|INT64)$/.test(element.type ?? '') && /^(?:INT_\d+)?$/.test(annotationOf(element));

/** Some rows of a column. Numbers stay in a typed array, which may be a view of a page. */
export function cellsIn(parts: Part[], element: SchemaElement): ColumnCells {
  if (!parts.every(({ page }) => page instanceof Float64Array)) return joinCells(parts, isWholeDecimal(element));
  const views = parts.map(({ page, from, to }) => (page as Float64Array).subarray(from, to));
  if (views.length === 1) return views[0];
  const numbers = new Float64Array(sum(views.map(({ length }) => length)));
  views.reduce((at, view) => (numbers.set(view, at), at + view.length), 0);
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
