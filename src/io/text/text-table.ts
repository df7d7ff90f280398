// What CSV and ARFF share: reading the first lines of a text, and cutting the rest into chunks of whole records.
import { note, type InputError } from '../../diagnostics/diagnostic';
import type { ReadOptions } from '../../protocol/run-options';
import { hintsOf } from '../cells/column-format';
import { cellTooLong, limits, rowTooLong } from '../limits';
import type { Batch, Chunk, Dialect, TableSource } from '../table-source';
import type { TextSource } from './text-file';

const HEAD_LINES = 40;
const HEAD_LENGTH = 100_000;
const CHUNK_LENGTH = 80_000;
/** Each chunk has a fixed cost per column, so a wide table gets longer chunks. */
const LENGTH_PER_COLUMN = 200;

/** Whole records, with `\n` for every line end. */
export interface Lines {
  readonly text: string;
  readonly firstLine: number;
}

/** `layout` holds whatever else its format needs to parse the text. */
export interface TextChunk<Layout> extends Chunk, Lines {
  readonly layout: Layout;
  /** Whether no rows follow it. */
  readonly isLast: boolean;
}

/** Rows of text cells, with the line on which each starts. */
export interface Records {
  readonly rows: string[][];
  readonly lines: number[];
}

export interface OpenedText extends Pick<Dialect, 'bom' | 'lineEnd'> {
  readonly source: TextSource;
  /** The first lines of the text. The last of them is complete. */
  readonly head: string;
  readonly expectedLines: number;
}

/** What a format has worked out from the first lines. */
interface TextTable<Layout>
  extends
    Pick<TableSource, 'columns' | 'hasHeader' | 'notes'>,
    Pick<Dialect, 'separator' | 'namesSeparator' | 'quoted'> {
  readonly format: string;
  readonly layout: Layout;
  /** The lines before this one are titles and headers. */
  readonly dataLine: number;
  /** Where the last whole record ends in some lines, the first of which is `firstLine`. */
  readonly lastRecordEnd: (lines: Lines) => { end: number; fault?: InputError };
  readonly decode: (chunk: Chunk) => Batch;
}

export function textTableSource<Layout>(
  { source, head, expectedLines, bom, lineEnd }: OpenedText,
  table: TextTable<Layout>,
  options: ReadOptions,
): TableSource {
  const { origin, sha256, encoding, encodingGuessed, arriving, live = false } = source;
  const { columns, hasHeader, notes, format, separator, namesSeparator, quoted, dataLine } = table;
  const data = head.slice(afterLines(head, dataLine - 1));
  return {
    name: origin.name,
    columns,
    hasHeader,
    notes: encodingGuessed ? [note('encoding-guessed', { name: encoding }), ...notes] : notes,
    expectedRows: expectedLines,
    // Where commas separate the cells, they are unlikely to be the decimal mark too.
    hints: hintsOf(options, separator === ',' ? '.' : undefined),
    reading: { format, separator, encoding, ...(encodingGuessed && { encodingGuessed }) },
    dialect: { separator, namesSeparator, quoted, encoding, bom, lineEnd },
    head(rows) {
      const text = data.slice(0, afterLines(data, rows));
      return table.decode(
        chunkOf(table, text.slice(0, table.lastRecordEnd({ text, firstLine: dataLine }).end), dataLine, true),
      );
    },
    once: arriving !== undefined,
    live,
    chunks: () => cutIntoChunks(normalised(arriving ?? source.pieces()), table, live),
    origin,
    sha256,
  };
}

/**
 * Reads enough whole lines to show the table's shape.
 * @param isEnough Returns false while the format needs more lines.
 */
