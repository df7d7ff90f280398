import { InputError } from '../../diagnostics/errors';
import { balancingMarks } from '../../engine/checks/usable-rows';
import { columnFinder, quote } from '../../engine/dataset/names';
import type { Table, TableColumn } from '../../engine/dataset/table';
import type { EvaluateOptions } from '../../protocol/run-options';

export interface Assignment {
  readonly target?: TableColumn;
  readonly fold?: TableColumn;
  readonly group?: TableColumn;
  readonly time?: TableColumn;
  /** Columns that have another job and so can never be features, each with the reason. */
  readonly reserved: ReadonlyMap<TableColumn, string>;
  /** Columns that the user or the file's header leaves out, each with the reason. */
  readonly unwanted: ReadonlyMap<TableColumn, string>;
  readonly included: ReadonlySet<TableColumn>;
  /** The columns that are neither reserved nor unwanted. */
  readonly free: TableColumn[];
}

/** Finds the columns that the options name, and checks that no column has two jobs. */
export function assignColumns(table: Table, options: EvaluateOptions): Assignment {
  const find = columnFinder(table.columns);
  const jobs = new Map<TableColumn, string>();
  const claim = (name: string, option: string): TableColumn => {
    const column = find(name, option);
    const other = jobs.get(column) ?? option;
    if (other !== option)
      throw new InputError(`${quote(column.name)} is given for both ${other} and ${option}. Remove one.`);
    jobs.set(column, option);
    return column;
  };
  const reserved = new Map(balancingMarks(table.columns).map((column) => [column, 'added by balancing']));
  const reserve = (name: string | undefined, role: string): TableColumn | undefined => {
    if (name === undefined) return undefined;
    const column = claim(name, `--${role}-column`);
    reserved.set(column, `${role} column`);
    return column;
  };
  const target = options.target === undefined ? undefined : claim(options.target, '--target');
  const [fold, group, time] = [
    reserve(options.foldColumn, 'fold'),
    reserve(options.groupColumn, 'group'),
    reserve(options.timeColumn, 'time'),
  ];
  for (const name of options.categorical ?? []) find(name, '--categorical');

  // A column that is split by is no feature whichever of these lists it is on, so remembered lists do no harm.
  const listed = (names: readonly string[] = [], option: string): TableColumn[] =>
    names.filter((name) => !reserved.has(find(name, option))).map((name) => claim(name, option));
  const included = new Set(
    listed(
      options.include?.filter((name) => find(name, '--include') !== target),
      '--include',
    ),
  );
  const unwanted = new Map(listed(options.exclude, '--exclude').map((column) => [column, 'excluded on request']));
  for (const column of table.columns) {
    const isOtherOutput = column.role === 'output' && target !== undefined;
    if (column === target || included.has(column) || unwanted.has(column)) continue;
    if (column.role === 'unused' || isOtherOutput)
      unwanted.set(column, isOtherOutput ? 'listed in @outputs' : 'not listed in @inputs');
  }
  const free = table.columns.filter((column) => !reserved.has(column) && !unwanted.has(column));
  return { target, fold, group, time, reserved, unwanted, included, free };
}
