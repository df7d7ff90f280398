import type { ColumnFormat } from '../../engine/dataset/table';
import { defineTask } from '../../engine/executor';
import { CellReader, Form } from '../cells/cell-reader';
import { countCell, detached, emptyFormCounts, FEW, remember, type FormCounts } from '../cells/tally';
import { recordsOf, startOf, type Chunk } from '../input/chunks';
import type { Input } from '../input/input';
import type { Layout, RecordBatch } from '../input/layout';

interface ColumnScan {
  readonly forms: FormCounts;
  /** For a text column: its different cells, which its values index, and how often each stands. */
  readonly cells?: string[];
  readonly counts?: number[];
}

/** One chunk's rows, typed. */
export interface ScannedBatch extends Omit<RecordBatch, 'rows'> {
  /** One column after another. */
  readonly values: Float64Array;
  readonly columns: ColumnScan[];
}

export const scanChunk = defineTask(
  'scan-chunk',
  ({ chunk, layout, formats }: { chunk: Chunk; layout: Layout; formats: readonly ColumnFormat[] }): ScannedBatch =>
    scanRecords(recordsOf(chunk, layout), formats),
);

/** The forms of the cells in the first `lines` lines. */
export function sampleFormCounts({ head, layout, headings }: Input, lines: number): FormCounts[] {
  const asNumbers = headings.map((): ColumnFormat => ({ type: 'number' }));
  return scanRecords(recordsOf(startOf(head, layout, lines), layout), asNumbers).columns.map(({ forms }) => forms);
}

function scanRecords(batch: RecordBatch, formats: readonly ColumnFormat[]): ScannedBatch {
  const { rows, ...places } = batch;
  const values = new Float64Array(rows.length * formats.length);
  const columns = formats.map((spelling, column) =>
    scanColumn(batch, column, spelling, values.subarray(column * rows.length, (column + 1) * rows.length)),
  );
  return { ...places, values, columns };
}

export function scanColumn(
  batch: RecordBatch,
  column: number,
  spelling: ColumnFormat,
  values: Float64Array,
): ColumnScan {
  return (spelling.type === 'text' ? scanText : scanValues)(batch, column, spelling, values);
}

function scanValues(
  { rows, lines }: RecordBatch,
  column: number,
  spelling: ColumnFormat,
  values: Float64Array,
): ColumnScan {
  const reader = new CellReader(spelling);
  const forms = emptyFormCounts();
  const wantsDates = spelling.type === 'date';
  for (let row = 0; row < rows.length; row++) {
    const cell = rows[row][column];
    const value = reader.read(cell);
    countCell(forms, reader, cell, lines[row], 1);
    const { form, unit } = reader;
    const fits =
      form >= Form.Number && form >= Form.Date === wantsDates && (unit === undefined || unit === spelling.unit);
    values[row] = fits ? value : NaN;
    if (fits || form === Form.Missing) continue;
    forms.parseFailures++;
    forms.firstFailure ??= { cell: detached(cell), line: lines[row] };
  }
  for (let row = 0; forms.words.length > 0 && row < rows.length && forms.values.length <= FEW; row++) {
    if (!Number.isNaN(values[row])) remember(forms.values, values[row]);
  }
  return { forms };
}

function scanText(
  { rows, lines }: RecordBatch,
  column: number,
  spelling: ColumnFormat,
  values: Float64Array,
): ColumnScan {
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
  const forms = emptyFormCounts();
  const cells = [...codes.keys()];
  cells.forEach((cell, code) => {
    const value = reader.read(cell);
    countCell(forms, reader, cell, firstLines[code], counts[code]);
    if (reader.form >= Form.Number && reader.unit === undefined) remember(forms.values, value);
  });
  return { forms, cells, counts };
}
