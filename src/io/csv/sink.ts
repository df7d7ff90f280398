// Writing CSV in the dialect of the input, with no cell that a spreadsheet would run as a formula.
import iconv from 'iconv-lite';
import { FORMULA_SIGNS } from '../../diagnostics/wording';
import type { DecimalMark } from '../../engine/dataset/table';
import { indices } from '../../engine/math/arrays';
import { CellReader, Form, isMissing } from '../cells/cell-reader';
import { settleFormats, typeOf } from '../cells/column-format';
import { numberText, writeNumber, type NumberStyle } from '../cells/number-style';
import { TextBuffer } from '../cells/text-buffer';
import { saveFile, type SaveOptions } from '../save';
import type { OutputRows, OutputSchema, RowEncoder, TableSink } from '../table-sink';
import { textOf, type Batch, type Cell, type Dialect, type TableSource } from '../table-source';
import { sampleFormCounts } from '../table/scan';
import { SPACES, type CsvLayout } from './records';

const NO_BOM = { addBOM: false, stripBOM: false };
const SAMPLE_ROWS = 200;
/** The characters that a spreadsheet may skip before a formula's first sign, for use in a regex character class. */
const SKIPPED = String.raw`\s\0-\x1f`;
const FORMULA_START = new RegExp(`^[${SKIPPED}]*[${FORMULA_SIGNS}]`);
const PLAIN_CSV = { separator: ',', encoding: 'UTF-8', bom: false, lineEnd: '\n', quoted: [] };

type CellStyle = Pick<Dialect, 'separator' | 'quoted'>;

interface CsvEncoder extends RowEncoder, CellStyle, Pick<Dialect, 'lineEnd'> {
  /** The decimal mark of the added columns. */
  readonly decimal: DecimalMark;
}

export function csvSink(
  path: string,
  { source, renamed, added, labels = [] }: OutputSchema,
  saving: SaveOptions,
): TableSink {
  const dialect = source.dialect ?? PLAIN_CSV;
  const { separator, lineEnd, quoted } = dialect;
  const canEncode = (text: string): boolean =>
    iconv.decode(iconv.encode(text, dialect.encoding, NO_BOM), dialect.encoding, NO_BOM) === text;
  const { encoding, bom } = labels.every(canEncode) ? dialect : { encoding: 'UTF-8', bom: true };
  // A decimal comma between commas would need quotes, and most programs would then read the cell as text.
  const encoder: CsvEncoder = {
    format: 'csv',
    separator,
    lineEnd,
    quoted,
    decimal: separator === ',' ? '.' : decimalMarkOf(source),
  };
  const names = [
    ...source.columns.map(({ name, written }) => renamed?.get(name) ?? (source.hasHeader ? written : name)),
    ...added,
  ];
  const [header] = csvLines([names], { separator, quoted: names.map(() => quoted.some(Boolean)) });

  async function* bytesOf(parts: AsyncIterable<OutputRows | string>): AsyncGenerator<Uint8Array> {
    yield iconv.encode((bom ? '\ufeff' : '') + header + lineEnd, encoding, NO_BOM);
    for await (const part of parts)
      yield iconv.encode(typeof part === 'string' ? part : encodeCsv(encoder, part), encoding, NO_BOM);
  }
  return { encoder, write: (parts) => saveFile(path, bytesOf(parts), saving) };
}

/** The decimal mark that a source's first rows use. */
export function decimalMarkOf(source: TableSource): DecimalMark {
  const counts = sampleFormCounts(source, SAMPLE_ROWS);
  return settleFormats(counts.map(typeOf), counts, source.hints).find(({ decimal }) => decimal)?.decimal ?? '.';
}

export function encodeCsv(encoder: RowEncoder, output: OutputRows): string {
  const style = encoder as CsvEncoder;
  const { batch, rows = indices(batch.rowCount), edits } = output;
  const endingOf = endingWriter(style, output);
  if (edits) return syntheticLines(style, { batch, rows, edits }, endingOf);
  const lines = batch.verbatim?.() ?? csvLines(batch.rows(), style);
  // Joining makes one flat string, where adding would keep every piece alive until the text is written.
  const pieces = new Array<string>(rows.length);
  for (let i = 0; i < rows.length; i++) pieces[i] = lines[rows[i]] + endingOf(i);
  return pieces.join('');
}

/** Writes what follows a row's own cells: the added ones, and the line end. A yes or no is written as 1 or 0. */
function endingWriter(style: CsvEncoder, { added }: OutputRows): (row: number) => string {
  const { separator, decimal, lineEnd } = style;
  const write = cellWriter(style);
  const labels = new Map<Cell, string>();
  const textFor = (cell: Cell): string => {
    if (typeof cell === 'number' || typeof cell === 'boolean') return numberText(Number(cell), decimal);
    if (!labels.has(cell)) labels.set(cell, write(cell));
    return labels.get(cell)!;
  };
  return (row) => {
    let ending = '';
    for (const column of added) ending += separator + textFor(column[row]);
    return ending + lineEnd;
  };
}

