import { parseArff } from './arff';
import { lastRecordEnd, parseCsv, quoteFault } from './csv';
import { afterLines, countLineEnds, type Layout, type RecordBatch, type TextChunk } from './layout';
import { cellTooLong, limits, rowTooLong } from './limits';

/** A piece of an input that any thread can turn into records. Rows given in memory are records already. */
export type Chunk = TextChunk | RecordBatch;

const CHUNK_LENGTH = 250_000;
/** Work per chunk grows with the columns too, so wide tables get longer chunks. */
const LENGTH_PER_COLUMN = 200;

/** Without a byte-order mark and with `\n` for every line end: Papa Parse merges rows if they are mixed. */
export async function* normalised(pieces: AsyncIterable<string> | Iterable<string>): AsyncGenerator<string> {
  let [atStart, afterReturn] = [true, false];
  for await (const piece of pieces) {
    if (piece === '') continue;
    const skip = (atStart && piece[0] === '\ufeff') || (afterReturn && piece[0] === '\n');
    [atStart, afterReturn] = [false, piece.endsWith('\r')];
    const text = skip ? piece.slice(1) : piece;
    yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  }
}

/** Cuts the data rows into chunks of whole records. */
export async function* cutIntoChunks(pieces: AsyncIterable<string>, layout: Layout): AsyncGenerator<TextChunk> {
  const length = Math.max(CHUNK_LENGTH, LENGTH_PER_COLUMN * layout.width);
  let [pending, firstLine] = ['', 1];
  for await (const piece of pieces) {
    pending += piece;
    if (firstLine < layout.dataLine) {
      const start = afterLines(pending, layout.dataLine - firstLine);
      firstLine += countLineEnds(pending, start);
      pending = pending.slice(start);
    }
    if (pending.length < length) continue;
    const { end, openQuote } =
      layout.format === 'csv'
        ? lastRecordEnd(pending, layout.separator)
        : { end: pending.lastIndexOf('\n') + 1, openQuote: -1 };
    const text = pending.slice(0, end);
    if (end > 0) yield { text, firstLine };
    if (openQuote >= 0 && pending.length - openQuote > limits.cellLength + 2) {
      const line = firstLine + countLineEnds(pending, openQuote);
      throw pending.includes('\n', openQuote) ? quoteFault(line) : cellTooLong(line);
    }
    firstLine += countLineEnds(text);
    pending = pending.slice(end);
    if (pending.length > limits.rowLength) throw rowTooLong(firstLine);
  }
  // A DOS end-of-file mark is not a row.
  if (pending !== '') yield { text: `${pending.endsWith('\x1a') ? pending.slice(0, -1) : pending}\n`, firstLine };
}

/** About the first `lines` lines of a chunk. */
export function startOf(chunk: Chunk, { format, separator }: Layout, lines: number): Chunk {
  if ('rows' in chunk) return { rows: chunk.rows.slice(0, lines), lines: chunk.lines };
  const text = chunk.text.slice(0, afterLines(chunk.text, lines));
  return { ...chunk, text: format === 'csv' ? text.slice(0, lastRecordEnd(text, separator).end) : text };
}

export function recordsOf(chunk: Chunk, layout: Layout): RecordBatch {
  if ('rows' in chunk) return chunk;
  const batch = layout.format === 'csv' ? parseCsv(chunk, layout) : parseArff(chunk, layout);
  if (chunk.text.length > limits.cellLength) {
    const long = batch.rows.findIndex((row) => row.some((cell) => cell.length > limits.cellLength));
    if (long >= 0) throw cellTooLong(batch.lines[long]);
  }
  return batch;
}
