import { guessTarget } from '../engine/checks/target';
import { classesOf } from '../engine/dataset/labels';
import { columnFinder } from '../engine/dataset/names';
import type { Table } from '../engine/dataset/table';
import type { Runner } from '../engine/executor';
import type { Input } from '../io/input/input';
import { readTable } from '../io/table/read-table';
import type { EvaluateOptions } from '../protocol/run-options';
import type { JobControl } from './job';
import { assignColumns } from './loading/assign-columns';
import { prepare, type Prepared, type PrepareOptions } from './loading/prepare';
import { appendTestRows } from './loading/test-rows';

export type { Prepared };

/** Reads an input and decides its target, its features and the rows to use. */
export async function loadInput(
  input: Input,
  options: EvaluateOptions & Pick<PrepareOptions, 'columnsOnly'>,
  run: Runner,
  { signal, onProgress }: JobControl,
): Promise<Prepared> {
  const { categorical = [], groupColumn, foldColumn } = options;
  const asText = [...categorical, groupColumn, foldColumn].filter((name) => name !== undefined);
  const message = `Reading ${input.name}`;
  const load = (names: string[]): Promise<Table> =>
    readTable(input, { run, asText: names, signal, onProgress: (fraction) => onProgress?.({ fraction, message }) });
  let table = await load(asText);
  const target =
    options.target === undefined
      ? guessTarget(assignColumns(table, options).free, table)
      : columnFinder(table.columns)(options.target, '--target');
  // A word among numbered labels is a label too, and labels have no second reading.
  if ((target.parseFailures ?? target.doubt) && classesOf(target)) table = await load([...asText, target.name]);
  const prepared = await prepare(table, { ...options, target: target.name }, run);
  return options.test === undefined ? prepared : appendTestRows(prepared, options.test, options, signal);
}
