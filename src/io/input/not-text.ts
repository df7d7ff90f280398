import iconv from 'iconv-lite';
import { InputError } from '../../diagnostics/errors';

const BYTES_CHECKED = 4096;
const SIGNATURES: [start: string, kind: string, remedy: string][] = [
  ['PK\x03\x04', 'an Excel workbook or a zip archive', 'Save the sheet as CSV, or unpack it.'],
  ['\xd0\xcf\x11\xe0', 'an Excel workbook', 'Save the sheet as CSV.'],
  ['\x1f\x8b', 'a gzip archive', 'Unpack it first.'],
  ['PAR1\x15', 'a Parquet file', 'Export it as CSV.'],
  ['%PDF-', 'a PDF document', 'Export the table as CSV.'],
];

/** Refuses a binary file by its first bytes, and says what it is where that is known. */
export function requireText(name: string, head: Buffer, encoding: string): void {
  for (const [start, kind, remedy] of SIGNATURES) {
    if (head.toString('latin1', 0, start.length) !== start) continue;
    throw new InputError(`${name} is a binary file, ${kind}, not a text table. ${remedy}`);
  }
  if (iconv.encodingExists(encoding) && isPrintable(iconv.decode(head.subarray(0, BYTES_CHECKED), encoding))) return;
  throw new InputError(
    `${name} is a binary file, not a text table. Save it as CSV or, if it is text, give its --encoding.`,
  );
}

function isPrintable(text: string): boolean {
  if (/^[ -~\s]*$/.test(text)) return true;
  const unprintable = text.match(/[^\P{Cc}\t\r\n]|[\p{Co}\p{Cn}\ufffd]/gu)?.length ?? 0;
  return unprintable <= 2 + 0.05 * text.length;
}
