// From a source to a Dataset: deciding the target, the features and the rows to use, with an account of each decision.
import { InputError, note, passed, withReasonWorded, word, type Diagnostic } from '../../diagnostics/diagnostic';
import { wordExclusion, type Exclusion } from '../../diagnostics/messages/columns';
import { cellNotes, labelNotes } from '../../engine/checks/cell-notes';
import { asCategories } from '../../engine/checks/features';
import type { SplitCandidate } from '../../engine/checks/split-choice';
import { guessTarget } from '../../engine/checks/target';
import {
  balancingMarks,
  chooseRealRows,
  isUndersampledCopy,
  rowsLeftOutNote,
  type ChosenRows,
} from '../../engine/checks/usable-rows';
import { continuousColumn, type Column, type Dataset } from '../../engine/dataset/dataset';
import { classesOf } from '../../engine/dataset/labels';
import { columnFinder } from '../../engine/dataset/names';
import { atRows, type ColumnSpec, type Table, type TableColumn, type TableOrigin } from '../../engine/dataset/table';
import { numberGroups } from '../../engine/dataset/train-set';
import { inlineExecutor, type Executor } from '../../engine/executor';
import type { Clock } from '../../engine/features/durations';
import type { Recipe } from '../../engine/features/recipe';
import { indices } from '../../engine/math/arrays';
import type { SplitRequest } from '../../engine/validation/plan';
import { openSource, type Source } from '../../io/formats';
import type { TableSource } from '../../io/table-source';
import { readTable } from '../../io/table/read-table';
import type { DatasetSummary } from '../../protocol/report/report';
import type { EvaluateOptions, ReadOptions } from '../../protocol/run-options';
import type { JobControl } from '../control';
import { assignColumns } from './assign-columns';
import { CELLS_PER_TASK, chooseFeatures } from './choose-features';
import { loadWithHistory, offerHistory } from './history';
import { loadWithSafeSplit } from './safe-split';
import { appendTestRows } from './test-rows';

/** A table that is ready to learn from. Every array has one entry for each row used. */
export interface Loaded extends Pick<SplitRequest, 'classes' | 'positive' | 'givenFolds' | 'testFrom'> {
  readonly data: Dataset;
  /** The table's columns that the features come from, and how to read each from another file. */
  readonly inputs: readonly Column[];
  readonly specs: ColumnSpec[];
  /** How the features are made from those columns. It is left out if they are the same. */
  readonly recipe?: Recipe;
  /** When each row happened, if a column says so. It need not be the one that the rows are split by. */
  readonly clock?: Clock;
  /** Whether the first class stands for several labels. */
  readonly againstRest: boolean;
  readonly lines: Int32Array;
  /** Each row's position among all the rows of its file. A test file's rows have none. */
  readonly tableRows: Int32Array;
  readonly groupColumn?: TableColumn;
  readonly timeColumn?: { readonly name: string; readonly date: boolean };
  /** The columns that could be a time or an entity. */
  readonly splitCandidates: readonly SplitCandidate[];
  /** If the checks chose the split: what they chose, and the table as shuffled folds would use it. */
  readonly switched?: Pick<SplitCandidate, 'name' | 'role'> & { readonly shuffled: Loaded };
  /** What the checks on the target, the split and the rows found. */
  readonly checks: readonly Diagnostic[];
  readonly origin: TableOrigin;
  readonly testOrigin?: TableOrigin;
  readonly exclusions: ReadonlyMap<string, Exclusion>;
  readonly rowsLeftOut: ChosenRows['leftOut'];
  /** Everything that was found or decided while loading. `summary` holds the same in words, for the report. */
  readonly diagnostics: readonly Diagnostic[];
  /** Those of the diagnostics that say how the file and its cells were read. */
  readonly readingNotes: readonly Diagnostic[];
  readonly summary: DatasetSummary;
}

export interface LoadOptions extends EvaluateOptions {
  /** Skips the file's hash, the features' distributions and the checks, for a job that scores nothing. */
  readonly columnsOnly?: boolean;
}

/** Opens a source that is to be held in memory, so that the limit on its size applies. */
export function openWhole(source: Source, options: ReadOptions, { signal }: JobControl): Promise<TableSource> {
  return openSource(source, options, { signal, whole: true });
}

export async function loadDataset(
  source: TableSource,
  options: LoadOptions,
  executor: Executor,
  { signal, onProgress }: JobControl,
): Promise<Loaded> {
  const { categorical = [], history = [], groupColumn, foldColumn } = options;
  if (options.labelDelay !== undefined && history.length === 0) throw new InputError('delay-needs-history');
  const asText = [...categorical, ...history, groupColumn, foldColumn].filter((name) => name !== undefined);
  const message = `Reading ${source.name}`;
  const read = (names: string[]): Promise<Table> =>
    readTable(source, {
      executor,
      asText: names,
      skipHash: options.columnsOnly,
      signal,
      onProgress: (fraction) => onProgress?.({ fraction, message }),
    });

  let table = await read(asText);
  if (!options.columnsOnly && options.test === undefined && isUndersampledCopy(table))
    throw new InputError('undersampled-copy', { file: source.name });
  const { target, finding } =
    options.target === undefined
      ? guessTarget(assignColumns(table, options).free, table)
      : { target: columnFinder(table.columns)(options.target, 'target'), finding: undefined };
  // A target with unparsed or ambiguous cells is read again as text, because as labels both `other` and `1.234` are
  // valid.
  if ((target.parseFailures ?? target.limits ?? target.ambiguity) && classesOf(target)) {
    asText.push(target.name);
    table = await read(asText);
  }
  const load = async (split: EvaluateOptions = {}): Promise<Loaded> => {
    // Only a column that is read as text keeps any number of different values apart.
    const own = split.groupColumn === undefined ? table : await read([...asText, split.groupColumn]);
    return fromTable(own, { ...options, ...split, target: target.name }, executor);
  };
  const checked = await (options.columnsOnly ? load() : loadChecked(load, options, executor));
  const find = columnFinder(table.columns);
  for (const name of options.exclude ?? []) if (!checked.exclusions.has(name)) find(name, 'exclude');
  const loaded = { ...checked, checks: checked.checks.concat(finding ?? []) };
  return options.test === undefined ? loaded : appendTestRows(loaded, options.test, options, signal);
}

