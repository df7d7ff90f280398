import { InputError } from '../../diagnostics/diagnostic';
import type { Exclusion } from '../../diagnostics/messages/columns';
import { balancingMarks } from '../../engine/checks/usable-rows';
import { columnFinder, nameFinder } from '../../engine/dataset/names';
import type { Table, TableColumn } from '../../engine/dataset/table';
import type { EvaluateOptions } from '../../protocol/run-options';

export interface Assignment {
  readonly target?: TableColumn;
  readonly fold?: TableColumn;
  readonly group?: TableColumn;
  readonly time?: TableColumn;
  /** The columns whose history is used. */
  readonly entities: TableColumn[];
  /**
   * Columns that can never be features, because they define the splits or mark a balanced copy, each with the reason.
   */
  readonly reserved: ReadonlyMap<TableColumn, Exclusion>;
  /** Columns that the user or the file's header leaves out, each with the reason. */
  readonly unwanted: ReadonlyMap<TableColumn, Exclusion>;
  readonly included: ReadonlySet<TableColumn>;
  /** The columns that are neither reserved nor unwanted. */
  readonly free: TableColumn[];
}

/** Finds the columns that the options name, and checks that no column has two roles. */
export function assignColumns(table: Table, options: EvaluateOptions): Assignment {
  const find = columnFinder(table.columns);
  const jobs = new Map<TableColumn, string>();
  const claim = (name: string, option: string): TableColumn => {
    const column = find(name, option);
    const other = jobs.get(column) ?? option;
    if (other !== option) throw new InputError('column-has-two-roles', { column: column.name, name: option, other });
    jobs.set(column, option);
    return column;
  };
  const reserved = new Map<TableColumn, Exclusion>(
    balancingMarks(table.columns).map((column) => [column, 'balancingMark']),
  );
  const target = options.target === undefined ? undefined : claim(options.target, 'target');
  const [fold, group, time] = (['foldColumn', 'groupColumn', 'timeColumn'] as const).map((option) => {
    const name = options[option];
    if (name === undefined) return undefined;
    const column = claim(name, option);
    reserved.set(column, option);
    return column;
  });
  // An entity may also be the group column, if the model is meant for entities that it has not met.
  const entities = [...new Set(options.history?.map((name) => find(name, 'history')))];
  for (const column of entities) if (column !== group) reserved.set(claim(column.name, 'history'), 'history');
  for (const name of options.categorical ?? []) find(name, 'categorical');

  // Reserved columns are never features, so they are ignored in `include` and `exclude`. This keeps a remembered list
  // valid when the user later splits by one of its columns.
  const listed = (names: readonly string[] = [], option: string): TableColumn[] =>
    names.filter((name) => !reserved.has(find(name, option))).map((name) => claim(name, option));
  const included = new Set(
    listed(
      options.include?.filter((name) => find(name, 'include') !== target),
      'include',
    ),
  );
  // Any other name in `exclude` must be that of a derived column, which is checked once they are known.
  const positionOf = nameFinder(table.columns.map(({ name }) => name));
  const unwanted = new Map<TableColumn, Exclusion>(
    listed(
      options.exclude?.filter((name) => positionOf(name) >= 0),
      'exclude',
    ).map((column) => [column, 'requested']),
  );
  for (const column of table.columns) {
    const isOtherOutput = column.role === 'output' && target !== undefined;
    if (column === target || included.has(column) || unwanted.has(column)) continue;
    if (column.role === 'index') unwanted.set(column, 'rowNumber');
    if (column.role === 'unused' || isOtherOutput) unwanted.set(column, isOtherOutput ? 'otherOutput' : 'notAnInput');
  }
  const free = table.columns.filter((column) => !reserved.has(column) && !unwanted.has(column));
  return { target, fold, group, time, entities, reserved, unwanted, included, free };
}
