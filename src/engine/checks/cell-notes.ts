// What the user should know about cells that were not taken as they are written.
import { note, warning, type Diagnostic } from '../../diagnostics/diagnostic';
import { BLANK_LABEL } from '../dataset/labels';
import type { TableColumn } from '../dataset/table';

export function cellNotes({ name: column, format, parseFailures, limits, merged }: TableColumn): Diagnostic[] {
  const notes = [];
  if (parseFailures) {
    const { count: cells, cell, line } = parseFailures;
    notes.push(warning('parse-failures', { column, cells, cell, line, type: format.type }));
  }
  if (limits) notes.push(note('limits-read', { column, cells: limits.count, cell: limits.cell }));
  if (merged)
    notes.push(note('spellings-merged', { column, cells: merged.count, cell: merged.cell, label: merged.label }));
  if (format.naIsCode) notes.push(note('na-is-code', { column }));
  return notes;
}

export function labelNotes(target: TableColumn, classes: readonly string[]): Diagnostic[] {
  const notes = cellNotes({ ...target, format: { type: target.format.type } });
  const blankIsClass = classes.includes(BLANK_LABEL) && !target.levels.includes(BLANK_LABEL);
  const label = classes.find((other) => other !== BLANK_LABEL)!;
  return blankIsClass ? [...notes, warning('blank-is-class', { column: target.name, label })] : notes;
}
