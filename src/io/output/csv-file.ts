import iconv from 'iconv-lite';
import type { DecimalMark } from '../../engine/dataset/table';
import { settleFormats, typeOf } from '../cells/spelling';
import { startOf } from '../input/chunks';
import type { Input } from '../input/input';
import { sampleFormCounts } from '../table/scan';
import { csvLines, type CsvStyle } from './csv';

const NO_BOM = { addBOM: false, stripBOM: false };
const SAMPLE_LINES = 200;

/**
 * Rows in memory and ARFF files have the plain CSV style.
 * @param added Text from elsewhere that will be written. If the input's encoding cannot hold it, UTF-8 is used.
 */
export function csvStyleOf(input: Input, added: readonly string[] = []): CsvStyle {
  const { encoding = 'UTF-8', bom = false, lineEnd = '\n' } = input.file ?? {};
  const style = { separator: input.layout.separator, encoding, bom, lineEnd, quoted: quotedColumns(input) };
  const fits = (text: string): boolean => iconv.decode(encode(text, style), style.encoding, NO_BOM) === text;
  return added.every(fits) ? style : { ...style, encoding: 'UTF-8', bom: true };
}

/** Judged from the first row. */
function quotedColumns({ head, layout }: Input): boolean[] {
  const start = startOf(head, layout, 1);
  if ('rows' in start || layout.format !== 'csv') return [];
  const { separator } = layout;
  // Quotes that a separator made necessary are dropped with it, so that cells and columns line up.
  const outline = start.text.replace(/"[^"]*"/g, (text) => (text.includes(separator) ? '' : '"'));
  return outline.split(separator).map((cell) => cell.trim() === '"');
}

/** Judged from the first rows. */
export function decimalMarkOf(input: Input): DecimalMark {
  const formCounts = sampleFormCounts(input, SAMPLE_LINES);
  return settleFormats(formCounts.map(typeOf), formCounts, input.hints).find(({ decimal }) => decimal)?.decimal ?? '.';
}

/** The input's own header, or the names given to its columns where it has none. */
export function headerOf({ layout, headings }: Input): string[] {
  return layout.headerCells?.slice() ?? headings.map(({ name }) => name);
}

export function encode(text: string, { encoding }: CsvStyle): Uint8Array {
  return iconv.encode(text, encoding, NO_BOM);
}

export function csvHeader(names: readonly string[], style: CsvStyle): Uint8Array {
  const quoted = new Array<boolean>(names.length).fill(style.quoted.includes(true));
  const [line] = csvLines([names], { separator: style.separator, quoted });
  return encode((style.bom ? '\ufeff' : '') + line + style.lineEnd, style);
}
