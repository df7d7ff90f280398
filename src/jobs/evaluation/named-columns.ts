// The columns that options name for an evaluation's own use: another tool's scores, rows' values and subgroups.
import { InputError, note, warning, word, type Diagnostic } from '../../diagnostics/diagnostic';
import { columnFinder } from '../../engine/dataset/names';
import { atRows, requireUnambiguous, type TableColumn } from '../../engine/dataset/table';
import type { Executor } from '../../engine/executor';
import { DAY } from '../../engine/features/calendar';
import { gather, sharedFloats } from '../../engine/math/arrays';
import { sigmoid } from '../../engine/math/exponentials';
import { lastWhere } from '../../engine/math/sorting';
import { openSource } from '../../io/formats';
import type { TableSource } from '../../io/table-source';
import { readTable } from '../../io/table/read-table';
import { actingOptionIn } from '../../protocol/report/gain';
import { SCORE_COLUMN_PREFIX } from '../../protocol/report/result';
import type { JobControl } from '../control';
import { loadDataset, type Loaded } from '../loading/load';
import { legacyEncodingOf } from '../loading/test-rows';
import type { RunOptions } from '../options';
import type { TestedRows } from './predictions';
import type { Run, ScoreColumn } from './run';

export interface NamedColumns {
  readonly scoreColumns: ScoreColumn[];
  /** These three have an entry for each tested row. The days count from 1970, and are there for a daily capacity. */
  readonly values?: Float64Array;
  readonly days?: Float64Array;
  readonly subgroups: TableColumn[];
  readonly diagnostics: Diagnostic[];
}

/** Loads a table without learning from its score columns. */
export async function loadWithoutScores(
  source: TableSource,
  options: RunOptions,
  executor: Executor,
  control: JobControl,
): Promise<Loaded> {
  const find = columnFinder(source.columns);
  const names = (options.scoreColumn ?? []).map((name) => find(name, 'scoreColumn').name);
  if (names.length === 0) return loadDataset(source, options, executor, control);
  for (const [other, listed] of Object.entries({ target: options.target, include: options.include })) {
    const column = [listed ?? []].flat().find((name) => names.includes(find(name, other).name));
    if (column !== undefined) throw new InputError('column-has-two-roles', { column, name: 'scoreColumn', other });
  }
  const loaded = await loadDataset(
    source,
    { ...options, exclude: [...(options.exclude ?? []), ...names] },
    executor,
    control,
  );
  const reason = word(note('holds-scores'));
  const excluded = loaded.summary.excluded.map((one) =>
    names.includes(one.name) ? { ...one, reason, restorable: false } : one,
  );
  return { ...loaded, summary: { ...loaded.summary, excluded } };
}

/** The source that holds the tested rows. */
export async function testedSource(source: TableSource, { options, loaded, executor }: Run): Promise<TableSource> {
  if (options.test === undefined) return source;
  return openSource(options.test, options, { signal: executor.signal, usualEncoding: legacyEncodingOf(loaded) });
}

/** The dataset holds only features, and only as a learner needs them, so these columns are read again. */
export async function readNamedColumns(source: TableSource, tested: TestedRows, run: Run): Promise<NamedColumns> {
  const { options, loaded, executor } = run;
  const { scoreColumn = [], by = [], valueColumn, top = 0, perDay } = options;
  const binaryOnly = scoreColumn.length > 0 ? 'scoreColumn' : actingOptionIn(options);
  if (binaryOnly && loaded.classes.length > 2) throw new InputError('option-needs-two-classes', { name: binaryOnly });
  const rows = tested.rows.length;
  const diagnostics = top > rows && !perDay ? [note('capacity-above-rows', { limit: top, rows })] : [];
  const clock = perDay ? loaded.clock : undefined;
  if (perDay && !clock?.unit) throw new InputError('per-day-needs-dates', { name: 'timeColumn' });
  if (scoreColumn.length + by.length === 0 && valueColumn === undefined && !clock)
    return { scoreColumns: [], subgroups: [], diagnostics };

  const readerOf = async (file: TableSource) => {
    const asText = options.categorical?.filter((name) => name !== valueColumn && !scoreColumn.includes(name));
    const table = await readTable(file, { executor, asText, signal: executor.signal });
    const find = columnFinder(table.columns);
    const rowAt = (line: number): number => lastWhere(table.lines.length, (row) => table.lines[row] <= line);
    return (name: string, option: string, lines: Int32Array): TableColumn => {
      const column = find(name, option);
      requireUnambiguous(column);
      return atRows(column, lines.map(rowAt));
    };
  };
  const { lines, testFrom = 0 } = loaded;
  const read = await readerOf(await testedSource(source, run));
  const readTraining = testFrom > 0 && scoreColumn.length > 0 ? await readerOf(source) : read;
  const testedLines = gather(lines, tested.rows);

  const scoreColumns = scoreColumn.map((given): ScoreColumn => {
    const column = read(given, 'scoreColumn', lines.subarray(testFrom));
    const scores = sharedFloats(lines.length);
    scores.set(numbersOf(readTraining(given, 'scoreColumn', lines.subarray(0, testFrom)), 'scoreColumn'));
    scores.set(numbersOf(column, 'scoreColumn'), testFrom);
    const blank = scores.findIndex(Number.isNaN);
    if (blank >= 0) {
      const error = new InputError('score-missing', { line: lines[blank], column: column.name });
      throw testFrom > 0 && blank >= testFrom ? new InputError('in-test-file', { cause: error.diagnostic }) : error;
    }
    // Margins and points are brought between 0 and 1 by a fixed map, which keeps their order at any scale.
    if (scores.some((score) => score < 0 || score > 1)) scores.set(scores.map((score) => sigmoid(Math.asinh(score))));
    return {
      id: SCORE_COLUMN_PREFIX + column.name,
      name: `Column ${column.name}`,
      cost: 0.01,
      balances: false,
      scores,
    };
  });

  let values: Float64Array | undefined;
  if (valueColumn !== undefined) {
    const column = read(valueColumn, 'valueColumn', testedLines);
    const cells = numbersOf(column, 'valueColumn');
    const [blanks, negatives] = [cells.filter(Number.isNaN).length, cells.filter((value) => value < 0).length];
    values = cells.map((value) => (value > 0 ? value : 0));
    if (!values.some(Boolean)) throw new InputError('no-values', { column: column.name });
    if (blanks + negatives > 0)
      diagnostics.push(warning('values-unusable', { column: column.name, blanks, negatives }));
  }
  const days =
    clock && read(clock.name, 'timeColumn', testedLines).values.map((time) => Math.floor((time * clock.unit!) / DAY));
  const subgroups = by.map((name) => read(name, 'by', testedLines));
  return { scoreColumns: distinct(scoreColumns), values, days, subgroups: distinct(subgroups), diagnostics };
}

const distinct = <T extends { readonly name: string }>(all: readonly T[]): T[] => [
  ...new Map(all.map((one) => [one.name, one])).values(),
];

function numbersOf({ name: column, format, values }: TableColumn, name: string): Float64Array {
  if (format.type !== 'number') throw new InputError('column-not-numbers', { column, name });
  return values;
}
