import type { ColumnRole } from '../../engine/checks/features';
import type { ChosenRows } from '../../engine/checks/usable-rows';
import type { Table, TableColumn } from '../../engine/dataset/table';
import type { DatasetSummary } from '../../protocol/report/report';
import type { Assignment } from './assign-columns';

/** The report's account of the table and of all that was decided about it. */
export function summarise(
  table: Table,
  { target, reserved, unwanted }: Assignment & { target: TableColumn },
  verdicts: ReadonlyMap<TableColumn, ColumnRole>,
  { classes, classRows, classOf, positive, leftOut }: ChosenRows,
): DatasetSummary {
  const features = [...verdicts].flatMap(([{ spelling }, { feature }]) => (feature ? [{ ...feature, spelling }] : []));
  return {
    rows: classOf.length,
    positives: classRows[positive],
    target: target.name,
    positiveLabel: classes[positive],
    classes: classes.map((label, index) => ({ label, rows: classRows[index] })),
    features: features.map(({ column: { name, kind }, spelling, missing, distribution, notes }) => {
      return { name, kind, date: spelling.type === 'date', missing, distribution, notes };
    }),
    excluded: table.columns.flatMap((column) => {
      const own = verdicts.get(column)?.reason;
      const reason = reserved.get(column) ?? own ?? unwanted.get(column);
      return reason ? [{ name: column.name, reason, restorable: !reserved.has(column) && own !== 'empty' }] : [];
    }),
    rowsLeftOut: leftOut,
    giveAways: features.flatMap(({ column, leakage }) => (leakage ? [{ name: column.name, reason: leakage }] : [])),
    suggestions: [...verdicts.values()].flatMap(({ suggestion }) => suggestion ?? []),
    reading: table.reading,
  };
}
