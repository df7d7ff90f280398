// Finding where a CSV table starts, and whether its first row is a header.
import { basicCategoryKey } from '../../engine/dataset/names';
import { CellReader, Form } from '../cells/cell-reader';
import { isBlank, isLoneText, usedWidth } from './records';

const MAX_TITLE_ROWS = 30;
const ROWS_BELOW = 60;
/** To save time on wide tables, only this many columns at each end are examined. */
const EDGE_COLUMNS = 16;

/** How the cells of one row compare with those below them. */
interface Votes {
  /** The number of words that stand above numbers or dates, which suggests a header. */
  aboveValues: number;
  /** The number of words above a column of repeated categories that are not among them, which suggests a header. */
  aboveCategories: number;
  /** The number of words that occur again lower in their column, which suggests data. */
  repeats: number;
  readonly values: number[];
}

/**
 * Finds the row at which the table starts, below any titles, and whether that row is a header.
 * @param given The `header` option, if the user set it.
 */
export function findHeader(rows: string[][], width: number, given?: boolean): { first: number; header: boolean } {
  const median = (numbers: number[]): number => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
  const filled = rows.map((row) => row.filter((cell) => !isBlank(cell)).length);
  const [usualFill, usualWidth] = [median(filled), median(rows.map(usedWidth))];
  const isSparse = (row: number): boolean => 2 * filled[row] <= usualFill || rows[row][0].startsWith('# ');
  const isTitle = (row: number): boolean => isSparse(row) || rows[row].length < usualWidth;

  const differentCells = (row: number): number => new Set(rows[row].filter((cell) => !isBlank(cell))).size;
  // Group names or export details may stand above the columns' own names.
  const givesWay = (row: number): boolean =>
    row + 2 < rows.length && differentCells(row + 1) > differentCells(row) && isClearHeader(votesOn(rows, row + 1));

  let first = 0;
  while (first < Math.min(MAX_TITLE_ROWS, rows.length - 1) && isTitle(first)) first++;
  const votes = votesOn(rows, first);
  // A slightly short row may be a broken header. It is skipped only if the row after the titles looks like a header.
  const canSkip =
    votes.aboveValues + votes.aboveCategories > 0 || rows.slice(0, first).every((_, row) => isSparse(row));
  if (given !== false && canSkip && looksLikeHeader(rows[first], votes)) {
    while (givesWay(first)) first++;
    return { first, header: true };
  }
  // Without a header, a sparse row may be data, so only a row with a single text cell is skipped as a title.
  first = Math.max(
    0,
    rows.findIndex((row) => width === 1 || !isLoneText(row)),
  );
  return { first, header: given ?? looksLikeHeader(rows[first], votesOn(rows, first)) };
}

/**
 * Whether the first row is a header with no name over a column of row names, as R writes it. Row names all differ, and
 * are in quotes or are row numbers. Any other short header is an error.
 */
export function lacksRowNamesHeading([names, ...rows]: string[][], firstCellIsQuoted: boolean): boolean {
  const width = names.length + 1;
  if (names.length < 2 || rows.some(({ length }) => length !== width)) return false;
  if (!rows.some((row) => usedWidth(row) === width)) return false;
  const rowNames = new Set(rows.map(([name]) => name));
  if (rowNames.size < rows.length || !(firstCellIsQuoted || rows.every(([name]) => /^\d+$/.test(name)))) return false;
  const { first, header } = findHeader([['', ...names], ...rows], width);
  return first === 0 && header;
}

const isClearHeader = ({ aboveValues, values }: Votes): boolean => aboveValues > 0 && values.length === 0;

function looksLikeHeader(row: string[], votes: Votes): boolean {
  const { aboveValues, aboveCategories, repeats, values } = votes;
  const [forHeader, forData] = [aboveValues + aboveCategories, repeats + values.length];
  if (isClearHeader(votes) || forHeader > forData || forData === 0) return true;
  return repeats === 0 && (countsFromZero(row) || (forHeader > 0 && isSequence(values)));
}

function votesOn(rows: string[][], index: number): Votes {
  const row = rows[index];
  const below = rows.slice(index + 1, index + ROWS_BELOW).filter((other) => other.some((cell, at) => cell !== row[at]));
  const votes: Votes = { aboveValues: 0, aboveCategories: 0, repeats: 0, values: [] };
  // `<18` and `Jan-15` are as common in names as in cells, so they count as words here.
  const reader = new CellReader({ type: 'number', basic: true });
  row.forEach((cell, column) => {
    if (column >= EDGE_COLUMNS && column < row.length - EDGE_COLUMNS) return;
    const words = new Set<string>();
    let [wordCells, valueCells, unitCells] = [0, 0, 0];
    for (const { [column]: other = '' } of below) {
      const form = words.has(other) ? Form.Word : reader.formOf(other);
      if (form >= Form.Number) {
        valueCells++;
        if (reader.unit !== undefined) unitCells++;
      } else if (form !== Form.Missing) {
        wordCells++;
        words.add(other);
      }
    }
    const value = reader.read(cell);
    const keys = new Set([...words].map(basicCategoryKey));
    if (reader.form === Form.Missing) return;
    // `3G` is a name, unless the cells below have units too.
    if (reader.form >= Form.Number && (reader.unit === undefined || unitCells > 0)) votes.values.push(value);
    else if (keys.has(basicCategoryKey(cell))) votes.repeats++;
    else if (valueCells > wordCells) votes.aboveValues += Number(reader.form !== Form.Placeholder);
    else if (wordCells > 0 && 3 * keys.size <= wordCells) votes.aboveCategories++;
  });
  return votes;
}

/** Whether the numbers rise like column names do when they are years, wavelengths or positions. */
function isSequence(values: number[]): boolean {
  const steps = values.slice(1).map((value, index) => value - values[index]);
  return steps.length > 0 && steps.every((step) => step === 1 || (step > 0 && steps.length >= 5));
}

/** Whether the row is 0, 1, 2, …, which is the header that pandas writes for unnamed columns. */
function countsFromZero(row: string[]): boolean {
  const cells = row[0] === '' ? row.slice(1) : row;
  return cells.length >= 4 && cells.every((cell, index) => cell === String(index));
}
