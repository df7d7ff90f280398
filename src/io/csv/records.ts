// Splitting CSV text into records, with Papa Parse.
import Papa from 'papaparse';
import { InputError, note, type Diagnostic } from '../../diagnostics/diagnostic';
import { cellTooLong, limits } from '../limits';
import { checkCellLengths, countLineEnds, type Lines, type Records } from '../text/text-table';

/** The separator that stands for any run of spaces and tabs. */
export const SPACES = ' ';

/** All that is needed to parse a chunk, on any thread. */
export interface CsvLayout {
  readonly separator: string;
  readonly width: number;
  /** A row may have as few cells as this, because the columns after them have no name. */
  readonly minWidth: number;
  readonly headerCells?: readonly string[];
  /** The line on which the rows start. */
  readonly dataLine?: number;
}

export const isBlank = (cell: string): boolean => cell.trim() === '';

/** Whether a row is one cell of words, as a title or a footer is. A lone number may be a row that was cut short. */
export const isLoneText = (row: string[]): boolean => row.length === 1 && /[a-z`]|[^ -~]/i.test(row[0]);

/** The number of cells in a row, not counting blank ones at its end. */
export const usedWidth = (row: string[]): number => row.findLastIndex((cell) => !isBlank(cell)) + 1;

/**
 * Calls `visit` for each quoted cell with the positions of the cell's start, its opening quote and its closing quote
 * (−1 if there is none). A quote in the middle of a cell, as in `5" disk`, is an ordinary character.
 */
function eachQuotedCell(text: string, separator: string, visit: (start: number, open: number, close: number) => void) {
  for (let open = text.indexOf('"'); open >= 0;) {
    let start = open;
    while (separator !== SPACES && text[start - 1] === ' ') start--;
    let close = open;
    if (start === 0 || text[start - 1] === separator || text[start - 1] === '\n') {
      close = text.indexOf('"', open + 1);
      while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
      visit(start, open, close);
    }
    open = close < 0 ? -1 : text.indexOf('"', close + 1);
  }
}

/** Where the last whole record ends, so that the text before it can be parsed by itself. */
export function lastRecordEnd({ text, firstLine }: Lines, separator: string): { end: number; fault?: InputError } {
  let end = text.lastIndexOf('\n');
  let openQuote = -1;
  // `outside` is the last line end known to be outside quotes, and `next` is the first line end not yet examined.
  let [outside, next] = [-1, text.indexOf('\n')];
  eachQuotedCell(text, separator, (_, open, close) => {
    for (; next >= 0 && next < open; next = text.indexOf('\n', next + 1)) outside = next;
    if (close < 0) openQuote = open;
    if (open < end && (close < 0 || close > end)) end = outside;
    if (next >= 0 && next < close) next = text.indexOf('\n', close);
  });
  if (openQuote < 0 || text.length - openQuote <= limits.cellLength + 2) return { end: end + 1 };
  const line = firstLine + countLineEnds(text, openQuote);
  return { end: end + 1, fault: text.includes('\n', openQuote) ? quoteFault(line) : cellTooLong(line) };
}

/** Removes padding, because Papa Parse supports neither runs of spaces as a separator nor spaces before a quote. */
function withoutPadding(text: string, separator: string): string {
  if (separator === SPACES) return text.replace(/[ \t]+/g, ' ').replace(/^ | $/gm, '');
  if (!text.includes(' "')) return text;
  let [kept, from] = ['', 0];
  eachQuotedCell(text, separator, (start, open) => {
    if (start === open) return;
    kept += text.slice(from, start);
    from = open;
  });
  return kept + text.slice(from);
}

interface SplitRecords extends Records {
  /** The error for the first misplaced quote. Rows from that line on may have been split wrongly. */
  readonly fault?: InputError;
  /** The lines of rows with a line break inside a quoted cell. */
  readonly multiline: number[];
}

/** Splits text into records, skipping blank ones. Their widths are not checked. */
export function splitRecords({ text: padded, firstLine }: Lines, separator: string): SplitRecords {
  const text = withoutPadding(padded, separator);
  const parser = new Papa.Parser({ delimiter: separator, newline: '\n', fastMode: false });
  const { data, errors } = parser.parse(text, 0, false) as Papa.ParseResult<string[]>;
  const hasBreaks = text.includes('"') && countLineEnds(text) >= data.length;
  const batch = { rows: [] as string[][], lines: [] as number[], multiline: [] as number[] };
  let line = firstLine;
  for (const row of data) {
    const breaks = hasBreaks ? row.reduce((total, cell) => total + countLineEnds(cell), 0) : 0;
    if (breaks > 0) batch.multiline.push(line);
    if (!row.every(isBlank)) {
      batch.rows.push(row);
      batch.lines.push(line);
    }
    line += 1 + breaks;
  }
  return errors.length ? { ...batch, fault: quoteFault(firstLine + countLineEnds(text, errors[0].index)) } : batch;
}

const quoteFault = (line: number): InputError => new InputError('open-quote', { line });

export function parseCsv(chunk: Lines & { isLast?: boolean }, layout: CsvLayout): Records & { notes: Diagnostic[] } {
  const { rows, lines, multiline, fault } = splitRecords(chunk, layout.separator);
  const batch: Records = { rows: [], lines: [] };
  // Files that were joined end to end repeat their header.
  const repeatedHeaders: number[] = [];
  const spansLines = new Set(multiline);
  const header = layout.headerCells;
  // A header made only of numbers could equal a real data row, so copies of it are kept.
  const canRepeat = header?.some((cell) => cell.toLowerCase() !== cell.toUpperCase() || /[^ -~]/.test(cell));
  const end = chunk.isLast && layout.minWidth > 1 ? rows.findLastIndex((row) => !isLoneText(row)) + 1 : rows.length;
  for (let i = 0; i < end; i++) {
    const row = rows[i];
    if (fault?.line !== undefined && (lines[i + 1] ?? Infinity) > fault.line) break;
    if (isFence(row)) continue;
    if (spansLines.has(lines[i]) && holdsWholeRows(row, layout)) throw quoteFault(lines[i]);
    if (row.length !== layout.width) fitWidth(row, lines[i], layout);
    if (canRepeat && header?.every((cell, column) => cell === row[column])) repeatedHeaders.push(lines[i]);
    else {
      batch.rows.push(row);
      batch.lines.push(lines[i]);
    }
  }
  if (fault) throw fault;
  checkCellLengths(chunk, batch);
  const noted = (code: 'repeated-headers' | 'multiline-cells', found: number[]) =>
    found.length > 0 ? [note(code, { count: found.length, line: found[0] })] : [];
  const notes = [...noted('repeated-headers', repeatedHeaders), ...noted('multiline-cells', multiline)];
  if (!rows.slice(end).every(isFence))
    notes.push(
      note('footer-skipped', { count: rows.length - end, line: lines[end], text: rows[end][0].slice(0, 200) }),
    );
  return { ...batch, notes };
}

/** A table that was copied from Markdown may end with a code fence. */
const isFence = (row: string[]): boolean => row.length === 1 && row[0].trim() === '```';

/**
 * Whether a multi-line cell seems to have swallowed whole rows. Two accidental quotes in one column are valid CSV, so
 * the only sign is that every line between them has the width and the number columns of a row.
 */
function holdsWholeRows(row: string[], { separator, width }: CsvLayout): boolean {
  const quoted = row.findIndex((cell) => cell.includes('\n'));
  const lines = row
    .join(separator)
    .split('\n')
    .map((line) => line.split(separator));
  if (lines.some((cells) => cells.length !== width)) return false;
  const isNumber = (cell: string): boolean => /^ *-?\d+(?:[.,]\d+)? *$/.test(cell);
  const shapeOf = (cells: string[]): string =>
    cells.map((cell, column) => Number(column !== quoted && isNumber(cell))).join('');
  const shapes = new Set(lines.map(shapeOf));
  return shapes.size === 1 && shapeOf(lines[0]).includes('1');
}

/** Pads or trims a row that differs from the table's width only by trailing separators, and refuses any other. */
function fitWidth(row: string[], line: number, { width, minWidth, headerCells, separator }: CsvLayout): void {
  if (row.length >= minWidth && usedWidth(row) <= width) {
    while (row.length < width) row.push('');
    row.length = width;
    return;
  }
  const found = { line, cells: row.length, header: headerCells !== undefined };
  if (row.length > width) throw new InputError('row-too-wide', { ...found, total: width, text: separator });
  throw new InputError('row-too-narrow', { ...found, total: minWidth });
}
