import iconv from 'iconv-lite';
import type { DecimalMark } from '../../engine/data/table';
import { FORMULA_SIGNS } from '../../engine/data/text';
import { CellReader, Form, isMissing } from '../cells/cell-reader';
import { startOf } from '../input/chunks';
import { SPACES } from '../input/csv';
import type { Input } from '../input/input';

/** How an input is written, so that what is made from it opens the same way. */
export interface CsvStyle {
  readonly separator: string;
  readonly lineEnd: string;
  readonly encoding: string;
  readonly bom: boolean;
  /** Whether the input puts each column's cells in quotes even where it need not. */
  readonly quoted: readonly boolean[];
}

/** For a character class: what a spreadsheet may skip before the sign that starts a formula. */
export const SKIPPED = String.raw`\s\0-\x1f`;
const FORMULA_START = new RegExp(`^[${SKIPPED}]*[${FORMULA_SIGNS}]`);
const NO_BOM = { addBOM: false, stripBOM: false };

/** @param added Text from elsewhere that will be written. If the input's encoding cannot hold it, UTF-8 is used. */
export function csvStyleOf(input: Input, dialect: Omit<CsvStyle, 'quoted'>, added: readonly string[] = []): CsvStyle {
  const style = { ...dialect, quoted: quotedColumns(input) };
  const fits = (text: string): boolean => iconv.decode(encode(text, style), style.encoding, NO_BOM) === text;
  return added.every(fits) ? style : { ...style, encoding: 'UTF-8', bom: true };
}

/** Judged from the first row. */
function quotedColumns({ head, layout }: Input): boolean[] {
  const start = startOf(head, layout, 1);
  if ('rows' in start || layout.format !== 'csv') return [];
  const { separator } = layout;
  // Quotes that a separator made necessary are dropped with it, so that cells and columns line up.
  const outline = start.text.replace(/"[^"]*"/g, (text) => (text.includes(separator) ? '' : '"'));
  return outline.split(separator).map((cell) => cell.trim() === '"');
}

export function encode(text: string, { encoding }: CsvStyle): Uint8Array {
  return iconv.encode(text, encoding, NO_BOM);
}

export function csvHeader(names: readonly string[], style: CsvStyle): Uint8Array {
  const quoted = new Array<boolean>(names.length).fill(style.quoted.includes(true));
  const [line] = csvLines([names], { ...style, quoted });
  return encode((style.bom ? '\ufeff' : '') + line + style.lineEnd, style);
}

/** Each row as text, without its line end. */
export function csvLines(rows: readonly (readonly string[])[], style: CsvStyle): string[] {
  const write = cellWriter(style);
  return rows.map((row) => row.map(write).join(style.separator));
}

/** Quotes a cell where it or its column calls for it, and keeps a spreadsheet from running it as a formula. */
export function cellWriter({ separator, quoted }: CsvStyle): (cell: string, column?: number) => string {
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
