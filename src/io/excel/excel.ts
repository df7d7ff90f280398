// The Excel format: one sheet of an .xlsx workbook, held in memory.
import { InputError, note } from '../../diagnostics/diagnostic';
import { nameFinder } from '../../engine/dataset/names';
import { sum } from '../../engine/math/statistics';
import type { ReadOptions } from '../../protocol/run-options';
import type { InputFile } from '../bytes/file';
import { binaryKindOf } from '../bytes/signatures';
import { zipEntries } from '../bytes/zip';
import { hintsOf } from '../cells/column-format';
import type { TableFormat } from '../table-format';
import { columnOf, nameColumns, type TableSource } from '../table-source';
import { heldRows, typedChunk } from '../typed/typed-source';
import { filledCells, findTable } from './sheet-table';
import { excelWriter } from './sink';
import { isWorkbook, readSheets, type Sheet } from './workbook';

/** A protected workbook is wrapped in the container of the old format, with a stream of this name. */
const ENCRYPTED_STREAM = Buffer.from('EncryptedPackage', 'utf16le');

export const excelFormat: TableFormat = {
  id: 'xlsx',
  extensions: ['xlsx'],
  async open({ name, file }, options) {
    const kind = file && binaryKindOf(file.head);
    if (kind === 'xls' && (await isEncrypted(file!))) throw new InputError('password-protected', { file: name });
    const entries = kind === 'zip' ? await zipEntries(file!) : [];
    return isWorkbook(entries) ? sheetSource(file!, await readSheets(file!, entries), options) : undefined;
  },
  createWriter: excelWriter,
};

async function isEncrypted(file: InputFile): Promise<boolean> {
  for await (const bytes of file.pieces()) if (bytes.includes(ENCRYPTED_STREAM)) return true;
  return false;
}

function sheetSource(file: InputFile, all: Sheet[], options: ReadOptions): TableSource {
  const { name } = file.origin;
  const sheets = all
    .map((sheet) => ({ ...sheet, cells: sum(sheet.rows.map(filledCells)) }))
    .filter(({ cells }) => cells > 0);
  if (sheets.length === 0) throw new InputError('file-empty', { file: name });
  const names = sheets.map((sheet) => sheet.name);
  // A data dictionary has one row for each column of the table, so the table has more cells.
  const sheet =
    options.sheet === undefined
      ? sheets.reduce((fullest, other) => (other.cells > fullest.cells ? other : fullest))
      : sheets[nameFinder(names)(options.sheet)];
  if (!sheet) throw new InputError('no-such-sheet', { file: name, name: options.sheet!, names });
  const { header, width, rows, lines, notes } = findTable(sheet.rows, options.header);
  if (options.sheet === undefined && sheets.length > 1) {
    notes.unshift(note('sheet-chosen', { name: sheet.name, names: names.filter((other) => other !== sheet.name) }));
  }
  const columns = nameColumns(header ?? new Array<string>(width).fill(''));
  return {
    ...heldRows(rows.length, width, ({ start, end }) => {
      const part = rows.slice(start, end);
      const cells = columns.map((_, column) => columnOf(part, column));
      return typedChunk(cells, lines[start], lines.slice(start, end));
    }),
    name,
    columns,
    hasHeader: header !== undefined,
    hints: hintsOf(options),
    notes,
    reading: { format: 'xlsx', sheet: sheet.name },
    sheets: sheets.map(({ name, rows }) => ({ name, rows: rows.length, columns: rows[0].length })),
    origin: { ...file.origin, hasLines: false },
    sha256: file.sha256,
  };
}
