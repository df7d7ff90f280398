import { InputError } from '../../diagnostics/errors';
import { counted, nameFinder, quote } from '../../engine/dataset/names';
import { nameColumns, type ColumnHeading, type Layout, type Opening, type RecordBatch, type TextChunk } from './layout';
import { checkColumns } from './limits';

const QUOTED = String.raw`'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"`;
const ATTRIBUTE = new RegExp(String.raw`^@attribute\s+(${QUOTED}|[^\s{]+)\s*(.*)$`, 'is');
/** A value, with its index in a sparse row, and what ends it. */
const VALUE = new RegExp(String.raw`((?:\d+\s+)?(?:${QUOTED})\s*|(?!['"])[^,]*)(,\s*|%.*$|$)`, 'ys');
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

const isIgnored = (line: string): boolean => line === '' || line.startsWith('%');

/** Weka's ARFF and KEEL's variant of it are known by their first line, whatever the file is called. */
export function isArff(head: string): boolean {
  const firstStatement = /^[ \t]*([^%\s].*)/m.exec(head)?.[1] ?? '';
  return /^@(?:relation|attribute)\s/i.test(firstStatement);
}

export const hasArffData = (head: string): boolean => /^[ \t]*@data\b/im.test(head);

export function openArff(name: string, head: string): Opening {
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
      const width = attributes.length;
      checkColumns(width);
      const headerCells = attributes.map((attribute) => attribute.name);
      const [inputs, outputs] = ['input', 'output'].map((role) => positionsOf(headerCells, listed.get(role)));
      const headings = nameColumns(headerCells).map((heading, column): ColumnHeading => {
        const role = outputs?.has(column) ? 'output' : inputs && !inputs.has(column) ? 'unused' : 'input';
        return { ...heading, role, declared: attributes[column].declared };
      });
      const sparseDefaults = attributes.map(({ declared }) => declared?.levels?.[0] ?? '0');
      const layout = { separator: ',', width, minWidth: width, dataLine: line + 1, headerCells, sparseDefaults };
      return { layout: { format: 'arff', ...layout }, headings, notes: [] };
    }
  }
  throw new InputError(
    `${name} starts like an ARFF file but lacks @attribute lines followed by @data. Export it again.`,
  );
}

function positionsOf(names: string[], list?: { names: string[]; line: number }): Set<number> | undefined {
  if (!list) return undefined;
  const find = nameFinder(names);
  const unknown = list.names.find((name) => find(name) < 0);
  if (unknown === undefined) return new Set(list.names.map(find));
  throw new InputError(
    `Line ${list.line} names ${quote(unknown)}, which no @attribute declares. Correct the name.`,
    list.line,
  );
}

function readAttribute(text: string, line: number): { name: string; declared: ColumnHeading['declared'] } {
  const [, written = '', type = ''] = ATTRIBUTE.exec(text) ?? [];
  const name = unquote(written);
  const levels = /^\{(.*)\}/s.exec(type)?.[1];
  if (levels !== undefined) return { name, declared: { type: 'text', levels: splitValues(levels, line).map(unquote) } };
  if (/^(?:numeric|real|integer)/i.test(type)) return { name, declared: { type: 'number' } };
  if (/^string\b/i.test(type)) return { name, declared: { type: 'text' } };
  if (/^date\b/i.test(type)) return { name, declared: undefined };
  throw new InputError(
    `Line ${line} should be "@attribute NAME TYPE", with the type numeric, string, date or {a, b, …}, or else "@data". It is ${quote(text)}.`,
    line,
  );
}

export function parseArff({ text, firstLine }: TextChunk, layout: Layout): RecordBatch {
  const batch: RecordBatch = { rows: [], lines: [] };
  for (const [index, untrimmed] of text.split('\n').entries()) {
    const [record, line] = [untrimmed.trim(), firstLine + index];
    if (isIgnored(record)) continue;
    const row = record.startsWith('{') ? sparseRow(record, line, layout) : splitValues(record, line).map(unquote);
    if (row.length === layout.width + 1 && row.at(-1) === '') row.pop();
    if (row.length !== layout.width) {
      throw new InputError(
        `Line ${line} has ${counted(row.length, 'value')}, but the header declares ${layout.width}. Write ? for a missing value, and quote any value that holds a comma.`,
        line,
      );
    }
    batch.rows.push(row);
    batch.lines.push(line);
  }
  return batch;
}

function sparseRow(record: string, line: number, { sparseDefaults = [] }: Layout): string[] {
  const row = [...sparseDefaults];
  for (const entry of splitValues(record.slice(1, -1), line)) {
    const [, column, value] = /^(\d+)\s+(.+)$/s.exec(entry.trim()) ?? [];
    if (record.endsWith('}') && entry === '') continue;
    if (!record.endsWith('}') || !(+column < row.length)) {
      throw new InputError(
        `Line ${line} is not a sparse row. Write it as {INDEX VALUE, …}, with indices from 0 to ${row.length - 1}.`,
        line,
      );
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
    if (!match)
      throw new InputError(`Line ${line} has a quote that is not closed at the end of its value. Close it.`, line);
    values.push(/^['"]/.test(match[1]) ? match[1] : match[1].replace(/\s%.*/s, ''));
    if (!match[2].startsWith(',') || values.at(-1) !== match[1]) return values;
  }
}

function unquote(written: string): string {
  const value = written.trim();
  if (value[0] !== "'" && value[0] !== '"') return value;
  return value.slice(1, -1).replace(/\\(.)/g, (_, character: string) => ESCAPES[character] ?? character);
}
