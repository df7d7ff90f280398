// Messages about opening and saving files.
import type { Context, Params } from '../params';
import { formatCount, quote, quoteAll } from '../wording';

const SMALLER_TABLE = 'Keep all the rare rows and a sample of the others, or fewer columns.';

/** A zip, gzip or Parquet file is refused only when it is inside an archive. */
const BINARY_KINDS = {
  zip: 'an archive with a workbook or another archive in it. Unpack it first.',
  xls: 'an Excel workbook in the old .xls format. Save it as .xlsx or CSV.',
  gzip: 'an archive with another archive in it. Unpack it first.',
  parquet: 'an archive with a Parquet file in it. Unpack it first.',
  pdf: 'a PDF document, not a text table. Export the table as CSV.',
};
export type BinaryKind = keyof typeof BINARY_KINDS;

export const fileMessages = {
  unexpected: ({ detail }: Params<'detail'>): string => detail,
  'file-missing': ({ file }: Params<'file'>): string => `${file} does not exist. Check the name and the folder.`,
  'file-unreadable': ({ file, detail }: Params<'file' | 'detail'>): string =>
    `${file} cannot be read (${detail}). Check its permissions, and close any program that has locked it.`,
  'not-a-file': ({ file, folder }: Params<'file'> & { folder: boolean }): string =>
    `${file} is ${folder ? 'a folder' : 'a device'}. Choose a file with a table in it.`,
  'folder-unreadable': ({ file, detail }: Params<'file' | 'detail'>): string =>
    `Cannot read the folder ${file}: ${detail}`,
  'known-binary-file': ({ file, kind }: Params<'file'> & { kind: BinaryKind }): string =>
    `${file} is a binary file, ${BINARY_KINDS[kind]}`,
  'binary-file': ({ file }: Params<'file'>, { option }: Context): string =>
    `${file} is a binary file, not a text table. Save it as CSV or, if it is text, give its ${option('encoding')}.`,
  'unknown-encoding': ({ name }: Params<'name'>): string =>
    `${quote(name)} is not a known encoding. Try utf-8, utf-16le or windows-1252.`,
  'wrong-encoding': ({ file, name }: Params<'file' | 'name'>, { option }: Context): string =>
    `${file} has bytes that are not ${name} text. Save it as UTF-8, or give its ${option('encoding')}.`,
  'encoding-guessed': ({ name }: Params<'name'>, { option }: Context): string =>
    `The file is not Unicode, so its encoding was guessed to be ${name}. If letters look wrong, give its ${option('encoding')}.`,
  'file-changed': ({ file }: Params<'file'>): string => `${file} changed while it was being read. Try again.`,
  'changed-since-run': ({ file }: Params<'file'>): string =>
    `${file} has changed since this run, so its rows may have moved. Run it again.`,
  'no-such-row': ({ file, count }: Params<'file' | 'count'>): string => `${file} has no row at line ${count}.`,
  'file-damaged': ({ file, detail }: Params<'file', 'detail'>): string =>
    `${file} is damaged${detail ? ` (${quote(detail)})` : ''}. Export or download it again.`,
  'file-cut-short': ({ file }: Params<'file'>): string =>
    `${file} is damaged: its end is missing. Export or download it again.`,
  'password-protected': ({ file }: Params<'file'>): string =>
    `${file} is protected by a password. Save a copy without one.`,
  'zip-method': ({ file }: Params<'file'>): string =>
    `${file} is compressed by a method other than Deflate. Unpack it first.`,
  'zip-needs-one-table': ({ file, names }: Params<'file' | 'names'>): string =>
    names.length === 0
      ? `${file} is an archive with no table in it. Choose another file.`
      : `${file} is an archive of several files: ${quoteAll(names)}. Unpack it and choose one table.`,
  'nothing-piped': (): string => 'Nothing is piped to standard input. Pipe a table in, or name a file.',
  'cannot-spool': ({ file, name, detail }: Params<'file' | 'name' | 'detail'>): string =>
    `Cannot copy ${file} to the temporary folder ${name} (${detail}). Save the table to a file and name that.`,
  'no-tables': ({ names }: Params<'names'>): string =>
    `There are no tables to study. Name files, or a folder that holds ${names.join(', ')} files.`,

  // Limits
  'too-many-bytes': ({ file, value, limit }: Params<'file' | 'value' | 'limit'>): string =>
    `${file} has ${value.toFixed(1)} GB, over the limit of ${limit} GB. ${SMALLER_TABLE}`,
  'unpacks-too-large': ({ file, limit }: Params<'file' | 'limit'>): string =>
    `${file} unpacks to more than the limit of ${limit} GB. ${SMALLER_TABLE}`,
  'workbook-too-large': ({ file, limit, cells }: Params<'file' | 'limit' | 'cells'>): string =>
    `${file} is over the limit for a workbook, which is ${limit} MB unpacked and ${formatCount(cells)} cells, blank ones included. Save the table as CSV.`,
  'too-large-for-workbook': ({ file, limit, count }: Params<'file' | 'limit' | 'count'>): string =>
    `${file} would have more than ${formatCount(limit)} rows, the limit for a workbook of ${formatCount(count)} columns. Name a .csv or .parquet file.`,
  'too-long-for-workbook': ({ column, limit }: Params<'column' | 'limit'>): string =>
    `A cell of ${quote(column)} has more than the ${formatCount(limit)} characters that Excel allows. Name a .csv or .parquet file.`,
  'too-many-columns': ({ count, limit }: Params<'count' | 'limit', 'line'>, { option }: Context): string =>
    `The table has ${formatCount(count)} columns, over the limit of ${formatCount(limit)}. Remove some, or check ${option('separator')}.`,
  'too-many-rows': ({ file, limit }: Params<'file' | 'limit'>): string =>
    `${file} has more than ${formatCount(limit)} rows, the limit. ${SMALLER_TABLE}`,
  'too-many-cells': ({ file, limit, count }: Params<'file' | 'limit' | 'count'>): string =>
    `${file} has more than ${formatCount(limit)} rows, the limit for ${formatCount(count)} columns in this machine's memory. ${SMALLER_TABLE}`,
  'out-of-memory': ({ file }: Params<'file'>): string =>
    `${file} does not fit in the memory that this process may use. ${SMALLER_TABLE}`,
  'cell-too-long': ({ line, limit }: Params<'line' | 'limit'>): string =>
    `Line ${line} has a cell of more than ${formatCount(limit)} characters, which is the limit. Shorten it, or look there for a quote that is never closed.`,
  'row-too-long': ({ line, limit }: Params<'line' | 'limit'>): string =>
    `Line ${line} has more than ${formatCount(limit)} characters, the limit for a row. Check that the file is a table with one row a line.`,

  // Saving
  'output-not-a-file': ({ file }: Params<'file'>): string => `${file} is a folder or a device. Name a file to write.`,
  'output-is-input': ({ file }: Params<'file'>): string =>
    `${file} is an input of this job and is never overwritten. Choose another name.`,
  'output-exists': ({ file }: Params<'file'>, { option }: Context): string =>
    `${file} already exists. Choose another name, or add ${option('force')}.`,
  'outputs-share-name': (): string => 'Two outputs have the same file name. Give each its own.',
  'cannot-write': ({ file, detail }: Params<'file', 'detail'>): string =>
    `Cannot write ${file}: ${detail ?? 'its folder does not exist'}. Choose another place.`,

  // Reports and models
  'not-a-report': (): string => 'This is not an EvenKeel report. Evaluate a data file to make one.',
  'not-a-model': ({ file }: Params<'file'>): string =>
    `${file} is not an EvenKeel model. Choose a *.evenkeel-model.json file, or train one.`,
  'later-format': ({ name, value }: Params<'name' | 'value'>): string =>
    `This ${name} is in a later format (version ${value}). Update EvenKeel to open it.`,
  'damaged-report': ({ cause }: Params<'cause'>, { word }: Context): string =>
    `This report is damaged: ${word(cause)}. Evaluate the data again to make a new one.`,
  'damaged-model': ({ cause }: Params<'cause'>, { word }: Context): string =>
    `This model is damaged: ${word(cause)}. Train it again.`,
  'document-empty': (): string => 'it is empty',
  'document-cut-short': (): string => 'it is not complete JSON',
  'document-field-wrong': ({ name }: Params<'name'>): string => `"${name}" is missing or wrong`,
  'model-parts-mismatch': (): string => 'its parts do not fit together',
  'model-gives-no-score': (): string => 'it gives some rows no score',
  'model-too-large': (): string =>
    'The model is over the 512 MB that a model file can hold. Train a smaller method, such as boosting.',
  'export-needs-study': ({ name }: Params<'name'>): string =>
    `Only a study can be exported as ${name}. Export a report as json, html or markdown.`,
};
