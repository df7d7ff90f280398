import type { Column } from '../../engine/dataset/dataset';
import type { ColumnSpec } from '../../engine/dataset/table';
import { sum } from '../../engine/math/statistics';

/** Puts batches of the same columns end to end. Each batch numbers its own free texts, so these are numbered again. */
export function joinColumns(
  specs: readonly ColumnSpec[],
  parts: readonly (readonly Column[])[],
  allocate: (length: number) => Float64Array = (length) => new Float64Array(length),
): Column[] {
  const rowCount = sum(parts.map(([{ values }]) => values.length));
  const cells = allocate(rowCount * specs.length);
  let filled = 0;
  return specs.map(({ name, kind, levels, holds }, c) => {
    const texts = new Map<string, number>();
    const numberOf = (text: string): number => texts.get(text) ?? texts.set(text, texts.size).size - 1;
    for (const { [c]: part } of parts) {
      const numbers = holds === 'text' ? part.levels.map(numberOf) : undefined;
      cells.set(numbers ? part.values.map((own) => numbers[own]) : part.values, filled);
      filled += part.values.length;
    }
    const values = cells.subarray(filled - rowCount, filled);
    return { name, kind, levels: holds === 'text' ? [...texts.keys()] : levels, values };
  });
}
