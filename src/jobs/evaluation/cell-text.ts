// A feature's values as its table would write them.
import { note, word } from '../../diagnostics/diagnostic';
import { showDate, showNumber } from '../../engine/checks/distribution';
import type { Column } from '../../engine/dataset/dataset';
import type { ColumnSpec } from '../../engine/dataset/table';

export const isDate = ({ name }: Column, specs: readonly ColumnSpec[]): boolean =>
  specs.find((spec) => spec.name === name)?.spelling.type === 'date';

export function cellWriterFor(column: Column, specs: readonly ColumnSpec[]): (value: number) => string {
  const date = isDate(column, specs);
  return (value) => {
    if (Number.isNaN(value)) return word(note('blank-cells'));
    // A category that the model never saw has no name here.
    if (column.kind === 'categorical') return column.levels[value] ?? word(note('other-categories'));
    return date ? showDate(value, { min: Math.min(0, value), max: Math.max(0, value) }) : showNumber(value);
  };
}
