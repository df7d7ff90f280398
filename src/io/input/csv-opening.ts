import { InputError } from '../../diagnostics/errors';
import { counted, quote } from '../../engine/dataset/names';
import type { ReadOptions } from '../../protocol/run-options';
import { CellReader, Form } from '../cells/cell-reader';
import { SPACES, splitRecords, usedWidth } from './csv';
import { findHeader } from './csv-header';
import { afterLines, countLineEnds, nameColumns, occurrences, type Opening, type TextChunk } from './layout';
import { checkColumns, limits } from './limits';

const SEPARATORS = [',', '\t', ';', '|'];
const SEPARATOR_NAMES = new Map(
  Object.entries({ comma: ',', semicolon: ';', tab: '\t', '\\t': '\t', pipe: '|', space: SPACES }),
);
const SAMPLE_LINES = 120;
const SAMPLE_LENGTH = 32_768;

/** Works out the separator, the titles and the header from the start of a file. */
export function openCsv(name: string, head: string, options: ReadOptions): Opening {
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
    throw new InputError(`${name} holds JSON, XML or HTML, not a table of separated cells. Export it as CSV.`);
  }
  const { first, header } = findHeader(rows, usualWidth, options.header);
  // A quote left open above the data would otherwise swallow it unnoticed.
  if (records.fault && header && records.fault.line! < (records.lines[first + 1] ?? Infinity)) throw records.fault;

  const headerCells = header ? rows[first] : undefined;
  const width = headerCells?.length ?? usualWidth;
  checkColumns(width, records.lines[first]);

  const minWidth = Math.min(width, Math.max(...rows.slice(first).map(usedWidth)));
  const headerLines = headerCells ? 1 + countLineEnds(headerCells.join('')) : 0;
  const dataLine = records.lines[first] + headerLines;
  const headings = nameColumns(headerCells ?? new Array<string>(width).fill(''));

  const notes = [];
  if (first > 0)
    notes.push(`Skipped ${counted(first, 'line')} above the table, starting with ${quote(rows[0].join(' '))}.`);
  if (!header) notes.push('There is no header, so the columns are named by position.');
  return { layout: { format: 'csv', separator, width, minWidth, dataLine, headerCells }, headings, notes };
}

const empty = (name: string): InputError => new InputError(`${name} is empty. Choose a file with a table in it.`);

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
  throw new InputError(
    `${quote(given)} cannot be the separator. Give one character, or comma, semicolon, tab, pipe or space.`,
  );
}

/** Later rows win a tie, because titles come first. */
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
 * The separator that gives rows of one width and clean cells. Width alone, which Papa Parse goes by,
 * cannot tell `1,5;2,5` from `a;b,c;d`.
 */
function guessSeparator(chunk: TextChunk): string {
  const reader = new CellReader({ type: 'number' });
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
