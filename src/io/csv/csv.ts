// The CSV format: its dialect is worked out from the first lines, and each chunk is parsed on demand.
import { InputError, note, type Diagnostic } from '../../diagnostics/diagnostic';
import type { ReadOptions } from '../../protocol/run-options';
import { CellReader, Form } from '../cells/cell-reader';
import { checkColumns, limits } from '../limits';
import type { TableFormat } from '../table-format';
import {
  batchOfRows,
  nameColumns,
  type Batch,
  type Cell,
  type Chunk,
  type ColumnCells,
  type Spans,
} from '../table-source';
import { isUnitsRow, lineOf, MAX_FOOTER_ROWS, mayMarkTotals, totalsStart } from '../table/summary-rows';
import {
  afterLines,
  countLineEnds,
  occurrences,
  textTableSource,
  type Lines,
  type TextChunk,
} from '../text/text-table';
import { findHeader, lacksRowNamesHeading } from './header';
import { lastRecordEnd, parseCsv, SPACES, splitRecords, usedWidth, type CsvLayout } from './records';
import { csvWriter, encodeCsv, verbatimLines } from './sink';
import { batchOfSpans, findSpans } from './spans';

const SEPARATORS = [',', '\t', ';', '|'];
const SEPARATOR_NAMES = new Map(
  Object.entries({ comma: ',', semicolon: ';', tab: '\t', '\\t': '\t', pipe: '|', space: SPACES }),
);
const SAMPLE_LINES = 120;
const SAMPLE_LENGTH = 32_768;

export const csvFormat: TableFormat = {
  id: 'csv',
  extensions: ['csv', 'tsv', 'data'],
  async open(input, options) {
    const text = await input.text();
    const { layout, hasRowNames, ...found } = findLayout(input.name, text.head, options);
    const { separator, headerCells, width } = layout;
    const columns = nameColumns(headerCells ?? new Array<string>(width).fill(''));
    if (hasRowNames) columns[0] = { ...columns[0], role: 'index' };
    const table = { format: 'csv', separator, columns, hasHeader: headerCells !== undefined, layout, ...found };
    return textTableSource(
      text,
      {
        ...table,
        quoted: quotedColumns(lineAt(text.head, found.dataLine), separator),
        lastRecordEnd: (lines) => lastRecordEnd(lines, separator),
        decode: decodeCsv,
      },
      options,
    );
  },
  decode: decodeCsv,
  createWriter: csvWriter,
  encodeRows: encodeCsv,
};

function decodeCsv(chunk: Chunk): Batch {
  const lines = chunk as TextChunk<CsvLayout>;
  const batch = new CsvBatch(lines);
  return lines.isLast && mayEndInTotals(lines) ? withoutTotals(batch, lines) : batch;
}

function mayEndInTotals({ text, layout }: TextChunk<CsvLayout>): boolean {
  const last = text.split('\n').filter(hasCells).slice(-MAX_FOOTER_ROWS);
  return last.some((line) => line.replaceAll('"', '').split(layout.separator).some(mayMarkTotals));
}

function withoutTotals(batch: Batch, chunk: TextChunk<CsvLayout>): Batch {
  const start = totalsStart(batch, chunk.firstLine === chunk.layout.dataLine);
  if (start === batch.rowCount) return batch;
  const line = batch.lines[start];
  const end = afterLines(chunk.text, line - chunk.firstLine);
  const count = chunk.text.slice(end).split('\n').filter(hasCells).length;
  const skipped = note('footer-skipped', { count, line, text: lineOf(batch.rows([start])[0]) });
  return new CsvBatch({ ...chunk, text: chunk.text.slice(0, end), isLast: false }, skipped);
}

