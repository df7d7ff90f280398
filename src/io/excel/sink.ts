// Writing a workbook of one sheet. Text is stored as text, so no cell is ever a formula.
import writeExcelFile, { type Cell as SheetCell } from 'write-excel-file/node';
import { InputError } from '../../diagnostics/diagnostic';
import { limits } from '../limits';
import type { OutputRows, OutputSchema, TableWriter } from '../table-sink';
import { isMidnight, textOf, type Batch, type Cell } from '../table-source';
import { storedCells, storedColumns } from '../typed/typed-output';
import { SHEET_COLUMNS, SHEET_ROWS } from './workbook';

const LONGEST_TEXT = 32_767;
/** Excel keeps only 15 digits of a number. */
const EXACT_BELOW = 1e15;
/** Excel has no earlier dates, or counts them wrongly. */
const FIRST_DATE = Date.UTC(1900, 2, 1);

export function excelWriter(schema: OutputSchema, name: string): TableWriter {
  const width = schema.source.columns.length + schema.added.length;
  const limit = width > SHEET_COLUMNS ? 0 : Math.min(SHEET_ROWS - 1, Math.floor(limits.writtenWorkbookCells / width));
  const tooLarge = () => new InputError('too-large-for-workbook', { file: name, limit, count: width });

  /** Stops the search for the columns' types as soon as the source alone is known to be too long. */
  async function* withinLimit(batches: AsyncIterable<Batch>): AsyncGenerator<Batch> {
    let rows = 0;
    for await (const batch of batches) {
      if ((rows += batch.rowCount) > limit && schema.keepsAllRows) throw tooLarge();
      yield batch;
    }
  }
  return {
    async *bytesOf(parts, sourceBatches) {
      const columns = await storedColumns(schema, withinLimit(sourceBatches()));
      const rows = [columns.map((column) => sheetCell(column.name, column.name))];
      for await (const part of parts) {
        const cells = storedCells(columns, part as OutputRows);
        if (rows.length - 1 + cells[0].length > limit) throw tooLarge();
        cells[0].forEach((_, row) => rows.push(columns.map((column, c) => sheetCell(cells[c][row], column.name))));
      }
      yield await writeExcelFile(rows, { sheet: schema.source.reading?.sheet, stickyRowsCount: 1 }).toBuffer();
    },
  };
}

function sheetCell(cell: Cell, column: string): SheetCell {
  if (cell === null || typeof cell === 'boolean') return cell;
  if (typeof cell === 'number' && Math.abs(cell) < EXACT_BELOW) return cell;
  if (cell instanceof Date && cell.getTime() >= FIRST_DATE) {
    return { value: cell, type: Date, format: isMidnight(cell) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss' };
  }
  const text = textOf(cell);
  if (text.length > LONGEST_TEXT) throw new InputError('too-long-for-workbook', { column, limit: LONGEST_TEXT });
  // In a workbook `_x0041_` stands for "A", unless its underscore is escaped in the same way.
  return text.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_');
}