/** Many synthetic rows are made from each real one, so a real row's cells are escaped only once. */
const escapedRows = new WeakMap<Batch, string[][]>();
/** It is reused so that it need not grow again for every part. */
const syntheticText = new TextBuffer();

function syntheticLines(
  style: CsvEncoder,
  { batch, rows, edits }: Required<Omit<OutputRows, 'added'>>,
  endingOf: (row: number) => string,
): string {
  const { separator, quoted } = style;
  const write = cellWriter(style);
  const escaped = escapedRows.get(batch) ?? batch.rows().map((cells) => cells.map(write));
  escapedRows.set(batch, escaped);
  const numbers = edits.map((edit) => (edit?.kind === 'numbers' ? edit.values : undefined));
  const styles = edits.map((edit, c) =>
    edit?.kind === 'numbers' ? quotedIfNeeded(edit.style, separator, quoted[c]) : undefined,
  );
  const blank = write('');
  const text = syntheticText;
  for (let i = 0; i < rows.length; i++) {
    const cells = escaped[rows[i]];
    for (let c = 0; c < cells.length; c++) {
      if (c > 0) text.add(separator);
      const value = numbers[c]?.[i] ?? NaN;
      if (!Number.isNaN(value)) writeNumber(value, styles[c]!, text);
      else {
        const edit = edits[c];
        text.add(edit?.kind === 'borrowed' ? escaped[edit.rows[i]][c] : edit?.kind === 'blank' ? blank : cells[c]);
      }
    }
    text.add(endingOf(i));
  }
  return text.take();
}

function quotedIfNeeded(style: NumberStyle, separator: string, always = false): NumberStyle {
  const { decimal, groupMark, positive, negative } = style;
  const parts = [decimal, groupMark, ...positive, ...negative];
  if (!always && !parts.some((part) => part.includes(separator) || /["\n]/.test(part))) return style;
  const inQuotes = ([before, after]: readonly string[]) => [`"${before}`, `${after}"`] as const;
  return { ...style, positive: inQuotes(positive), negative: inQuotes(negative) };
}

/** Each row as text, without its line end. */
export function csvLines(rows: readonly (readonly Cell[])[], style: CellStyle): string[] {
  const write = cellWriter(style);
  return rows.map((row) => row.map(write).join(style.separator));
}

/** Quotes a cell where it or its column calls for it, and keeps a spreadsheet from running it as a formula. */
function cellWriter({ separator, quoted }: CellStyle): (cell: Cell, column?: number) => string {
  const reader = new CellReader({ type: 'number' });
  // In a space-separated file an empty cell would vanish, so it is written as two quotes.
  const empty = separator === SPACES ? '""' : '';
  return (value, column = quoted.length) => {
    const cell = textOf(value);
    if (cell === '') return empty;
    const text = runsAsFormula(cell, reader) ? `'${cell}` : cell;
    const inQuotes = text.includes(separator) || /["\n\r]/.test(text) || (quoted[column] && !isMissing(cell));
    return inQuotes ? `"${text.replaceAll('"', '""')}"` : text;
  };
}

/** Whether a spreadsheet would run the cell. Signed numbers and a lone dash start like formulas but are harmless. */
function runsAsFormula(cell: string, reader: CellReader): boolean {
  if (!FORMULA_START.test(cell)) return false;
  reader.read(cell);
  return reader.form === Form.Word && reader.unit === undefined;
}

/**
 * A chunk's lines, if they can all be copied to an output as they stand, quotes included. Each line must be one row
 * with exactly the table's cells, and no cell may look like a formula.
 */
export function verbatimLines(text: string, { separator, width, headerCells }: CsvLayout): string[] | undefined {
  if (!',;\t|'.includes(separator) || width < 2) return undefined;
  const harmless = (ends: string): string => {
    const signedNumber = `[-+][\\d.${ends.includes(',') ? '' : ','}]+(?:[eE][-+]?\\d+)?`;
    return ` *(?:[^${ends}${SKIPPED}${FORMULA_SIGNS}][^${ends}]*|${signedNumber}|)`;
  };
  const cell = `(?:${harmless(`"${separator}`)}|"${harmless('"')}")`;
  const wholeRow = new RegExp(`^(?![\\s"${separator}]*$)${cell}(?:[${separator}]${cell}){${width - 1}}$`);
  const mayRepeatHeader = (line: string): boolean => headerCells?.every((name) => line.includes(name)) ?? false;
  const lines = text.split('\n');
  while (lines.at(-1) === '') lines.pop();
  return lines.every((line) => wholeRow.test(line) && !mayRepeatHeader(line)) ? lines : undefined;
}