export async function readHead(
  source: TextSource,
  isEnough: (head: string) => boolean = () => true,
): Promise<OpenedText> {
  let [head, lines, lineStart] = ['', 0, 0];
  const found: { bom?: boolean; lineEnd?: string } = {};
  async function* observed(): AsyncGenerator<string> {
    for await (const piece of source.pieces()) {
      found.bom ??= piece.startsWith('\ufeff');
      found.lineEnd ??= /\r\n?|\n/.exec(piece)?.[0];
      yield piece;
    }
  }
  let whole = true;
  for await (const piece of normalised(observed())) {
    if (piece.includes('\n')) lineStart = head.length + piece.lastIndexOf('\n') + 1;
    head += piece;
    lines += countLineEnds(piece);
    if (head.length - lineStart > limits.rowLength) throw rowTooLong(lines + 1);
    whole = !(head.length >= HEAD_LENGTH && lines >= HEAD_LINES && isEnough(head)) && lineStart < limits.rowLength;
    if (!whole) break;
  }
  head = whole ? `${head}\n` : head.slice(0, lineStart);
  const characters = source.bytes / (/^utf-?16/i.test(source.encoding) ? 2 : 1);
  const expectedLines = Math.ceil(countLineEnds(head) * (whole ? 1 : characters / head.length));
  return { source, head, expectedLines, bom: found.bom ?? false, lineEnd: found.lineEnd ?? '\n' };
}

/**
 * Drops the byte-order mark and turns every line end into `\n`, because Papa Parse merges rows if line ends are mixed.
 */
async function* normalised(pieces: AsyncIterable<string> | Iterable<string>): AsyncGenerator<string> {
  let [atStart, afterReturn] = [true, false];
  for await (const piece of pieces) {
    if (piece === '') continue;
    const skip = (atStart && piece[0] === '\ufeff') || (afterReturn && piece[0] === '\n');
    [atStart, afterReturn] = [false, piece.endsWith('\r')];
    const text = skip ? piece.slice(1) : piece;
    yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  }
}

function chunkOf<Layout>(
  { format, layout }: TextTable<Layout>,
  text: string,
  firstLine: number,
  isLast = false,
): TextChunk<Layout> {
  return { format, layout, text, firstLine, isLast, lineCount: countLineEnds(text), length: text.length };
}

/**
 * Each chunk is held back until the next is complete, so that the last one holds the whole of any footer.
 * @param live Passes on each record as soon as it is whole, since its sender may be waiting for an answer.
 */
async function* cutIntoChunks<Layout>(
  pieces: AsyncIterable<string>,
  table: TextTable<Layout>,
  live: boolean,
): AsyncGenerator<Chunk> {
  const length = live ? 1 : Math.max(CHUNK_LENGTH, LENGTH_PER_COLUMN * table.columns.length);
  let [pending, firstLine] = ['', 1];
  let held: TextChunk<Layout> | undefined;
  for await (const piece of pieces) {
    pending += piece;
    if (firstLine < table.dataLine) {
      const start = afterLines(pending, table.dataLine - firstLine);
      firstLine += countLineEnds(pending, start);
      pending = pending.slice(start);
    }
    if (pending.length < length) continue;
    const { end, fault } = table.lastRecordEnd({ text: pending, firstLine });
    if (end > 0) {
      const chunk = chunkOf(table, pending.slice(0, end), firstLine);
      if (held) yield held;
      if (live) yield chunk;
      else held = chunk;
      firstLine += chunk.lineCount;
      pending = pending.slice(end);
    }
    const error = fault ?? (pending.length > limits.rowLength ? rowTooLong(firstLine) : undefined);
    if (!error) continue;
    if (held) yield held;
    throw error;
  }
  // A DOS end-of-file mark is not a row.
  const rest = (held?.text ?? '') + (pending.endsWith('\x1a') ? pending.slice(0, -1) : pending);
  if (rest !== '') yield chunkOf(table, `${rest}\n`, held?.firstLine ?? firstLine, true);
}

export function checkCellLengths({ text }: Lines, { rows, lines }: Records): void {
  if (text.length <= limits.cellLength) return;
  const long = rows.findIndex((row) => row.some((cell) => cell.length > limits.cellLength));
  if (long >= 0) throw cellTooLong(lines[long]);
}

export function occurrences(character: string, text: string, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0 && at < end; at = text.indexOf(character, at + 1)) count++;
  return count;
}

export const countLineEnds = (text: string, end?: number): number => occurrences('\n', text, end);

/** The position just after `count` lines, or the end. */
export function afterLines(text: string, count: number): number {
  let at = 0;
  for (let line = 0; line < count && at < text.length; line++) at = text.indexOf('\n', at) + 1 || text.length;
  return at;
}
