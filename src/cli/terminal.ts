import type { TextTable } from '../io/report/text';
import { throttled, type JobControl } from '../jobs/control';

const BAR_WIDTH = 24;
const REDRAW_MS = 80;
const WIDEST_TEXT = 100;
/** Ctrl-C, a request to end, and the closing of the terminal. */
const CANCELLING = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Replaces control characters, so that text from a file cannot move the cursor, change colours or reverse the line. */
const printable = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ');

/** Prints a line on stderr, so that stdout holds only results. */
export function printNote(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Prints results on stdout, with an empty line between blocks. */
export function print(blocks: readonly string[]): void {
  process.stdout.write(`${blocks.join('\n\n')}\n`);
}

/** Puts each sentence on its own line. On a terminal, long ones are wrapped between words. */
export function sentences(lines: readonly string[]): string {
  const width = Math.min(WIDEST_TEXT, process.stdout.columns || WIDEST_TEXT);
  const lineEnd = new RegExp(`(?=.{${width}})(.{1,${width - 1}}) `, 'g');
  return lines
    .map((line) => (process.stdout.isTTY ? printable(line).replace(lineEnd, '$1\n') : printable(line)))
    .join('\n');
}

export function table(cells: TextTable): string {
  const [header, ...rows] = cells.map((row) => row.map(printable));
  const widths = header.map((title, c) => rows.reduce((most, row) => Math.max(most, row[c].length), title.length));
  const line = (row: string[]): string =>
    row.map((cell, c) => (c === 0 ? cell.padEnd(widths[c]) : cell.padStart(widths[c]))).join('  ');
  return [header, widths.map((width) => '─'.repeat(width)), ...rows].map(line).join('\n');
}

/** Runs a job that Ctrl-C cancels, with a progress bar if stderr is a terminal. A second Ctrl-C ends the process. */
export async function withProgress<T>(
  job: (control: Pick<JobControl, 'signal' | 'onProgress'>) => Promise<T>,
): Promise<T> {
  const cancellation = new AbortController();
  const cancel = (): void => cancellation.abort();
  const { stderr } = process;
  const draw = throttled(REDRAW_MS, ({ fraction, message }) => {
    const bar = '█'.repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    const line = `${bar} ${String(Math.floor(fraction * 100)).padStart(3)}% ${printable(message)}`;
    stderr.write(`\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
  });
  for (const signal of CANCELLING) process.once(signal, cancel);
  try {
    return await job({ signal: cancellation.signal, onProgress: stderr.isTTY ? draw : undefined });
  } finally {
    for (const signal of CANCELLING) process.off(signal, cancel);
    if (stderr.isTTY) stderr.write('\r\x1b[K');
  }
}