async function loadChecked(
  load: (split?: EvaluateOptions) => Promise<Loaded>,
  options: EvaluateOptions,
  executor: Executor,
): Promise<Loaded> {
  if (options.history?.length) return loadWithHistory(load, options);
  const loaded = await loadWithSafeSplit(load, options, executor);
  return { ...loaded, checks: [...loaded.checks, ...(await offerHistory(loaded, options, executor))] };
}

async function fromTable(table: Table, options: LoadOptions, given: Executor): Promise<Loaded> {
  const assignment = assignColumns(table, options);
  const { fold, group, time, reserved } = assignment;
  const target = assignment.target!;
  if (table.columns.length === 1) throw new InputError('only-one-column', { file: table.source.name });
  const executor = table.lines.length * table.columns.length > CELLS_PER_TASK ? given : inlineExecutor;
  const [synthetic] = balancingMarks(table.columns);
  const candidates = table.columns.filter((column) => column !== target && !reserved.has(column));
  const request = { lines: table.lines, target, positive: options.positive, time, synthetic };
  const searched = options.columnsOnly || options.keepSynthetic ? [] : candidates;
  const { chosen, warnings } = await chooseRealRows(request, searched, executor);
  const { rows, lines, classes, classOf, positive, againstRest } = chosen;

  const { recipe, inputs, features, excluded, suggestions, leaks, clock, checks } = await chooseFeatures(
    table,
    assignment,
    chosen,
    options,
    executor,
  );
  const groupColumn = group && atRows(group, rows);
  const tableNotes = [...table.notes, ...labelNotes(target, classes)];

  return {
    data: {
      columns: features.map(({ column }) => column),
      labels: classOf,
      groups: groupColumn && numberGroups(groupColumn.values),
      times: time && clock!.values,
      eventTime: clock?.unit && options.derive !== false ? continuousColumn(clock.name, clock.values) : undefined,
      labelDelay: recipe?.history?.labelDelay,
    },
    inputs: inputs.map(({ column }) => column),
    specs: inputs.map(({ read, column: { name, kind, levels }, holds }) => ({
      name,
      kind,
      levels: holds ? [] : [...levels],
      spelling: read.format,
      ...(holds && { holds }),
    })),
    recipe,
    clock,
    classes,
    positive,
    againstRest,
    lines,
    tableRows: rows ?? indices(lines.length),
    givenFolds: fold && asCategories(requireFilled(atRows(fold, rows), lines)),
    groupColumn,
    timeColumn: time && { name: time.name, date: time.format.type === 'date' },
    splitCandidates: suggestions,
    checks: [...warnings, ...checks, ...(leaks.length === 0 ? [passed('no-leak')] : [])],
    origin: table.source,
    exclusions: new Map(excluded.map(({ name, reason }) => [name, reason])),
    rowsLeftOut: chosen.leftOut,
    readingNotes: [...tableNotes, ...inputs.flatMap(({ read, holds }) => (holds ? [] : cellNotes(read)))],
    diagnostics: [
      ...tableNotes,
      ...excluded.map(({ name, reason }) => note('column-left-out', { column: name, reason })),
      ...chosen.leftOut.map(rowsLeftOutNote),
      ...features.flatMap(({ notes }) => notes),
      ...leaks,
      ...suggestions.map(({ reason }) => reason),
    ],
    summary: {
      rows: classOf.length,
      positives: chosen.classRows[positive],
      target: target.name,
      positiveLabel: classes[positive],
      classes: classes.map((label, c) => ({ label, rows: chosen.classRows[c] })),
      features: features.map(({ column: { name, kind }, date, missing, distribution, notes }) => ({
        name,
        kind,
        date,
        missing,
        distribution,
        notes: notes.map(word),
      })),
      excluded: excluded.map((column) => ({ ...column, reason: wordExclusion(column.reason) })),
      rowsLeftOut: chosen.leftOut.map(withReasonWorded),
      giveAways: leaks.map((leak) => ({ name: leak.params.column as string, reason: word(leak) })),
      suggestions: suggestions.map(({ name, role, reason }) => ({ name, role, reason: word(reason) })),
      reading: table.reading && { ...table.reading, notes: tableNotes.map(word) },
    },
  };
}

function requireFilled(column: TableColumn, lines: Int32Array): TableColumn {
  const line: number | undefined = lines[column.values.findIndex(Number.isNaN)];
  if (line === undefined) return column;
  throw new InputError('fold-missing', { line, column: column.name });
}
