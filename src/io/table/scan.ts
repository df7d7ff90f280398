// Turning one column of a batch into numbers, while counting the forms of its cells.
import type { ColumnFormat } from '../../engine/dataset/table';
import { CellReader, Form } from '../cells/cell-reader';
import { countCell, detached, emptyFormCounts, FEW, remember, type FormCounts } from '../cells/column-format';
import { textOf, type Batch, type Cell, type TableSource } from '../table-source';

export interface ColumnScan {
  readonly forms: FormCounts;
  /** For a text column, the distinct cells and how often each occurs. The column's values are indices into these. */
  readonly cells?: string[];
  readonly counts?: number[];
}

export function scanColumn(batch: Batch, column: number, format: ColumnFormat, values: Float64Array): ColumnScan {
  return (format.type === 'text' ? scanText : scanValues)(batch.column(column), batch.lines, format, values);
}

/** The forms of the cells in a source's first rows. */
export function sampleFormCounts(source: TableSource, rows: number): FormCounts[] {
  const batch = source.head(rows);
  const values = new Float64Array(batch.lines.length);
  return source.columns.map((_, column) => scanColumn(batch, column, { type: 'number' }, values).forms);
}

function scanValues(
  cells: readonly Cell[],
  lines: readonly number[],
  format: ColumnFormat,
  values: Float64Array,
): ColumnScan {
  const reader = new CellReader(format);
  const forms = emptyFormCounts();
  const wantsDates = format.type === 'date';
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    const value = reader.read(cell);
    countCell(forms, reader, cell, lines[row], 1);
    const { form, unit } = reader;
    const fits =
      form >= Form.Number && form >= Form.Date === wantsDates && (unit === undefined || unit === format.unit);
    values[row] = fits ? value : NaN;
    if (fits || form === Form.Missing) continue;
    forms.parseFailures++;
    forms.firstFailure ??= { cell: detached(textOf(cell)), line: lines[row] };
  }
  for (let row = 0; forms.words.length > 0 && row < cells.length && forms.values.length <= FEW; row++) {
    if (!Number.isNaN(values[row])) remember(forms.values, values[row]);
  }
  return { forms };
}

function scanText(
  cells: readonly Cell[],
  lines: readonly number[],
  format: ColumnFormat,
  values: Float64Array,
): ColumnScan {
  const codes = new Map<Cell, number>();
  const [counts, firstLines]: number[][] = [[], []];
  for (let row = 0; row < cells.length; row++) {
    let code = codes.get(cells[row]);
    if (code === undefined) {
      codes.set(cells[row], (code = counts.length));
      counts.push(0);
      firstLines.push(lines[row]);
    }
    counts[code]++;
    values[row] = code;
  }
  const reader = new CellReader(format);
  const forms = emptyFormCounts();
  const distinct = [...codes.keys()];
  distinct.forEach((cell, code) => {
    const value = reader.read(cell);
    countCell(forms, reader, cell, firstLines[code], counts[code]);
    if (reader.form >= Form.Number && reader.unit === undefined) remember(forms.values, value);
  });
  return { forms, cells: distinct.map(textOf), counts };
}
