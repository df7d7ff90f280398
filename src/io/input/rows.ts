import { createHash } from 'node:crypto';
import { InputError } from '../../diagnostics/errors';
import { ranges } from '../../engine/executor';
import type { ReadOptions } from '../../protocol/run-options';
import type { Input } from './input';
import { nameColumns, type RecordBatch } from './layout';
import { checkColumns } from './limits';

const CELLS_PER_BATCH = 50_000;

/** Rows in memory are written out as cells, so that one set of rules types them and files alike. */
export function openRows(rows: readonly Readonly<Record<string, unknown>>[], options: ReadOptions): Input {
  const name = 'The table';
  const seen = new Set<string>();
  for (const [index, row] of rows.entries()) {
    if (typeof row !== 'object' || row === null) {
      throw new InputError(`Row ${index + 1} is not an object. Give each row as { column: value, … }.`);
    }
    for (const key of Object.keys(row)) seen.add(key);
    checkColumns(seen.size);
  }
  if (seen.size === 0) throw new InputError('The table is empty. Give rows as objects: [{ column: value, … }, …].');
  const keys = [...seen];
  let sha256 = '';
  function* chunks(): Generator<RecordBatch> {
    const hash = createHash('sha256').update(JSON.stringify(keys));
    for (const { start, end } of ranges(rows.length, CELLS_PER_BATCH / keys.length)) {
      const lines = Array.from({ length: end - start }, (_, index) => start + index + 1);
      const cells = lines.map((line) => keys.map((key) => cellOf(rows[line - 1], key, line)));
      hash.update(JSON.stringify(cells));
      yield { rows: cells, lines };
    }
    sha256 = hash.digest('hex');
  }
  return {
    name,
    layout: {
      format: 'csv',
      separator: ',',
      width: keys.length,
      minWidth: keys.length,
      dataLine: 1,
      headerCells: keys,
    },
    headings: nameColumns(keys),
    notes: [],
    expectedRows: rows.length,
    hints: { decimal: options.decimal, dateOrder: options.dateOrder, usualDecimal: '.' },
    head: chunks().next().value as RecordBatch,
    chunks,
    source: () => ({ name: 'rows in memory', unsaved: false, sha256 }),
  };
}

function cellOf(row: Readonly<Record<string, unknown>>, key: string, position: number): string {
  const value = Object.hasOwn(row, key) ? row[key] : undefined;
  if (typeof value === 'string') return value;
  // With an exponent, 1.234 cannot be taken for thousands among cells with decimal commas.
  if (typeof value === 'number') return String(value).replace(/^-?[1-9]\d{0,2}\.\d{3}$/, '$&e0');
  if (typeof value === 'boolean' || typeof value === 'bigint') return String(value);
  if (value === null || value === undefined) return '';
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? '' : value.toISOString();
  throw new InputError(
    `Row ${position} has a ${JSON.stringify(key)} that is not text, a number, a boolean or a date. Flatten it.`,
  );
}
