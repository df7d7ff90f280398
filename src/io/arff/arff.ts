// Weka's ARFF format, and KEEL's variant of it.
import { InputError } from '../../diagnostics/diagnostic';
import { nameFinder } from '../../engine/dataset/names';
import { checkColumns } from '../limits';
import type { TableFormat } from '../table-format';
import { batchOfRows, nameColumns, type Batch, type Chunk, type ColumnHeading } from '../table-source';
import {
  checkCellLengths,
  readHead,
  textTableSource,
  type Lines,
  type Records,
  type TextChunk,
} from '../text/text-table';

const QUOTED = String.raw`'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"`;
const WHOLLY_QUOTED = new RegExp(`^(?:${QUOTED})$`, 's');
const ATTRIBUTE = new RegExp(String.raw`^@attribute\s+(${QUOTED}|[^\s{]+)\s*(.*)$`, 'is');
const DATE_TYPE = new RegExp(String.raw`^date\b\s*(${QUOTED}|[^\s%]+)?`, 'i');
/** Matches one value, including its column index in a sparse row, and the comma or comment after it. */
const VALUE = new RegExp(String.raw`((?:\d+\s+)?(?:${QUOTED})\s*|(?!['"])[^,]*)(,\s*|%.*$|$)`, 'ys');
/** Matches one value of a row whose values are separated by spaces or tabs, or the comment after them. */
const SPACED_VALUE = new RegExp(String.raw`%.*|${QUOTED}|[^\s,%]+`, 'gs');
/** Matches the comment after a sparse row. */
const AFTER_BRACE = new RegExp(String.raw`^(\{(?:${QUOTED}|[^'"}])*\})\s*%.*`, 's');
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

const isIgnored = (line: string): boolean => line === '' || line.startsWith('%');

interface ArffLayout {
  /** For each column, the value of a cell that a sparse row leaves out. */
  readonly sparseDefaults: readonly string[];
}

export const arffFormat: TableFormat = {
  id: 'arff',
  extensions: ['dat', 'arff'],
  async open(input, options) {
    const start = await input.text();
    const firstStatement = /^[ \t]*([^%\s].*)/m.exec(start.head)?.[1] ?? '';
    if (!/^@(?:relation|attribute)\s/i.test(firstStatement)) return undefined;
    const text = hasData(start.head) ? start : await readHead(start.source, hasData);
    const { columns, dataLine } = readHeader(input.name, text.head);
    const layout: ArffLayout = { sparseDefaults: columns.map(({ declared }) => declared?.levels?.[0] ?? '0') };
    const lastRecordEnd = (lines: Lines) => ({ end: lines.text.lastIndexOf('\n') + 1 });
    const table = { format: 'arff', separator: ',', quoted: [], columns, hasHeader: true, notes: [], layout, dataLine };
    return textTableSource(text, { ...table, lastRecordEnd, decode: decodeArff }, options);
  },
  decode: decodeArff,
};

const hasData = (head: string): boolean => /^[ \t]*@data\b/im.test(head);

function readHeader(file: string, head: string): { columns: ColumnHeading[]; dataLine: number } {
  const attributes: { name: string; declared: ColumnHeading['declared'] }[] = [];
  const listed = new Map<string, { names: string[]; line: number }>();
  for (const [index, untrimmed] of head.split('\n').entries()) {
    const [text, line] = [untrimmed.trim(), index + 1];
    if (isIgnored(text) || /^@relation\b/i.test(text)) continue;
    const list = /^@(input|output)s?\s+(.*)/i.exec(text);
    if (list) listed.set(list[1].toLowerCase(), { names: splitValues(list[2], line).map(unquote), line });
    else if (!/^@data\b/i.test(text)) attributes.push(readAttribute(text, line));
    else if (attributes.length === 0) break;
    else {
      checkColumns(attributes.length);
      const headerCells = attributes.map((attribute) => attribute.name);
      const [inputs, outputs] = ['input', 'output'].map((role) => positionsOf(headerCells, listed.get(role)));
      const columns = nameColumns(headerCells).map((heading, column): ColumnHeading => {
        const role = outputs?.has(column) ? 'output' : inputs && !inputs.has(column) ? 'unused' : 'input';
        return { ...heading, role, declared: attributes[column].declared };
      });
      return { columns, dataLine: line + 1 };
    }
  }
  throw new InputError('arff-incomplete', { file });
}

