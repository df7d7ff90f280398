// Messages about the rows and cells of a table.
import type { Context, Params } from '../params';
import { countOf, quote, quoteAll } from '../wording';

export const readingMessages = {
  'file-empty': ({ file }: Params<'file'>): string => `${file} is empty. Choose a file with a table in it.`,
  'no-rows': ({ file }: Params<'file'>): string =>
    `${file} has a header but no rows. Choose a file with data under its header.`,
  'markup-file': ({ file }: Params<'file'>): string =>
    `${file} holds JSON, XML or HTML, not a table of separated cells. Export it as CSV.`,
  'bad-separator': ({ text }: Params<'text'>): string =>
    `${quote(text)} cannot be the separator. Give one character, or comma, semicolon, tab, pipe or space.`,
  'open-quote': ({ line }: Params<'line'>): string =>
    `Line ${line} has a quote that is not closed at the end of its cell. Close it, or write a quote inside a quoted cell as two ("").`,
  'row-too-wide': (
    { line, cells, total, text, header }: Params<'line' | 'cells' | 'total' | 'text'> & { header: boolean },
    { option }: Context,
  ): string =>
    `Line ${line} has ${countOf(cells, 'cell')}, but ${header ? 'the header has' : 'the other rows have'} ${total}. Put quotes around any cell that holds ${JSON.stringify(text)}, or check ${option('separator')}.`,
  'row-too-narrow': (
    { line, cells, total, header }: Params<'line' | 'cells' | 'total'> & { header: boolean },
    { option }: Context,
  ): string =>
    `Line ${line} has ${countOf(cells, 'cell')}, but ${header ? 'the header has' : 'the other rows have'} ${total}. Add the missing cells or delete the line, or check ${option('separator')}.`,
  'titles-skipped': ({ count, text }: Params<'count' | 'text'>): string =>
    `Skipped ${countOf(count, 'line')} above the table, starting with ${quote(text)}.`,
  'footer-skipped': ({ count, text }: Params<'count' | 'line' | 'text'>): string =>
    `Skipped ${countOf(count, 'line')} below the table, starting with ${quote(text)}.`,
  'units-skipped': ({ line, text }: Params<'line' | 'text'>): string =>
    `Skipped line ${line}, which gives the columns' units: ${quote(text)}.`,
  'row-names': (): string =>
    'The header has no name over the first column, so that is read as row names, as R writes them.',
  'no-header': (): string => 'There is no header, so the columns are named by position.',
  'repeated-headers': ({ count, line }: Params<'count' | 'line'>): string =>
    `Skipped ${countOf(count, 'repeat')} of the header, the first on line ${line}.`,
  'multiline-cells': ({ count, line }: Params<'count' | 'line'>): string =>
    `A quoted cell spans lines in ${countOf(count, 'row')}, the first on line ${line}.`,

  // Workbooks and Parquet
  'sheet-chosen': ({ name, names }: Params<'name' | 'names'>, { option }: Context): string =>
    `Read the sheet ${quote(name)}, which has the most cells. The workbook also has ${quoteAll(names)}: choose with ${option('sheet')}.`,
  'no-such-sheet': ({ file, name, names }: Params<'file' | 'name' | 'names'>, { option }: Context): string =>
    `${file} has no sheet ${quote(name)} with cells on it. Give ${option('sheet')} one of ${quoteAll(names)}.`,
  'nested-columns': ({ columns }: Params<'columns'>): string =>
    `Left out ${quoteAll(columns)}: a nested column holds lists or records, not one value in each row.`,
  'only-nested-columns': ({ file }: Params<'file'>): string =>
    `${file} has only nested columns, which hold lists or records. Flatten them to one value in each row.`,

  // ARFF and KEEL
  'arff-incomplete': ({ file }: Params<'file'>): string =>
    `${file} starts like an ARFF file but lacks @attribute lines followed by @data. Export it again.`,
  'arff-unknown-attribute': ({ line, column }: Params<'line' | 'column'>): string =>
    `Line ${line} names ${quote(column)}, which no @attribute declares. Correct the name.`,
  'arff-bad-attribute': ({ line, text }: Params<'line' | 'text'>): string =>
    `Line ${line} should be "@attribute NAME TYPE", with the type numeric, string, date or {a, b, …}, or else "@data". It is ${quote(text)}.`,
  'arff-row-width': ({ line, cells, total }: Params<'line' | 'cells' | 'total'>): string =>
    `Line ${line} has ${countOf(cells, 'value')}, but the header declares ${total}. Write ? for a missing value, and quote any value that holds a comma.`,
  'arff-bad-sparse-row': ({ line, max }: Params<'line' | 'max'>): string =>
    `Line ${line} is not a sparse row. Write it as {INDEX VALUE, …}, with indices from 0 to ${max}.`,
  'arff-open-quote': ({ line }: Params<'line'>): string =>
    `Line ${line} has a quote that is not closed at the end of its value. Close it.`,

  // Rows in memory
  'no-row-objects': (): string => 'The table is empty. Give rows as objects: [{ column: value, … }, …].',
  'row-not-an-object': ({ count }: Params<'count'>): string =>
    `Row ${count} is not an object. Give each row as { column: value, … }.`,
  'column-not-an-array': ({ column }: Params<'column'>): string =>
    `The column ${quote(column)} is not an array. Give each column as an array or a typed array.`,
  'columns-differ-in-length': ({
    column,
    count,
    other,
    total,
  }: Params<'column' | 'count' | 'other' | 'total'>): string =>
    `The column ${quote(column)} has ${countOf(count, 'cell')}, but ${quote(other)} has ${total}. Give columns of one length.`,
  'nested-cell': ({ count, column }: Params<'count' | 'column'>): string =>
    `Row ${count} has a ${JSON.stringify(column)} that is not text, a number, a boolean or a date. Flatten it.`,

  // Cells
  'ambiguous-date': ({ line, cell, column }: Params<'line' | 'cell' | 'column'>, { option }: Context): string =>
    `Line ${line}: ${quote(cell)} in column ${quote(column)} could have the day or the month first. Say which with ${option('dateOrder', ['dmy', 'mdy'])}.`,
  'ambiguous-number': ({ line, cell, column }: Params<'line' | 'cell' | 'column'>, { option }: Context): string =>
    `Line ${line}: ${quote(cell)} in column ${quote(column)} could have a decimal mark or a thousands separator. Give the decimal mark with ${option('decimal', ['.', ','])}.`,
  'parse-failures': ({
    column,
    cells,
    cell,
    line,
    type,
  }: Params<'column' | 'cells' | 'cell' | 'line'> & { type: string }): string =>
    `In ${quote(column)}, read ${countOf(cells, 'cell')} with no ${type} as missing, ${cells > 1 ? 'such as' : 'namely'} ${quote(cell)} on line ${line}.`,
  'limits-read': ({ column, cells, cell }: Params<'column' | 'cells' | 'cell'>): string =>
    `In ${quote(column)}, read ${countOf(cells, 'limit')}, such as ${quote(cell)}, as the nearest number that meets it.`,
  'spellings-merged': ({ column, cells, cell, label }: Params<'column' | 'cells' | 'cell' | 'label'>): string =>
    `In ${quote(column)}, merged ${countOf(cells, 'cell')} with a commoner spelling, such as ${quote(cell)} with ${quote(label)}.`,
  'na-is-code': ({ column }: Params<'column'>, { option }: Context): string =>
    `In ${quote(column)}, "NA" is read as a code like the others. If it means missing, list it in ${option('missing')}.`,
  'blank-is-class': ({ column, label }: Params<'column' | 'label'>): string =>
    `The target ${quote(column)} holds only ${quote(label)} and blanks, so blank is read as the other class.`,
  'date-order': ({ dayFirst }: Params<'column'> & { dayFirst: boolean }): string =>
    `In a date such as 01/02/2024, the ${dayFirst ? 'day' : 'month'} is read first.`,
  'unit-dropped': ({ text }: Params<'column' | 'text'>): string => `Read as numbers without the unit ${quote(text)}.`,

  // Test files and new rows
  'in-test-file': ({ cause }: Params<'cause'>, { word }: Context): string => `In the test file: ${word(cause)}`,
  'columns-missing': ({
    file,
    columns,
    names,
    header,
  }: Params<'file' | 'columns' | 'names'> & { header: boolean }): string =>
    `${file} lacks the column${columns.length > 1 ? 's' : ''} ${quoteAll(columns)}. ${header ? `Its columns are ${quoteAll(names)}.` : `It has no header and ${countOf(names.length, 'column')}.`} Add or rename columns to match the training file, or train again without ${columns.length > 1 ? 'them' : 'it'}.`,
  'column-changed-type': ({
    file,
    column,
    cell,
    line,
    type,
  }: Params<'file' | 'column' | 'cell' | 'line'> & { type: string }): string =>
    `Column ${quote(column)} held ${type}s in training, but in ${file} it holds cells such as ${quote(cell)} on line ${line}. Write it as in the training file.`,
  'unknown-test-label': ({ line, label, labels }: Params<'line' | 'label' | 'labels'>): string =>
    `Line ${line} has the label ${quote(label)}, but the training file has only ${quoteAll(labels)}. Spell the labels alike.`,
  'test-file-unlabelled': ({ file, column }: Params<'file' | 'column'>): string =>
    `${file} has no row with a label in ${quote(column)}. Choose a labelled file.`,
  'test-unseen-categories': ({ column, cells }: Params<'column' | 'cells'>): string =>
    `In the test file, ${countOf(cells, 'cell')} of ${quote(column)} had a category not seen in training, treated as rare.`,
  'test-parse-failures': ({ column, cells }: Params<'column' | 'cells'>): string =>
    `In the test file, ${countOf(cells, 'cell')} of ${quote(column)} had no value of its kind, read as missing.`,
  'unseen-categories': ({ column, cells }: Params<'column' | 'cells'>): string =>
    `In ${quote(column)}, ${countOf(cells, 'cell')} had a category unseen in training, treated as rare.`,
  'new-parse-failures': ({ column, cells }: Params<'column' | 'cells'>): string =>
    `In ${quote(column)}, ${countOf(cells, 'cell')} had no value of the column’s kind, read as missing.`,
  'probability-of-class': ({ name, column, label }: Params<'name' | 'column' | 'label'>): string =>
    `${quote(name)} is the chance that ${quote(column)} is ${quote(label)}.`,
  'probability-of-prediction': ({ name, other }: Params<'name' | 'other'>): string =>
    `${quote(name)} is the chance of the class in ${quote(other)}.`,
  'cells-guarded': ({ cell }: Params<'cell'>): string =>
    `Cells such as ${quote(cell)} got an apostrophe in front, so that a spreadsheet does not run them as formulas. An .xlsx or .parquet output needs none.`,
  'answers-renamed': ({ columns }: Params<'columns'>): string =>
    `The input already has a "probability" or "prediction" column, so the new ones are ${quoteAll(columns)}.`,

  // Balanced copies
  'already-balanced': ({ file }: Params<'file'>): string =>
    `${file} is already a balanced copy, with "synthetic" and "source_row". Balance the original.`,
  'ratio-already-met': (): string => 'The classes already meet the ratio.',
  'mark-renamed': ({ column, name }: Params<'column' | 'name'>): string =>
    `The input's own column ${quote(column)} is ${quote(name)} in the copy.`,
  'rows-copied-unbalanced': ({ rows, cause }: Params<'rows' | 'cause'>, { word }: Context): string =>
    `Copied ${countOf(rows, 'row')} without balancing. ${word(cause)}`,
};
