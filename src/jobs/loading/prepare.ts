import { InputError } from '../../diagnostics/errors';
import { asCategories, examineColumns } from '../../engine/checks/features';
import { atRows, balancingMarks, chooseRows } from '../../engine/checks/usable-rows';
import { indices, type Column } from '../../engine/dataset/dataset';
import { quote } from '../../engine/dataset/names';
import {
  requireReadable,
  type ColumnSpec,
  type Table,
  type TableColumn,
  type TableSource,
} from '../../engine/dataset/table';
import { ranges, runHere, type Runner } from '../../engine/executor';
import type { DatasetSummary } from '../../protocol/report/report';
import type { EvaluateOptions } from '../../protocol/run-options';
import { assignColumns } from './assign-columns';
import { summarise } from './summary';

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
  /** Each row's position among all the rows of its file. A test file's rows have none. */
  readonly tableRows: Int32Array;
  readonly summary: DatasetSummary;
  readonly source: TableSource;
  /** The fold column, with no cell missing. */
  readonly folds?: Column;
  /** Equal for the rows of one group, and NaN where the cell is missing. */
  readonly groups?: Float64Array;
  readonly groupColumn?: Pick<TableColumn, 'name' | 'levels'>;
  readonly times?: Float64Array;
  /** With a test file, the position of its first row. Its rows follow the training rows. */
  readonly testFrom?: number;
}

export interface PrepareOptions extends EvaluateOptions {
  readonly target: string;
  /** For a job that reports nothing on the features: they get no distributions, and none is found to be a give-away. */
  readonly columnsOnly?: boolean;
}

const CELLS_PER_TASK = 500_000;

export async function prepare(table: Table, options: PrepareOptions, run: Runner): Promise<Prepared> {
  const assignment = assignColumns(table, options);
  const { fold, group, time, reserved, unwanted, included } = assignment;
  const target = assignment.target!;
  if (table.columns.length === 1) {
    throw new InputError(
      `${table.source.name} has only one column, so there is nothing to predict it from. If it should have more, give its --separator.`,
    );
  }
  const runner = table.lines.length * table.columns.length > CELLS_PER_TASK ? run : runHere;
  const [synthetic] = balancingMarks(table.columns);
  const chosen = await runner(chooseRows, { lines: table.lines, target, positive: options.positive, time, synthetic });
  const { rows, lines, classes, classOf, positive, againstRest } = chosen;
  const tableRows = rows ?? indices(lines.length);

  const candidates = table.columns.filter((column) => column !== target && !reserved.has(column));
  const requests = candidates.map((column) => ({
    column,
    isFirst: column === table.columns[0],
    wanted: included.has(column) || (unwanted.has(column) ? false : undefined),
  }));
  const named = { classOf, classCount: classes.length, names: classes, positive };
  const parts = ranges(requests.length, CELLS_PER_TASK / lines.length).map(({ start, end }) =>
    runner(examineColumns, {
      requests: requests.slice(start, end),
      rows,
      classes: options.columnsOnly ? undefined : named,
    }),
  );
  const verdicts = new Map((await Promise.all(parts)).flat().map((verdict, index) => [candidates[index], verdict]));
  const summary = summarise(table, { ...assignment, target }, verdicts, chosen);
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
    classOf,
    classes,
    againstRest,
    lines,
    tableRows,
    summary,
    source: table.source,
    folds: fold && asCategories(requireFilled(atRows(fold, rows), lines)),
    groups: group && atRows(group, rows).values,
    groupColumn: group && { name: group.name, levels: group.levels },
    times: time && atRows(time, rows).values,
  };
}

function requireFilled(column: TableColumn, lines: Int32Array): TableColumn {
  const line: number | undefined = lines[column.values.findIndex(Number.isNaN)];
  if (line === undefined) return column;
  throw new InputError(
    `Line ${line} has nothing in the fold column ${quote(column.name)}. Give every row a fold.`,
    line,
  );
}
