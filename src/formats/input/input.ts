import { createHash } from 'node:crypto';
import { InputError } from '../../engine/data/errors';
import type { TableSource } from '../../engine/data/table';
import { ranges } from '../../engine/data/task';
import type { SpellingHints } from '../cells/spelling';
import type { ReadOptions } from '../run-options';
import { hasArffData, isArff, openArff } from './arff';
import { type Chunk, cutIntoChunks, normalised } from './chunks';
import { openCsv } from './csv-opening';
import { afterLines, countLineEnds, nameColumns, type Opening, type RecordBatch } from './layout';
import { checkColumns, limits, rowTooLong } from './limits';
import type { TextSource } from './text-file';

/** A table of any origin whose shape is known and whose rows can be read any number of times. */
export interface Input extends Opening {
  readonly name: string;
  /** Left out for rows given in memory. */
  readonly file?: {
    readonly bytes: number;
    readonly encoding: string;
    readonly bom: boolean;
    readonly lineEnd: string;
  };
  /** A guess from the first lines. */
  readonly expectedRows: number;
  readonly hints: SpellingHints;
  /** The first rows. It may end in the middle of one, so cut it with `startOf`. */
  readonly head: Chunk;
  chunks(): AsyncIterable<Chunk> | Iterable<Chunk>;
  /** Its hash is known once `chunks` has been read to its end. */
  source(): TableSource;
}

const HEAD_LINES = 40;
const HEAD_LENGTH = 100_000;
const CELLS_PER_BATCH = 50_000;

export async function openText(text: TextSource, options: ReadOptions): Promise<Input> {
  const { name, path, unsaved, bytes, encoding } = text;
  let start = '';
  async function* watched(): AsyncGenerator<string> {
    for await (const piece of text.pieces()) {
      if (!/[\r\n]./s.test(start)) start = start.slice(0, 1) + start.slice(1).slice(-1) + piece;
      yield piece;
    }
  }
  let head = '';
  let cut = false;
  for await (const piece of normalised(watched())) {
    head += piece;
    const lines = countLineEnds(head);
    if (head.length - head.lastIndexOf('\n') > limits.rowLength) throw rowTooLong(lines + 1);
    const enough = isArff(head) ? hasArffData(head) : lines > HEAD_LINES && /\S/.test(head);
    if ((cut = head.length > limits.rowLength || (enough && head.length > HEAD_LENGTH))) break;
  }
  const expectedRows = Math.ceil(
    (countLineEnds(head) + 1) * (cut ? bytes / head.length / (/^utf-?16/i.test(encoding) ? 2 : 1) : 1),
  );
  head = cut ? head.slice(0, head.lastIndexOf('\n') + 1) : `${head}\n`;
  const opening = isArff(head) ? openArff(name, head) : openCsv(name, head, options);
  const { layout } = opening;
  return {
    ...opening,
    name,
    file: { bytes, encoding, bom: start.startsWith('\ufeff'), lineEnd: /\r\n?|\n/.exec(start)?.[0] ?? '\n' },
    expectedRows,
    // Where commas part the cells, they are not the usual decimal mark.
    hints: {
      decimal: options.decimal,
      dateOrder: options.dateOrder,
      usualDecimal: layout.separator === ',' ? '.' : undefined,
    },
    head: { text: head.slice(afterLines(head, layout.dataLine - 1)), firstLine: layout.dataLine },
    chunks: () => cutIntoChunks(normalised(text.pieces()), layout),
    source: () => ({ name, path, unsaved, sha256: text.sha256() }),
  };
}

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
