// Writing one cell of a CSV file, so that it reads back as it was and no spreadsheet runs it as a formula.
import { FORMULA_SIGNS } from '../../diagnostics/wording';
import { CellReader, Form, isMissing } from '../cells/cell-reader';
import { textOf, type Cell, type Dialect } from '../table-source';
import { SPACES } from './records';

/** The characters that a spreadsheet may skip before a formula's first sign, for use in a regex character class. */
export const SKIPPED = String.raw`\s\0-\x1f`;
const FORMULA_START = new RegExp(`^[${SKIPPED}]*[${FORMULA_SIGNS}]`);

export type CellStyle = Pick<Dialect, 'separator' | 'quoted'>;

export class CellWriter {
  /** The first cell that was given an apostrophe. */
  guarded?: string;
  private readonly reader = new CellReader({ type: 'number', basic: true });

  constructor(private readonly style: CellStyle) {}

  /** A row as text, without its line end. */
  line(cells: readonly Cell[]): string {
    return cells.map((cell, column) => this.cell(cell, column)).join(this.style.separator);
  }

  /** Quotes a cell where it or its column calls for it. */
  cell(value: Cell, column = this.style.quoted.length): string {
    const { separator, quoted } = this.style;
    const cell = textOf(value);
    // In a space-separated file an empty cell would vanish, so it is written as two quotes.
    if (cell === '') return separator === SPACES ? '""' : '';
    const text = typeof value === 'string' && this.runsAsFormula(cell) ? `'${cell}` : cell;
    if (text !== cell) this.guarded ??= cell;
    const inQuotes = text.includes(separator) || /["\n\r]/.test(text) || (quoted[column] && !isMissing(cell));
    return inQuotes ? `"${text.replaceAll('"', '""')}"` : text;
  }

  /** Signed numbers and a lone dash start like formulas but are harmless. */
  private runsAsFormula(cell: string): boolean {
    return FORMULA_START.test(cell) && this.reader.formOf(cell) === Form.Word;
  }
}
