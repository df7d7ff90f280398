import type { Spelling } from '../../engine/data/table';
import { defineTask } from '../../engine/data/task';
import { CellReader, Form } from '../cells/cell-reader';
import { detached, emptyTally, FEW, remember, type Tally, tallyCell } from '../cells/tally';
import { type Chunk, recordsOf, startOf } from '../input/chunks';
import type { Input } from '../input/input';
import type { Layout, RecordBatch } from '../input/layout';

interface ColumnScan {
  readonly tally: Tally;
  /** For a text column: its different cells, which its values index, and how often each stands. */
  readonly cells?: string[];
  readonly counts?: number[];
}

/** One chunk's rows, typed. */
export interface Block extends Omit<RecordBatch, 'rows'> {
  /** One column after another. */
  readonly values: Float64Array;
  readonly columns: ColumnScan[];
}

export const scanChunk = defineTask(
  'scan-chunk',
  ({ chunk, layout, spellings }: { chunk: Chunk; layout: Layout; spellings: readonly Spelling[] }): Block =>
    scanRecords(recordsOf(chunk, layout), spellings),
);

/** The forms of the cells in the first `lines` lines. */
export function sampleTallies({ head, layout, headings }: Input, lines: number): Tally[] {
  const asNumbers = headings.map((): Spelling => ({ type: 'number' }));
  return scanRecords(recordsOf(startOf(head, layout, lines), layout), asNumbers).columns.map(({ tally }) => tally);
}

function scanRecords(batch: RecordBatch, spellings: readonly Spelling[]): Block {
  const { rows, ...places } = batch;
  const values = new Float64Array(rows.length * spellings.length);
  const columns = spellings.map((spelling, column) =>
    scanColumn(batch, column, spelling, values.subarray(column * rows.length, (column + 1) * rows.length)),
  );
  return { ...places, values, columns };
}

export function scanColumn(batch: RecordBatch, column: number, spelling: Spelling, values: Float64Array): ColumnScan {
  return (spelling.type === 'text' ? scanText : scanValues)(batch, column, spelling, values);
}

function scanValues(
  { rows, lines }: RecordBatch,
  column: number,
  spelling: Spelling,
  values: Float64Array,
): ColumnScan {
  const reader = new CellReader(spelling);
  const tally = emptyTally();
  const wantsDates = spelling.type === 'date';
  for (let row = 0; row < rows.length; row++) {
    const cell = rows[row][column];
    const value = reader.read(cell);
    tallyCell(tally, reader, cell, lines[row], 1);
    const { form, unit } = reader;
    const fits =
      form >= Form.Number && form >= Form.Date === wantsDates && (unit === undefined || unit === spelling.unit);
    values[row] = fits ? value : NaN;
    if (fits || form === Form.Missing) continue;
    tally.strays++;
    tally.stray ??= { cell: detached(cell), line: lines[row] };
  }
  for (let row = 0; tally.words.length > 0 && row < rows.length && tally.values.length <= FEW; row++) {
    if (!Number.isNaN(values[row])) remember(tally.values, values[row]);
  }
  return { tally };
}

function scanText({ rows, lines }: RecordBatch, column: number, spelling: Spelling, values: Float64Array): ColumnScan {
  const codes = new Map<string, number>();
  const [counts, firstLines]: number[][] = [[], []];
  for (let row = 0; row < rows.length; row++) {
    const cell = rows[row][column];
    let code = codes.get(cell);
    if (code === undefined) {
      codes.set(cell, (code = counts.length));
      counts.push(0);
      firstLines.push(lines[row]);
    }
    counts[code]++;
    values[row] = code;
  }
  const reader = new CellReader(spelling);
  const tally = emptyTally();
  const cells = [...codes.keys()];
  cells.forEach((cell, code) => {
    const value = reader.read(cell);
    tallyCell(tally, reader, cell, firstLines[code], counts[code]);
    if (reader.form >= Form.Number && reader.unit === undefined) remember(tally.values, value);
  });
  return { tally, cells, counts };
}