function positionsOf(names: string[], list?: { names: string[]; line: number }): Set<number> | undefined {
  if (!list) return undefined;
  const find = nameFinder(names);
  const unknown = list.names.find((name) => find(name) < 0);
  if (unknown === undefined) return new Set(list.names.map(find));
  throw new InputError('arff-unknown-attribute', { line: list.line, column: unknown });
}

function readAttribute(text: string, line: number): { name: string; declared: ColumnHeading['declared'] } {
  const [, written = '', type = ''] = ATTRIBUTE.exec(text) ?? [];
  const name = unquote(written);
  const levels = /^\{(.*)\}/s.exec(type)?.[1];
  if (levels !== undefined) return { name, declared: { type: 'text', levels: splitValues(levels, line).map(unquote) } };
  if (/^(?:numeric|real|integer)/i.test(type)) return { name, declared: { type: 'number' } };
  if (/^string\b/i.test(type)) return { name, declared: { type: 'text' } };
  const date = DATE_TYPE.exec(type);
  if (date) return { name, declared: date[1] ? { type: 'date', pattern: unquote(date[1]) } : undefined };
  throw new InputError('arff-bad-attribute', { line, text });
}

function decodeArff(chunk: Chunk): Batch {
  const { text, firstLine, layout } = chunk as TextChunk<ArffLayout>;
  const width = layout.sparseDefaults.length;
  const batch: Records = { rows: [], lines: [] };
  for (const [index, untrimmed] of text.split('\n').entries()) {
    const [record, line] = [untrimmed.trim(), firstLine + index];
    if (isIgnored(record)) continue;
    const row = record.startsWith('{')
      ? sparseRow(record.replace(AFTER_BRACE, '$1'), line, layout)
      : denseRow(record, line, width);
    if (row.length !== width) {
      throw new InputError('arff-row-width', { line, cells: row.length, total: width });
    }
    batch.rows.push(row);
    batch.lines.push(line);
  }
  checkCellLengths({ text, firstLine }, batch);
  return batchOfRows(batch.rows, batch.lines);
}

/** Weka also separates values by spaces and tabs. KEEL has spaces inside values, so commas are tried first. */
function denseRow(record: string, line: number, width: number): string[] {
  const spaced = (): string[] | undefined => {
    const values = record.match(SPACED_VALUE)?.filter((value) => !value.startsWith('%'));
    const isOpen = (value: string): boolean => /^['"]/.test(value) && !WHOLLY_QUOTED.test(value);
    return values?.length === width && !values.some(isOpen) ? values : undefined;
  };
  // Two quoted values with no comma between them would look like a stray quote.
  const values = (/['"]\s+[^\s,%]/.test(record) && spaced()) || splitValues(record, line);
  if (values.length === width + 1 && values.at(-1) === '') values.pop();
  return (values.length < width ? (spaced() ?? values) : values).map(unquote);
}

function sparseRow(record: string, line: number, { sparseDefaults }: ArffLayout): string[] {
  const row = [...sparseDefaults];
  for (const entry of splitValues(record.slice(1, -1), line)) {
    const [, column, value] = /^(\d+)\s+(.+)$/s.exec(entry.trim()) ?? [];
    if (record.endsWith('}') && entry === '') continue;
    if (!record.endsWith('}') || !(+column < row.length)) {
      throw new InputError('arff-bad-sparse-row', { line, max: row.length - 1 });
    }
    row[+column] = unquote(value);
  }
  return row;
}

function splitValues(list: string, line: number): string[] {
  const text = list.trim();
  if (!/['"%]/.test(text)) return text.split(',');
  const values: string[] = [];
  for (VALUE.lastIndex = 0; ;) {
    const match = VALUE.exec(text);
    if (!match) throw new InputError('arff-open-quote', { line });
    values.push(/^['"]/.test(match[1]) ? match[1] : match[1].replace(/\s%.*/s, ''));
    if (!match[2].startsWith(',') || values.at(-1) !== match[1]) return values;
  }
}

function unquote(written: string): string {
  const value = written.trim();
  if (value[0] !== "'" && value[0] !== '"') return value;
  return value.slice(1, -1).replace(/\\(.)/g, (_, character: string) => ESCAPES[character] ?? character);
}
