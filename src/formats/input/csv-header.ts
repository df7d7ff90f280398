import { categoryKey } from '../../engine/data/text';
import { CellReader, Form } from '../cells/cell-reader';
import { isBlank } from './csv';

const MAX_TITLE_ROWS = 30;
/** This many columns from each end are evidence enough. */
const EDGE_COLUMNS = 16;

/**
 * The row at which the table starts, below any titles, and whether it is a header.
 * @param given The user's word on whether there is a header.
 */
export function findHeader(rows: string[][], width: number, given?: boolean): { first: number; header: boolean } {
  const filled = rows.map((row) => row.filter((cell) => !isBlank(cell)).length);
  const usualFill = filled.toSorted((a, b) => a - b)[filled.length >> 1];
  const isTitle = (row: number): boolean =>
    2 * filled[row] <= usualFill ||
    2 * rows[row].length <= width ||
    (rows[row].length < width && /^#/.test(rows[row][0]));
  const isHeader = (row: number): boolean => looksLikeHeader(rows[row], rows.slice(row + 1));
  const differentCells = (row: number): number => new Set(rows[row].filter((cell) => !isBlank(cell))).size;

  let first = 0;
  while (first < Math.min(MAX_TITLE_ROWS, rows.length - 1) && isTitle(first)) first++;
  if (given !== false && isHeader(first)) {
    // Group names or export details may stand above the columns' own names.
    const givesWay = (row: number): boolean =>
      row + 2 < rows.length && differentCells(row + 1) > differentCells(row) && isHeader(row + 1);
    while (givesWay(first)) first++;
    return { first, header: true };
  }
  // With no header to mark the start, a sparse row may be data: only a lone cell of words is a title.
  const isLoneText = (row: string[]): boolean => width > 1 && row.length === 1 && /[\p{L}`]/u.test(row[0]);
  first = Math.max(
    0,
    rows.findIndex((row) => !isLoneText(row)),
  );
  return { first, header: given ?? isHeader(first) };
}

/** Each column votes: a word above numbers or a new word above repeating ones is a name; a cell like those below is data. */
function looksLikeHeader(row: string[], after: string[][]): boolean {
  const reader = new CellReader({ type: 'number' });
  const formOf = (cell: string): number => (
    reader.read(cell),
    reader.unit && reader.form === Form.Word ? Form.Number : reader.form
  );
  const below = after.filter((other) => other.some((cell, column) => cell !== row[column])).slice(0, 100);
  let [names, repeats] = [0, 0];
  const values: number[] = [];
  row.forEach((cell, column) => {
    if (column >= EDGE_COLUMNS && column < row.length - EDGE_COLUMNS) return;
    const form = formOf(cell);
    if (form === Form.Missing) return;
    const cells = below.map((other) => other[column] ?? '');
    const forms = cells.map(formOf);
    const words = cells.filter((_, index) => forms[index] === Form.Word || forms[index] === Form.Placeholder);
    const keys = new Set([...new Set(words)].map(categoryKey));
    if (keys.has(categoryKey(cell))) repeats++;
    else if (form >= Form.Number) values.push(reader.read(cell));
    else if (forms.filter((other) => other >= Form.Number).length > words.length) names += form === Form.Word ? 1 : 0;
    else if (words.length > 0 && 3 * keys.size <= words.length) names++;
  });
  if (repeats === 0 && isSequence(values) && (names > 0 || countsFromZero(row))) return true;
  return names > repeats + values.length || repeats + values.length === 0;
}

/** Years, wavelengths or positions that name columns. */
function isSequence(values: number[]): boolean {
  const steps = values.slice(1).map((value, index) => value - values[index]);
  return steps.length > 0 && steps.every((step) => step === 1 || (step > 0 && steps.length >= 5));
}

/** The header that pandas writes for unnamed columns. */
function countsFromZero(row: string[]): boolean {
  const cells = row[0] === '' ? row.slice(1) : row;
  return cells.length >= 4 && cells.every((cell, index) => cell === String(index));
}
