// What `predict`, `balance` and `train` say once their file is written.
import { errorOf, messageOf, type Diagnostic } from '../diagnostics/diagnostic';
import { countOf } from '../diagnostics/wording';
import { STANDARD_STREAM } from '../io/bytes/pipes';
import type { TextTable } from '../io/report/text';
import { nameAsFlag } from '../protocol/command-line';
import { print, printNote, sentences, table } from './terminal';

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  for (const diagnostic of diagnostics) printNote(messageOf(errorOf(diagnostic), nameAsFlag));
}

/** If the rows went to stdout, the summary goes to stderr so that it does not mix with them. */
export function printWritten(counts: TextTable, rowCount: number, out: string): void {
  const isPiped = out === STANDARD_STREAM;
  const blocks = [
    table(counts),
    sentences([`Wrote ${countOf(rowCount, 'row')} to ${isPiped ? 'standard output' : out}.`]),
  ];
  if (isPiped) blocks.join('\n\n').split('\n').forEach(printNote);
  else print(blocks);
}
