import { classesOf } from '../engine/data/prepare/classes';
import { guessTarget } from '../engine/data/prepare/target';
import type { Table } from '../engine/data/table';
import type { Runner } from '../engine/data/task';
import { columnFinder } from '../engine/data/text';
import type { DataOptions, EvaluateOptions } from '../formats/run-options';
import { readTable } from '../formats/table/read-table';
import type { JobControl, Source } from './job';
import { assignColumns } from './loading/assign-columns';
import { prepare, type Prepared } from './loading/prepare';
import { appendTestRows } from './loading/test-rows';
import { openSource } from './records';

export type { Prepared };

/** Every row and column of `source`, typed. The columns in `options.categorical` are read as text. */
export async function loadTable(
  source: Source,
  options: DataOptions,
  run: Runner,
  control: JobControl,
): Promise<Table> {
  const { signal, onProgress } = control;
  const input = await openSource(source, options, { signal, whole: true });
  const message = `Reading ${input.source().name}`;
  const asText = options.categorical;
  return readTable(input, { run, asText, signal, onProgress: (fraction) => onProgress?.({ fraction, message }) });
}

/** Reads `source` and decides its target, its features and the rows to use. */
export async function loadData(
  source: Source,
  options: EvaluateOptions,
  run: Runner,
  control: JobControl,
): Promise<Prepared> {
  const { categorical = [], groupColumn, foldColumn } = options;
  const asText = [...categorical, groupColumn, foldColumn].filter((name) => name !== undefined);
  const load = (names: string[]): Promise<Table> => loadTable(source, { ...options, categorical: names }, run, control);
  let table = await load(asText);
  const target =
    options.target === undefined
      ? guessTarget(assignColumns(table, options).free, table)
      : columnFinder(table.columns)(options.target, '--target');
  // A word among numbered labels is a label too, and labels have no second reading.
  if ((target.strays ?? target.doubt) && classesOf(target)) table = await load([...asText, target.name]);
  const prepared = await prepare(table, { ...options, target: target.name }, run);
  return options.test === undefined ? prepared : appendTestRows(prepared, options.test, options, control.signal);
}
