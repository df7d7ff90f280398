import { recordsOf } from '../../io/input/chunks';
import { roundedFor, writeNumber } from '../../io/output/number-style';
import { TextBuffer } from '../../io/output/text-buffer';
import type { Row, Source } from '../job';
import { rowAt } from '../source';
import { cellRules, changedValue } from './cell-rules';
import { RowFates, type Copy } from './copy';

export type BalancedRow = Row & { readonly synthetic: boolean; readonly source_row: number };

/** Real rows as they were given, and new ones whose values have the types of their source's. */
export async function copyAsObjects(copy: Copy, source: Source): Promise<BalancedRow[]> {
  const { input, prepared, balancing, renamed } = copy;
  const keys = Array.isArray(source) ? input.layout.headerCells! : input.headings.map(({ name }) => name);
  const columnOf = new Map(keys.map((key, column) => [key, column]));
  const objects: BalancedRow[] = [];
  const add = (row: Row, source_row: number, madeUp?: (value: Row[string], column: number) => Row[string]): void => {
    const entries = Object.entries(row).map(([key, value]) => {
      const column = columnOf.get(key)!;
      return [renamed.get(input.headings[column].name) ?? key, madeUp ? madeUp(value, column) : value] as const;
    });
    objects.push({ ...Object.fromEntries(entries), synthetic: madeUp !== undefined, source_row });
  };

  const fates = new RowFates(copy);
  const seeds = new Map<number, string[]>();
  for await (const chunk of input.chunks()) {
    const before = objects.length;
    for (const cells of recordsOf(chunk, input.layout).rows) {
      const { keep, seed } = fates.next();
      if (seed !== undefined) seeds.set(seed, cells);
      if (keep) add(rowAt(source, input, fates.passed - 1, cells), fates.passed);
    }
    copy.onRows(objects.length - before);
  }
  fates.checkUnchanged();

  const rules = cellRules(copy, seeds);
  const seedRows = new Map(
    [...seeds].map(([row, cells]) => [row, rowAt(source, input, prepared.tableRows[row], cells)]),
  );
  const text = new TextBuffer();
  for (const draw of balancing.additions) {
    const { sources, values } = draw();
    sources.forEach((seed, row) =>
      add(seedRows.get(seed)!, prepared.tableRows[seed] + 1, (original, column) => {
        const rule = rules[column];
        if (!values || rule.kind === 'copy') return original;
        if (rule.kind === 'empty') return null;
        const value = changedValue(rule, sources, values, row);
        if (Number.isNaN(value)) return original;
        if (rule.kind === 'borrow') return seedRows.get(rule.lender(value))![keys[column]];
        if (typeof original === 'number') return roundedFor(rule.style, value);
        writeNumber(value, rule.style, text);
        return text.take();
      }),
    );
    copy.onRows(sources.length);
  }
  return objects;
}
