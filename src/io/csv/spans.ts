// Finding the cells of CSV text that needs no parser, without making a string of each.
import { limits } from '../limits';
import { consecutiveLines, type Batch, type Spans } from '../table-source';
import type { TextChunk } from '../text/text-table';
import { isBlank, SPACES, type CsvLayout } from './records';

const LINE_END = 0x0a;

/**
 * Returns nothing unless each line is one row of unquoted cells, as many as the table has columns. Such text is the
 * bulk of most large files, and the rest goes through Papa Parse.
 */
export function findSpans({ text, lineCount, layout }: TextChunk<CsvLayout>): Spans | undefined {
  const { separator, width, headerCells } = layout;
  if (separator === SPACES || width < 2 || text.length > limits.cellLength || text.includes('"')) return undefined;
  const starts = new Int32Array(Math.min(lineCount * width, text.length) + 1);
  const header = headerCells?.join(separator);
  let cells = 0;
  for (let start = 0; start < text.length;) {
    const end = text.indexOf('\n', start);
    if (end === start && text.slice(end).trim() === '') break;
    const line = text.slice(start, end);
    const expected = cells + width;
    cells = markCells(text, start, separator.charCodeAt(0), starts, cells);
    const startsBlank = line[0] === separator || isBlank(line.slice(0, 1));
    if (cells !== expected || line === header || (startsBlank && line.split(separator).every(isBlank)))
      return undefined;
    start = end + 1;
  }
  return { text, width, starts: starts.subarray(0, cells + 1) };
}

/** Records where the cell after each cell of one line starts, and returns the new number of cells. */
function markCells(text: string, start: number, separator: number, starts: Int32Array, cells: number): number {
  for (let at = start; ; at++) {
    const code = text.charCodeAt(at);
    if (code !== separator && code !== LINE_END) continue;
    starts[++cells] = at + 1;
    if (code === LINE_END) return cells;
  }
}

export function batchOfSpans({ text, starts, width }: Spans, firstLine: number): Batch {
  const lines = consecutiveLines(firstLine, (starts.length - 1) / width);
  const cellAt = (cell: number): string => text.slice(starts[cell], starts[cell + 1] - 1);
  const rowAt = (row: number): string[] => Array.from({ length: width }, (_, column) => cellAt(row * width + column));
  let all: string[][] | undefined;
  return {
    rowCount: lines.length,
    lines,
    column: (column) => lines.map((_, row) => cellAt(row * width + column)),
    rows: (positions) => positions?.map(rowAt) ?? (all ??= lines.map((_, row) => rowAt(row))),
  };
}
