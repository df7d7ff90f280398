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
  'no-header': (): string => 'There is no header, so the columns are named by position.',
  'repeated-headers': ({ count, line }: Params<'count' | 'line'>): string =>
    `Skipped ${countOf(count, 'repeat')} of the header, the first on line ${line}.`,
  'multiline-cells': ({ count, line }: Params<'count' | 'line'>): string =>
    `A quoted cell spans lines in ${countOf(count, 'row')}, the first on line ${line}.`,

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
  'nested-cell': ({ count, column }: Params<'count' | 'column'>): string =>
    `Row ${count} has a ${JSON.stringify(column)} that is not text, a number, a boolean or a date. Flatten it.`,

  // Cells
  'ambiguous-date': ({ line, cell, column }: Params<'line' | 'cell' | 'column'>, { option }: Context): string =>
    `Line ${line}: ${quote(cell)} in column ${quote(column)} could have the day or the month first. Say which with ${option('dateOrder', ['dmy', 'mdy'])}.`,
  'ambiguous-number': ({ line, cell, column }: Params<'line' | 'cell' | 'column'>, { option }: Context): string =>
    `Line ${line}: ${quote(cell)} in column ${quote(column)} could have a decimal mark or a thousands separator. Give the decimal mark with ${option('decimal', ['.', ','])}.`,
  'parse-failures': ({
    cells,
    cell,
    line,
    type,
  }: Params<'column' | 'cells' | 'cell' | 'line'> & { type: string }): string =>
    `Read ${countOf(cells, 'cell')} with no ${type} as missing, ${cells > 1 ? 'such as' : 'namely'} ${quote(cell)} on line ${line}.`,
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
  'test-unseen-categories': ({ cells }: Params<'column' | 'cells'>): string =>
    `In the test file, ${countOf(cells, 'cell')} had a category not seen in training, treated as rare.`,
  'test-parse-failures': ({ cells }: Params<'column' | 'cells'>): string =>
    `In the test file, ${countOf(cells, 'cell')} had no value of this kind, read as missing.`,
  'unseen-categories': ({ column, cells }: Params<'column' | 'cells'>): string =>
    `In ${quote(column)}, ${countOf(cells, 'cell')} had a category unseen in training, treated as rare.`,
  'new-parse-failures': ({ column, cells }: Params<'column' | 'cells'>): string =>
    `In ${quote(column)}, ${countOf(cells, 'cell')} had no value of the column’s kind, read as missing.`,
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
