import { FORMULA_SIGNS } from '../../engine/dataset/names';
import type { DecimalMark } from '../../engine/dataset/table';
import { CellReader, Form, isMissing } from '../cells/cell-reader';
import { SPACES } from '../input/csv';

/** How an input is written, so that what is made from it opens the same way. */
export interface CsvStyle {
  readonly separator: string;
  readonly lineEnd: string;
  readonly encoding: string;
  readonly bom: boolean;
  /** Whether the input puts each column's cells in quotes even where it need not. */
  readonly quoted: readonly boolean[];
}

type CellStyle = Pick<CsvStyle, 'separator' | 'quoted'>;

/** For a character class: what a spreadsheet may skip before the sign that starts a formula. */
export const SKIPPED = String.raw`\s\0-\x1f`;
const FORMULA_START = new RegExp(`^[${SKIPPED}]*[${FORMULA_SIGNS}]`);

/** Each row as text, without its line end. */
export function csvLines(rows: readonly (readonly string[])[], style: CellStyle): string[] {
  const write = cellWriter(style);
  return rows.map((row) => row.map(write).join(style.separator));
}

/** Quotes a cell where it or its column calls for it, and keeps a spreadsheet from running it as a formula. */
export function cellWriter({ separator, quoted }: CellStyle): (cell: string, column?: number) => string {
  const reader = new CellReader({ type: 'number' });
  // Where any run of spaces is one separator, an empty cell would vanish.
  const empty = separator === SPACES ? '""' : '';
  return (cell, column = quoted.length) => {
    if (cell === '') return empty;
    const text = runsAsFormula(cell, reader) ? `'${cell}` : cell;
    const inQuotes = text.includes(separator) || /["\n\r]/.test(text) || (quoted[column] && !isMissing(cell));
    return inQuotes ? `"${text.replaceAll('"', '""')}"` : text;
  };
}

/** A signed number, with or without a unit, and a dash for "none" are harmless. */
function runsAsFormula(cell: string, reader: CellReader): boolean {
  if (!FORMULA_START.test(cell)) return false;
  reader.read(cell);
  return reader.form === Form.Word && reader.unit === undefined;
}

/** The shortest text that reads back as exactly `value`. */
export function numberText(value: number, decimal: DecimalMark = '.'): string {
  return decimal === '.' ? String(value) : String(value).replace('.', ',');
}
