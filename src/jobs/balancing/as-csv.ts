import { ranges } from '../../engine/executor';
import { recordsOf, type Chunk } from '../../io/input/chunks';
import { cellWriter, csvLines, type CsvStyle } from '../../io/output/csv';
import { csvHeader, encode, headerOf } from '../../io/output/csv-file';
import { writeNumber, type NumberStyle } from '../../io/output/number-style';
import { TextBuffer } from '../../io/output/text-buffer';
import { verbatimLines } from '../../io/output/verbatim';
import { cellRules, changedValue, type CellRule, type Seeds } from './cell-rules';
import { MARKS, RowFates, type Copy } from './copy';
import type { NewRows } from './plan';

const CELLS_PER_WRITE = 50_000;

export async function* copyAsCsv(copy: Copy, style: CsvStyle): AsyncGenerator<Uint8Array> {
  const { input, renamed, balancing } = copy;
  const header = headerOf(input).map((cell, column) => renamed.get(input.headings[column].name) ?? cell);
  yield csvHeader([...header, ...MARKS], style);
  const seeds = new Map<number, string[]>();
  yield* realRows(copy, style, seeds);
  if (balancing.additions.length === 0) return;

  const text = new TextBuffer();
  const writeRow = newRowWriter(copy, style, seeds, text);
  for (const draw of balancing.additions) {
    const added = draw();
    for (const { start, end } of ranges(added.sources.length, Math.ceil(CELLS_PER_WRITE / input.layout.width))) {
      for (let row = start; row < end; row++) writeRow(added, row);
      copy.onRows(end - start);
      yield encode(text.take(), style);
    }
  }
}

/** Also fills `seeds`. */
async function* realRows(copy: Copy, style: CsvStyle, seeds: Map<number, string[]>): AsyncGenerator<Uint8Array> {
  const { layout } = copy.input;
  const { separator, lineEnd } = style;
  const fates = new RowFates(copy);
  const asWritten = verbatimLines(layout);
  const asLines = (chunk: Chunk): { lines: string[]; cellsAt: (positions: number[]) => string[][] } => {
    const lines = asWritten(chunk);
    if (lines && 'text' in chunk && fates.areLines(chunk.firstLine, lines.length)) {
      // Of lines that are copied as they stand, only the seeds need to be split into cells.
      const textAt = (positions: number[]): string => positions.map((at) => `${lines[at]}\n`).join('');
      return { lines, cellsAt: (positions) => recordsOf({ text: textAt(positions), firstLine: 1 }, layout).rows };
    }
    const { rows } = recordsOf(chunk, layout);
    // A cell that is not cloned keeps its whole chunk in memory.
    return { lines: csvLines(rows, style), cellsAt: (positions) => structuredClone(positions.map((at) => rows[at])) };
  };
  for await (const chunk of copy.input.chunks()) {
    const { lines, cellsAt } = asLines(chunk);
    const kept: string[] = [];
    const found: { row: number; index: number }[] = [];
    lines.forEach((line, index) => {
      const { keep, seed } = fates.next();
      if (seed !== undefined) found.push({ row: seed, index });
      if (keep) kept.push(`${line}${separator}0${separator}${fates.passed}${lineEnd}`);
    });
    const cells = cellsAt(found.map(({ index }) => index));
    found.forEach(({ row }, i) => seeds.set(row, cells[i]));
    copy.onRows(kept.length);
    yield encode(kept.join(''), style);
  }
  fates.checkUnchanged();
}

function newRowWriter(
  copy: Copy,
  style: CsvStyle,
  seeds: Seeds,
  text: TextBuffer,
): (added: NewRows, row: number) => void {
  const { separator, lineEnd } = style;
  const write = cellWriter(style);
  const rules = cellRules(copy, seeds).map((rule, column): CellRule =>
    rule.kind === 'number' ? { ...rule, style: quotedIfNeeded(rule.style, separator, style.quoted[column]) } : rule,
  );
  const written = new Map<number, string[]>();
  const cellsOf = (seed: number): string[] => {
    if (!written.has(seed)) written.set(seed, seeds.get(seed)!.map(write));
    return written.get(seed)!;
  };
  const [empty, mark] = [write(''), `1${separator}`];
  return ({ sources, values }, row) => {
    const cells = cellsOf(sources[row]);
    for (let column = 0; column < rules.length; column++) {
      const rule = rules[column];
      if (!values || rule.kind === 'copy') text.add(cells[column]);
      else if (rule.kind === 'empty') text.add(empty);
      else {
        const value = changedValue(rule, sources, values, row);
        if (Number.isNaN(value)) text.add(cells[column]);
        else if (rule.kind === 'number') writeNumber(value, rule.style, text);
        else text.add(cellsOf(rule.lender(value))[column]);
      }
      text.add(separator);
    }
    text.add(mark);
    text.addDigits(copy.prepared.tableRows[sources[row]] + 1, 1);
    text.add(lineEnd);
  };
}

function quotedIfNeeded(style: NumberStyle, separator: string, always = false): NumberStyle {
  const { decimal, groupMark, positive, negative } = style;
  const parts = [decimal, groupMark, ...positive, ...negative];
  if (!always && !parts.some((part) => part.includes(separator) || /["\n]/.test(part))) return style;
  const inQuotes = ([before, after]: readonly string[]) => [`"${before}`, `${after}"`] as const;
  return { ...style, positive: inQuotes(positive), negative: inQuotes(negative) };
}
