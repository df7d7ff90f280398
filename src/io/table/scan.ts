// Turning one column of a batch into numbers, while counting the forms of its cells.
import type { ColumnFormat } from '../../engine/dataset/table';
import { CellReader, Form } from '../cells/cell-reader';
import { countCell, detached, emptyFormCounts, FEW, remember, type FormCounts } from '../cells/column-format';
import { compactDate, mayBeCompactDate } from '../cells/date';
import { patternRewriter } from '../cells/date-pattern';
import { textOf, type Batch, type Cell, type ColumnCells, type Spans, type TableSource } from '../table-source';

export interface ColumnScan {
  readonly forms: FormCounts;
  /** For a text column, the distinct cells and how often each occurs. The column's values are indices into these. */
  readonly cells?: string[];
  readonly counts?: number[];
}

export function scanColumn(batch: Batch, column: number, format: ColumnFormat, values: Float64Array): ColumnScan {
  if (format.type === 'text') return scanText(cellsFor(batch, column, format), batch.lines, format, values);
  const scanner = new ValueScanner(format, batch.lines, values);
  const spans = format.missing || format.pattern ? undefined : batch.spans?.();
  if (spans) scanner.scanSpans(spans, column);
  else {
    const cells = cellsFor(batch, column, format);
    if (cells instanceof Float64Array) scanner.scanNumbers(cells);
    else scanner.scanCells(cells);
  }
  return { forms: scanner.finish() };
}

/** The forms of the cells in a source's first rows. */
export function sampleFormCounts(source: TableSource, rows: number, basic?: boolean): FormCounts[] {
  const batch = source.head(rows);
  const values = new Float64Array(batch.lines.length);
  return source.columns.map(({ declared }, column) => {
    const pattern = basic ? undefined : declared?.pattern;
    return scanColumn(batch, column, { type: 'number', missing: source.hints.missing, pattern, basic }, values).forms;
  });
}

/** A column's cells, without those that the user calls missing, and with dates of a declared pattern rewritten. */
function cellsFor(batch: Batch, column: number, { missing, pattern }: ColumnFormat): ColumnCells {
  const cells = batch.column(column);
  if (!missing && !pattern) return cells;
  const isMarked = missingMatcher(missing ?? []);
  const rewrite = pattern ? patternRewriter(pattern) : String;
  return Array.from<Cell, Cell>(cells, (cell) =>
    isMarked(cell) ? null : typeof cell === 'string' ? rewrite(cell) : cell,
  );
}

/** Words match whatever their case, and numbers by their value, so that `-999` also matches `-999.0`. */
function missingMatcher(marks: readonly string[]): (cell: Cell) => boolean {
  const keyOf = (cell: Cell): string | number => {
    if (typeof cell === 'number') return cell;
    const text = textOf(cell).trim();
    const value = Number(text.replace(/,(?=\d\d?$)/, '.'));
    return text === '' || Number.isNaN(value) ? text.toLowerCase() : value;
  };
  const keys = new Set(marks.map(keyOf));
  return (cell) => keys.has(keyOf(cell));
}

/** Scans a column of numbers or dates. It has a loop for each kind of input, since these loops see every cell. */
class ValueScanner {
  private readonly reader: CellReader;
  private readonly forms = emptyFormCounts();
  private readonly wantsDates: boolean;

  constructor(
    private readonly format: ColumnFormat,
    private readonly lines: readonly number[],
    private readonly values: Float64Array,
  ) {
    this.reader = new CellReader(format);
    this.wantsDates = format.type === 'date';
  }

  scanCells(cells: readonly Cell[]): void {
    for (let row = 0; row < cells.length; row++) {
      const value = this.reader.read(cells[row]);
      if (!this.takeOrdinary(row, value)) this.take(row, value, cells[row]);
    }
  }

  scanSpans({ text, starts, width }: Spans, column: number): void {
    for (let row = 0, at = column; row < this.values.length; row++, at += width) {
      const end = starts[at + 1] - 1;
      const value = this.reader.readSpan(text, starts[at], end);
      if (!this.takeOrdinary(row, value)) this.take(row, value, text.slice(starts[at], end));
    }
  }

  scanNumbers(numbers: Float64Array): void {
    const { values, wantsDates } = this;
    let ordinary = 0;
    for (let row = 0; row < numbers.length; row++) {
      const value = numbers[row];
      if (wantsDates || !Number.isFinite(value) || mayBeCompactDate(value))
        this.take(row, this.reader.read(value), value);
      else {
        values[row] = value + 0;
        ordinary++;
      }
    }
    this.forms.counts[Form.Number] += ordinary;
  }

  finish(): FormCounts {
    const { forms, values } = this;
    if (forms.words.length === 0 && forms.limits === 0) return forms;
    for (let row = 0; row < values.length && forms.values.length <= FEW; row++) {
      if (!Number.isNaN(values[row])) remember(forms.values, values[row]);
    }
    return forms;
  }

  /** Stores the value just read if it is a number about which nothing but its form has to be recorded. */
  private takeOrdinary(row: number, value: number): boolean {
    const { form, unit, isLimit, isPercent } = this.reader;
    const last = this.forms.unsure ? Form.UnsureNumber : Form.Comma;
    if (form < Form.Number || form > last || unit !== undefined || isLimit) return false;
    if (this.wantsDates || mayBeCompactDate(value)) return false;
    this.forms.counts[form]++;
    if (isPercent) this.forms.percents++;

    this.values[row] = value;
    return true;
  }

  private take(row: number, read: number, cell: Cell): void {
    const { forms, reader } = this;
    countCell(forms, reader, cell, read, this.lines[row], 1);
    this.values[row] = this.valueInColumn(read);
    if (!Number.isNaN(this.values[row]) || reader.form === Form.Missing) return;
    forms.parseFailures++;
    forms.firstFailure ??= { cell: detached(textOf(cell)), line: this.lines[row] };
  }

  /** The value just read, or NaN if it is not of the column's kind. */
  private valueInColumn(value: number): number {
    const { form, unit } = this.reader;
    if (unit !== undefined && unit !== this.format.unit) return NaN;
    if (form >= Form.Date === this.wantsDates) return value;
    return form === Form.Number && !this.format.basic ? compactDate(value) : NaN;
  }
}

function scanText(
  cells: ColumnCells,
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
    countCell(forms, reader, cell, value, firstLines[code], counts[code]);
    if (reader.form >= Form.Number && reader.unit === undefined) remember(forms.values, value);
  });
  const nameOf = (cell: Cell): string => (format.basic && cell instanceof Date ? cell.toISOString() : textOf(cell));
  return { forms, cells: distinct.map(nameOf), counts };
}
