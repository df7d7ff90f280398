// Files in each format, made without the product's own writers.
import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';

export type Value = string | number | boolean | Date | null;
/** A cell's XML after its address, for what a plain value cannot say. */
type Raw = { xml: string };

const SPREADSHEET = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

function cellXml(cell: Value | Raw, address: string): string {
  if (cell === null) return '';
  const start = `<c r="${address}"`;
  if (cell instanceof Date) return `${start} s="1"><v>${cell.getTime() / 86_400_000 + 25_569}</v></c>`;
  if (typeof cell === 'object') return `${start} ${cell.xml}</c>`;
  if (typeof cell !== 'string') return `${start} t="${typeof cell === 'number' ? 'n' : 'b'}"><v>${+cell}</v></c>`;
  return `${start} t="inlineStr"><is><t>${cell.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</t></is></c>`;
}

/** A sheet is its rows, or the XML of its rows. Style 1 is a date. */
export function workbook(sheets: Record<string, (Value | Raw)[][] | string>, properties = ''): Buffer {
  const names = Object.keys(sheets);
  const rowXml = (row: (Value | Raw)[], r: number) =>
    `<row r="${r + 1}">${row.map((cell, c) => cellXml(cell, String.fromCharCode(65 + c) + (r + 1))).join('')}</row>`;
  return zip({
    'xl/workbook.xml': `<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATIONS}"><workbookPr ${properties}/><sheets>${names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="s${i}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, i) => `<Relationship Id="s${i}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${i}.xml"/>`).join('')}</Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      Object.values(sheets).map((rows, i) => [
        `xl/worksheets/sheet${i}.xml`,
        `<worksheet><sheetData>${typeof rows === 'string' ? rows : rows.map(rowXml).join('')}</sheetData></worksheet>`,
      ]),
    ),
  });
}

export const zip = (files: Record<string, string>, level: 0 | 6 = 6): Buffer =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), {
      level,
      mtime: '2024-01-01',
    }),
  );

export const parquet = (options): Buffer => Buffer.from(parquetWriteBuffer(options));

const csvCell = (cell: Value): string =>
  cell instanceof Date
    ? cell.toISOString()
    : /[",]/.test(`${cell}`)
      ? `"${`${cell}`.replaceAll('"', '""')}"`
      : `${cell ?? ''}`;

/** One table, with its header first, by the name of each kind of file. */
export function inEveryFormat(rows: Value[][]): Record<string, Buffer> {
  const text = rows.map((row) => `${row.map(csvCell).join(',')}\n`).join('');
  const columnData = rows[0].map((name, c) => ({ name, data: rows.slice(1).map((row) => row[c]) }));
  return {
    'table.csv': Buffer.from(text),
    'table.csv.gz': gzipSync(text),
    'table.zip': zip({ 'table.csv': text }),
    'table.xlsx': workbook({ Data: rows }),
    'table.parquet': parquet({ columnData, rowGroupSize: 17 }),
  };
}