const hasCells = (line: string): boolean => /[^\s,;|"]/.test(line);

/** Parsing is the slow part, so it is put off. A job that only copies rows may never need it. */
class CsvBatch implements Batch {
  private parsed?: Batch;
  private checked?: { readonly lines?: string[] };
  private found?: { readonly spans?: Spans };

  constructor(
    private readonly chunk: TextChunk<CsvLayout>,
    private readonly footer?: Diagnostic,
  ) {}

  get rowCount(): number {
    return this.parsed?.rowCount ?? this.verbatim()?.length ?? this.whole().rowCount;
  }

  get lines(): Batch['lines'] {
    return this.whole().lines;
  }

  get notes(): Batch['notes'] {
    const { notes = [] } = this.whole();
    return this.footer ? [...notes, this.footer] : notes;
  }

  column(index: number): ColumnCells {
    return this.whole().column(index);
  }

  rows(positions?: readonly number[]): readonly (readonly Cell[])[] {
    const lines = positions && !this.parsed && this.verbatim();
    return lines ? this.parse(positions.map((at) => `${lines[at]}\n`).join('')).rows() : this.whole().rows(positions);
  }

  verbatim(): string[] | undefined {
    return (this.checked ??= { lines: verbatimLines(this.chunk.text, this.chunk.layout) }).lines;
  }

  spans(): Spans | undefined {
    return (this.found ??= { spans: findSpans(this.chunk) }).spans;
  }

  private whole(): Batch {
    return (this.parsed ??= this.fromSpans() ?? this.parse(this.chunk.text));
  }

  private fromSpans(): Batch | undefined {
    const spans = this.spans();
    return spans && batchOfSpans(spans, this.chunk.firstLine);
  }

  private parse(text: string): Batch {
    const { rows, lines, notes } = parseCsv({ ...this.chunk, text }, this.chunk.layout);
    return { ...batchOfRows(rows, lines), notes };
  }
}

const lineAt = (text: string, line: number): string => text.slice(afterLines(text, line - 1), afterLines(text, line));

function quotedColumns(line: string, separator: string): boolean[] {
  // Each quoted cell shrinks to one quote, so that the line can be split. A cell that contains the separator shrinks to
  // nothing, because it needs its quotes and so does not show that the column is always quoted.
  const outline = line.replace(/"[^"]*"/g, (cell) => (cell.includes(separator) ? '' : '"'));
  return outline.split(separator).map((cell) => cell.trim() === '"');
}

/** Works out the separator, the titles and the header from the start of a file. */
function findLayout(
  name: string,
  head: string,
  options: ReadOptions,
): { layout: CsvLayout; dataLine: number; notes: Diagnostic[]; namesSeparator: boolean; hasRowNames: boolean } {
  const hint = /^"?sep=(.)"?[,;\t ]*(?:\n|$)/i.exec(head);
  const body = head.slice(hint?.[0].length);
  // Wide tables need fewer lines to show their shape.
  const lines = Math.min(SAMPLE_LINES, Math.max(40, countLineEnds(body, SAMPLE_LENGTH)));
  const start = body.search(/[^\s,;|]/);
  if (start < 0) throw empty(name);
  const chunk = { text: body.slice(0, afterLines(body, countLineEnds(body, start) + lines)), firstLine: hint ? 2 : 1 };
  const given = options.separator ?? hint?.[1];
  checkFirstLine(body.slice(start, body.indexOf('\n', start)));
  const separator = given === undefined ? guessSeparator(chunk) : checkSeparator(given);

  const records = splitRecords(chunk, separator);
  const { rows } = records;
  const usualWidth = commonestWidth(rows);
  checkColumns(usualWidth, records.lines[0]);
  if (rows.length === 0) throw records.fault ?? empty(name);
  if (isMarkup(body)) {
    throw new InputError('markup-file', { file: name });
  }
  const hasRowNames =
    options.header !== false && lacksRowNamesHeading(rows, lineAt(head, records.lines[1] ?? 1).startsWith('"'));
  if (hasRowNames) rows[0].unshift('');
  const { first, header } = findHeader(rows, usualWidth, options.header);
  // An unclosed quote in the titles or the header would swallow data rows, and those lines are not parsed again.
  if (records.fault && header && records.fault.line! < (records.lines[first + 1] ?? Infinity)) throw records.fault;

  const headerCells = header ? rows[first] : undefined;
  const width = headerCells?.length ?? usualWidth;
  checkColumns(width, records.lines[first]);

  const minWidth = Math.min(width, Math.max(...rows.slice(first).map(usedWidth)));
  const headerLines = headerCells ? 1 + countLineEnds(headerCells.join('')) : 0;
  const hasUnits = header && isUnitsRow(rows[first + 1], rows.slice(first + 2));
  const dataLine = hasUnits ? records.lines[first + 2] : records.lines[first] + headerLines;
  const notes = [];
  if (first > 0) notes.push(note('titles-skipped', { count: first, text: rows[0].join(' ').slice(0, 200) }));
  if (!header) notes.push(note('no-header'));
  if (hasUnits) notes.push(note('units-skipped', { line: records.lines[first + 1], text: lineOf(rows[first + 1]) }));
  if (hasRowNames) notes.push(note('row-names'));
  return {
    layout: { separator, width, minWidth, headerCells, dataLine },
    dataLine,
    notes,
    namesSeparator: !!hint,
    hasRowNames,
  };
}

const empty = (name: string): InputError => new InputError('file-empty', { file: name });

/** Refuses a line of millions of cells before memory is spent on splitting it. */
function checkFirstLine(line: string): void {
  if (line.length < 10 * limits.columns) return;
  const bare = line.replace(/"[^"]*"/g, '');
  checkColumns(1 + Math.max(...SEPARATORS.map((separator) => occurrences(separator, bare))));
}

const isMarkup = (text: string): boolean => /^\s*(?:\{\s*"[^"\n]*"\s*:|\[\s*\{|<\?xml|<!doctype|<html)/i.test(text);

function checkSeparator(given: string): string {
  const separator = SEPARATOR_NAMES.get(given.toLowerCase()) ?? given;
  if (separator.length === 1 && !'"\r\n\ufeff'.includes(separator)) return separator;
  throw new InputError('bad-separator', { text: given });
}

/** The most common number of cells in a row. Later rows win a tie, because the first rows may be titles. */
function commonestWidth(rows: string[][]): number {
  const counts = new Map<number, number>();
  let commonest = 0;
  for (const { length } of rows) {
    counts.set(length, (counts.get(length) ?? 0) + 1);
    if (counts.get(length)! >= (counts.get(commonest) ?? 0)) commonest = length;
  }
  return commonest;
}

/**
 * Picks the separator that gives rows of equal width and leaves no other separator inside text cells. Papa Parse's own
 * guess uses only the width, so it cannot tell whether `1,5;2,5` is split by commas or by semicolons.
 */
function guessSeparator(chunk: Lines): string {
  const reader = new CellReader({ type: 'number', basic: true });
  const isClean = (cell: string): boolean => !/[,;\t|"]/.test(cell) || reader.formOf(cell) >= Form.Number;
  const score = (separator: string): number => {
    if (!chunk.text.includes(separator)) return 0;
    const { rows } = splitRecords(chunk, separator);
    const width = commonestWidth(rows);
    if (width < 2) return 0;
    const even = rows.filter((row) => row.length === width);
    const cells = even.slice(0, 20).flatMap((row) => row.slice(0, 50));
    return (even.length / rows.length) * (0.5 + cells.filter(isClean).length / cells.length);
  };
  const scores = SEPARATORS.map(score);
  const best = Math.max(...scores);
  if (best > 0) return SEPARATORS[scores.indexOf(best)];
  return score(SPACES) > 1.3 ? SPACES : SEPARATORS[0];
}
