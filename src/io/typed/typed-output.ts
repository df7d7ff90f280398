// The columns of an output in a format that stores types. Text becomes a number or a date only if nothing is lost.
import type { ColumnFormat } from '../../engine/dataset/table';
import { indices } from '../../engine/math/arrays';
import { CellReader, Form } from '../cells/cell-reader';
import { emptyFormCounts, isAmbiguous, settleFormats } from '../cells/column-format';
import { editedCell, outputNames, type OutputRows, type OutputSchema } from '../table-sink';
import type { Batch, Cell, ColumnHeading } from '../table-source';

export type StoredType = 'integer' | 'number' | 'boolean' | 'date' | 'text';

export interface StoredColumn {
  readonly name: string;
  readonly type: StoredType;
  /** How to read the cells that are text in the source. */
  readonly format: ColumnFormat;
}

/** A leading zero, a plus sign or 16 digits mark a code. Any other sign, such as `$` or `%`, would be lost too. */
const BARE_NUMBER = /^(?!-?0\d|-?\d{16,}$)-?[.,]?\d[\d.,]*(?:e[-+]?\d+)?$/i;
const TIME_OF_DAY = /^\d\d?:/;

/** Reads the whole source, because one late cell can decide a column's type and a file cannot change it midway. */
export async function storedColumns(
  schema: OutputSchema,
  batches: AsyncIterable<Batch> | Iterable<Batch>,
): Promise<StoredColumn[]> {
  const { source, added } = schema;
  const found = source.columns.map(() => new Set<StoredType>());
  const formCounts = source.columns.map(emptyFormCounts);
  const reader = new CellReader({ type: 'number' });
  for await (const batch of batches) {
    found.forEach((types, column) => {
      const cells = batch.column(column);
      for (let row = 0; row < cells.length && !types.has('text'); row++) {
        const type = typeOfCell(cells[row], reader);
        if (type) types.add(type);
        formCounts[column].counts[reader.form]++;
      }
    });
  }
  const types = found.map((types, column) => (keepsText(source.columns[column]) ? 'text' : commonType(types)));
  const readAs = types.map((type): ColumnFormat => ({ type: type === 'date' || type === 'text' ? type : 'number' }));
  const formats = settleFormats(readAs, formCounts, source.hints);
  return outputNames(schema).map((name, column): StoredColumn => {
    if (column >= types.length) return { name, type: added[column - types.length].type, format: { type: 'number' } };
    const format = formats[column];
    return { name, format, type: isAmbiguous(format, formCounts[column]) ? 'text' : types[column] };
  });
}

const keepsText = ({ declared, stored }: ColumnHeading): boolean =>
  stored?.type === 'text' || (declared !== undefined && declared.type !== 'number');

/** It returns nothing for a missing cell, which suits any type. */
function typeOfCell(cell: Cell, reader: CellReader): StoredType | undefined {
  const value = reader.read(cell);
  const { form } = reader;
  if (form === Form.Missing) return undefined;
  if (typeof cell !== 'string') {
    if (cell instanceof Date) return 'date';
    return typeof cell === 'boolean' ? 'boolean' : Number.isSafeInteger(value) ? 'integer' : typeOfLarge(cell);
  }
  const text = cell.trim();
  if (form === Form.Word) return /^(?:true|false)$/i.test(text) ? 'boolean' : 'text';
  if (form >= Form.Date) return TIME_OF_DAY.test(text) ? 'text' : 'date';
  if (form < Form.Number || !BARE_NUMBER.test(text)) return 'text';
  return /^-?\d+$/.test(text) ? 'integer' : 'number';
}

const typeOfLarge = (cell: Cell): StoredType => (typeof cell === 'bigint' ? 'text' : 'number');

function commonType(types: ReadonlySet<StoredType>): StoredType {
  if (types.size === 1) return [...types][0];
  return types.size === 2 && types.has('integer') && types.has('number') ? 'number' : 'text';
}

/** The cells of some output rows, column by column. Text is converted to its column's type, and other cells are kept. */
export function storedCells(columns: readonly StoredColumn[], output: OutputRows): Cell[][] {
  const cells = outputColumns(output, columns.length - output.added.length);
  return columns.map(({ type, format }, column) => {
    const reader = new CellReader(format);
    return cells[column].map((cell): Cell => {
      if (typeof cell !== 'string') return cell;
      if (type === 'text') return cell === '' ? null : cell;
      const value = reader.read(cell);
      if (Number.isNaN(value)) return null;
      return type === 'date' ? new Date(value) : type === 'boolean' ? value === 1 : value;
    });
  });
}

function outputColumns({ batch, rows = indices(batch.rowCount), edits, added }: OutputRows, width: number): Cell[][] {
  const cells = batch.rows();
  const own = Array.from({ length: width }, (_, column) => {
    const cellAt = (position: number): Cell => cells[position][column];
    return Array.from(rows, (position, row) => editedCell(edits?.[column], row, position, cellAt));
  });
  return [...own, ...added.map((column) => Array.from(column))];
}
