// Writing CSV in the dialect of the input, with no cell that a spreadsheet would run as a formula.
import iconv from 'iconv-lite';
import { note } from '../../diagnostics/diagnostic';
import { FORMULA_SIGNS } from '../../diagnostics/wording';
import type { DecimalMark } from '../../engine/dataset/table';
import { indices } from '../../engine/math/arrays';
import { settleFormats, typeOf } from '../cells/column-format';
import { numberText, writeNumber, type NumberStyle } from '../cells/number-style';
import { TextBuffer } from '../cells/text-buffer';
import {
  outputNames,
  type EncodedRows,
  type OutputRows,
  type OutputSchema,
  type RowEncoder,
  type TableWriter,
} from '../table-sink';
import type { Batch, Cell, Dialect, TableSource } from '../table-source';
import { sampleFormCounts } from '../table/scan';
import { CellWriter, SKIPPED, type CellStyle } from './cell-writer';
import type { CsvLayout } from './records';

const NO_BOM = { addBOM: false, stripBOM: false };
const SAMPLE_ROWS = 200;
const PLAIN_CSV: Dialect = { separator: ',', encoding: 'UTF-8', bom: false, lineEnd: '\n', quoted: [] };

interface CsvEncoder extends RowEncoder, CellStyle, Pick<Dialect, 'lineEnd'> {
  /** The decimal mark of the added columns. */
  readonly decimal: DecimalMark;
}

export function csvWriter(schema: OutputSchema, name: string): TableWriter {
  const { source, labels = [] } = schema;
  const dialect = source.dialect ?? { ...PLAIN_CSV, separator: /\.tsv$/i.test(name) ? '\t' : ',' };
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
  const names = outputNames(schema);
  const headerWriter = new CellWriter({ separator, quoted: names.map(() => quoted.some(Boolean)) });
  const header = (dialect.namesSeparator ? `sep=${separator}${lineEnd}` : '') + headerWriter.line(names) + lineEnd;
  let { guarded } = headerWriter;
  return {
    encoder,
    async *bytesOf(parts) {
      yield iconv.encode((bom ? '\ufeff' : '') + header, encoding, NO_BOM);
      for await (const part of parts) {
        const encoded = 'text' in part ? part : encodeCsv(encoder, part);
        guarded ??= encoded.guarded;
        yield iconv.encode(encoded.text, encoding, NO_BOM);
      }
    },
    notes: () => (guarded === undefined ? [] : [note('cells-guarded', { cell: guarded })]),
  };
}

/** The decimal mark that a source's first rows use. */
export function decimalMarkOf(source: TableSource): DecimalMark {
  const counts = sampleFormCounts(source, SAMPLE_ROWS);
  return settleFormats(counts.map(typeOf), counts, source.hints).find(({ decimal }) => decimal)?.decimal ?? '.';
}

export function encodeCsv(encoder: RowEncoder, output: OutputRows): EncodedRows {
  const style = encoder as CsvEncoder;
  const { batch, rows = indices(batch.rowCount), edits } = output;
  const writer = new CellWriter(style);
  const endingOf = endingWriter(style, writer, output);
  if (edits) return { text: syntheticLines(style, writer, { batch, rows, edits }, endingOf), guarded: writer.guarded };
  const lines = batch.verbatim?.() ?? batch.rows().map((row) => writer.line(row));
  // Joining makes one flat string, where adding would keep every piece alive until the text is written.
  const pieces = new Array<string>(rows.length);
  for (let i = 0; i < rows.length; i++) pieces[i] = lines[rows[i]] + endingOf(i);
  return { text: pieces.join(''), guarded: writer.guarded };
}

/** Writes what follows a row's own cells: the added ones, and the line end. A yes or no is written as 1 or 0. */
function endingWriter(style: CsvEncoder, writer: CellWriter, { added }: OutputRows): (row: number) => string {
  const { separator, decimal, lineEnd } = style;
  const labels = new Map<Cell, string>();
  const textFor = (cell: Cell): string => {
    if (typeof cell === 'number' || typeof cell === 'boolean') return numberText(Number(cell), decimal);
    if (!labels.has(cell)) labels.set(cell, writer.cell(cell));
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
  writer: CellWriter,
  { batch, rows, edits }: Required<Omit<OutputRows, 'added'>>,
  endingOf: (row: number) => string,
): string {
  const { separator, quoted } = style;
  const escaped = escapedRows.get(batch) ?? batch.rows().map((cells) => cells.map((cell, c) => writer.cell(cell, c)));
  escapedRows.set(batch, escaped);
  const numbers = edits.map((edit) => (edit?.kind === 'numbers' ? edit.values : undefined));
  const styles = edits.map((edit, c) =>
    edit?.kind === 'numbers' ? quotedIfNeeded(edit.style, separator, quoted[c]) : undefined,
  );
  const blank = writer.cell('');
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
  const writer = new CellWriter(style);
  return rows.map((row) => writer.line(row));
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
