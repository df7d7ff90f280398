import type { ColumnSpec } from '../../engine/data/column-spec';
import { type Column, gather, indices } from '../../engine/data/dataset';
import { InputError } from '../../engine/data/errors';
import { type Labelling, labelRows, NO_CLASS } from '../../engine/data/prepare/classes';
import { asCategories, atRows, examineColumns, type Verdict } from '../../engine/data/prepare/features';
import { balancedCopyOf, RowSelection, SYNTHETIC_REASON } from '../../engine/data/prepare/rows';
import { requireReadable, type Table, type TableColumn, type TableSource } from '../../engine/data/table';
import { ranges, runHere, type Runner } from '../../engine/data/task';
import { quote, quoteAll } from '../../engine/data/text';
import type { DatasetSummary } from '../../formats/report/dataset';
import type { EvaluateOptions } from '../../formats/run-options';
import { assignColumns, type Assignment } from './assign-columns';

/** A table ready to learn from. Every array has one entry for each row used. */
export interface Prepared {
  /** The features, in shared memory. */
  readonly columns: Column[];
  /** How to read each of `columns` from another file. */
  readonly specs: ColumnSpec[];
  /** An index into `classes`, in shared memory. With two classes these are the labels of a `Dataset`. */
  readonly classOf: Uint8Array;
  readonly classes: string[];
  /** `classes[0]` stands for several labels. */
  readonly againstRest: boolean;
  readonly lines: Int32Array;
  /** Each row's position among all the rows of its file. */
  readonly tableRows: Int32Array;
  readonly summary: DatasetSummary;
  readonly source: TableSource;
  /** The fold column, with no cell missing. */
  readonly folds?: Column;
  /** Equal for the rows of one group, and NaN where the cell is missing. */
  readonly groups?: Float64Array;
  readonly times?: Float64Array;
  /** With a test file, the position of its first row. Its rows follow the training rows. */
  readonly testFrom?: number;
}

const CELLS_PER_TASK = 500_000;

export async function prepare(
  table: Table,
  options: EvaluateOptions & { target: string },
  run: Runner,
): Promise<Prepared> {
  const assignment = assignColumns(table, options);
  const { target, fold, group, time, reserved, unwanted, included } = assignment;
  if (table.columns.length === 1) {
    throw new InputError(
      `${table.source.name} has only one column, so there is nothing to predict it from. If it should have more, give its --separator.`,
    );
  }
  const { selection, labelling } = selectRows(table, assignment, options.positive);
  const { rows } = selection;
  const { classes, classOf, positive, againstRest } = labelling;
  const tableRows = rows ?? indices(table.lines.length);
  const lines = gather(table.lines, tableRows);

  const candidates = table.columns.filter((column) => column !== target && !reserved.has(column));
  const requests = candidates.map((column) => ({
    column,
    isFirst: column === table.columns[0],
    wanted: included.has(column) || (unwanted.has(column) ? false : undefined),
  }));
  const named = { classOf, classCount: classes.length, names: classes, positive };
  const parts = ranges(requests.length, CELLS_PER_TASK / lines.length).map(({ start, end }, _, all) =>
    (all.length > 1 || lines.length > CELLS_PER_TASK ? run : runHere)(examineColumns, {
      requests: requests.slice(start, end),
      rows,
      classes: named,
    }),
  );
  const verdicts = new Map((await Promise.all(parts)).flat().map((verdict, index) => [candidates[index], verdict]));
  const summary = summarise(table, assignment, verdicts, labelling, selection);
  const features = [...verdicts].flatMap(([read, { feature }]) => (feature ? [{ read, column: feature.column }] : []));
  if (features.length === 0) {
    const reasons = summary.excluded.slice(0, 8).map(({ name, reason }) => `${quote(name)} (${reason})`);
    throw new InputError(
      `No column is left to predict from. Left out: ${reasons.join(', ')}. Keep one with --include.`,
    );
  }
  for (const { read } of features) requireReadable(read);

  return {
    columns: features.map(({ column }) => column),
    specs: features.map(({ read, column }) => ({
      name: read.name,
      kind: column.kind,
      levels: [...column.levels],
      spelling: read.spelling,
    })),
    ...{ classOf, classes, againstRest, lines, tableRows, summary },
    source: table.source,
    folds: fold && asCategories(requireFilled(atRows(fold, rows), lines)),
    groups: group && atRows(group, rows).values,
    times: time && atRows(time, rows).values,
  };
}

function selectRows(table: Table, { target, time }: Assignment, positive?: string) {
  const selection = new RowSelection(table);
  const balanced = balancedCopyOf(table);
  const label = (): Labelling => labelRows(atRows(target!, selection.rows), positive);
  if (balanced) selection.leaveOut(SYNTHETIC_REASON, balanced.isSynthetic);
  selection.leaveOut(`They have no label in ${quote(target!.name)}.`, (row) => Number.isNaN(target!.values[row]));
  if (time) {
    if (time.spelling.type === 'text') {
      throw new InputError(
        `The time column ${quote(time.name)} holds text such as ${quote(time.levels[0])}. Write it as dates (2024-01-31) or numbers.`,
      );
    }
    requireReadable(time);
    selection.leaveOut(`They have no time in ${quote(time.name)}.`, (row) => Number.isNaN(time.values[row]));
  }
  const labelling = label();
  if (labelling.loneLabels.length === 0) return { selection, labelling };
  const reason = `Their labels stand only once, too few to both learn and test: ${quoteAll(labelling.loneLabels)}.`;
  selection.leaveOut(reason, (_, position) => labelling.classOf[position] === NO_CLASS);
  return { selection, labelling: label() };
}

function requireFilled(column: TableColumn, lines: Int32Array): TableColumn {
  const line: number | undefined = lines[column.values.findIndex(Number.isNaN)];
  if (line === undefined) return column;
  throw new InputError(
    `Line ${line} has nothing in the fold column ${quote(column.name)}. Give every row a fold.`,
    line,
  );
}

function summarise(
  table: Table,
  { target, reserved, unwanted }: Assignment,
  verdicts: Map<TableColumn, Verdict>,
  { classes, classOf, positive }: Labelling,
  selection: RowSelection,
): DatasetSummary {
  const counts = classes.map(() => 0);
  for (let row = 0; row < classOf.length; row++) counts[classOf[row]]++;
  const features = [...verdicts].flatMap(([{ spelling }, { feature }]) => (feature ? [{ ...feature, spelling }] : []));
  return {
    rows: classOf.length,
    positives: counts[positive],
    target: target!.name,
    positiveLabel: classes[positive],
    classes: classes.map((label, index) => ({ label, rows: counts[index] })),
    features: features.map(({ column: { name, kind }, spelling, missing, distribution, notes }) => {
      return { name, kind, date: spelling.type === 'date', missing, distribution, notes };
    }),
    excluded: table.columns.flatMap((column) => {
      const own = verdicts.get(column)?.reason;
      const reason = reserved.get(column) ?? own ?? unwanted.get(column);
      return reason ? [{ name: column.name, reason, restorable: !reserved.has(column) && own !== 'empty' }] : [];
    }),
    rowsLeftOut: selection.leftOut,
    giveAways: features.flatMap(({ column, giveAway }) => (giveAway ? [{ name: column.name, reason: giveAway }] : [])),
    suggestions: [...verdicts.values()].flatMap(({ suggestion }) => suggestion ?? []),
    reading: table.reading,
  };
}
