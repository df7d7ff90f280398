import { diagnosticOf, withReasonWorded, type Diagnostic } from '../diagnostics/diagnostic';
import { wordExclusion } from '../diagnostics/messages/columns';
import { reasonToLeaveOut, suggestionFor } from '../engine/checks/column-roles';
import { factsOf, kindOf } from '../engine/checks/features';
import { isFreeText } from '../engine/checks/free-text';
import { guessTarget, targetCandidates } from '../engine/checks/target';
import { balancingMarks, isSyntheticIn } from '../engine/checks/usable-rows';
import type { ColumnKind } from '../engine/dataset/dataset';
import { classesOf, labelRows, type ClassCount } from '../engine/dataset/labels';
import { atRows, type Reading, type Table, type TableColumn } from '../engine/dataset/table';
import { inlineExecutor } from '../engine/executor';
import { indices } from '../engine/math/arrays';
import { openSource, type Source } from '../io/formats';
import type { SheetSize } from '../io/table-source';
import { readTable } from '../io/table/read-table';
import type { DatasetSummary } from '../protocol/report/report';
import type { EvaluateOptions } from '../protocol/run-options';
import type { JobControl } from './control';
import { assignColumns } from './loading/assign-columns';

/** A quick summary of a table, from which the editor offers choices before a run. */
export interface Inspection {
  /** The number of rows that were examined. */
  readonly rows: number;
  /** Only the first rows were looked at, so the counts are not the whole file's. */
  readonly sampled: boolean;
  /** `leftOut` is why a run would leave the column out unless told to include it. */
  readonly columns: { name: string; kind: ColumnKind; date: boolean; leftOut?: string }[];
  /**
   * The possible targets, likeliest first, each with its classes, commonest first. A target may show only one class.
   */
  readonly targets: { name: string; classes: ClassCount[] }[];
  /** Why the likeliest column cannot be the target, as when it has one class. */
  readonly noTarget?: Diagnostic;
  readonly suggestions: DatasetSummary['suggestions'];
  readonly reading?: Reading;
  /** For a workbook, each sheet that is not empty. `reading.sheet` names the one that was read. */
  readonly sheets?: readonly SheetSize[];
}

const SAMPLE_ROWS = 40_000;
const SAMPLE_CELLS = 600_000;
const SAMPLE_BYTES = 32_000_000;

export async function inspect(
  source: Source,
  options: EvaluateOptions = {},
  { signal }: JobControl = {},
): Promise<Inspection> {
  const input = await openSource(source, options, { signal, firstBytes: SAMPLE_BYTES });
  const rowsWanted = Math.min(SAMPLE_ROWS, SAMPLE_CELLS / input.columns.length);
  const table = await readTable(input, {
    executor: inlineExecutor,
    asText: options.categorical,
    rowsWanted,
    skipHash: true,
    signal,
  });
  const sampled = table.lines.length >= rowsWanted;
  const { reserved, unwanted } = assignColumns(table, {});
  const [isSynthetic] = balancingMarks(table.columns).map(isSyntheticIn);
  const rows = isSynthetic && indices(table.lines.length).filter((row) => !isSynthetic(row));

  const columns = table.columns.map((column) => atRows(column, rows));
  const facts = columns.map((column, index) => factsOf(column, index === 0));
  const given = table.columns.map((column) => reserved.get(column) ?? unwanted.get(column));
  const free = columns.filter(({ role }, index) => role !== 'index' && !reserved.has(table.columns[index]));
  const targets = targetCandidates(free);
  return {
    rows: (rows ?? table.lines).length,
    sampled,
    columns: facts.map((fact, index) => {
      const isLearned = options.derive !== false && isFreeText(columns[index]);
      const reason = given[index] ?? (isLearned ? undefined : reasonToLeaveOut(fact));
      return {
        name: fact.name,
        kind: kindOf(fact),
        date: fact.format.type === 'date',
        leftOut: reason && wordExclusion(reason),
      };
    }),
    targets,
    // One class in a sample is not an error, because the rare class may first appear later in the file.
    noTarget: sampled && targets.at(0)?.classes.length === 1 ? undefined : whyNoTarget(free, table, targets),
    suggestions: facts
      .flatMap((fact, index) => (given[index] ? [] : (suggestionFor(fact) ?? [])))
      .map(withReasonWorded),
    reading: table.reading,
    sheets: input.sheets,
  };
}

function whyNoTarget(columns: TableColumn[], table: Table, targets: Inspection['targets']): Diagnostic | undefined {
  let guess: TableColumn | undefined;
  try {
    guess = guessTarget(columns, table).target;
    labelRows(guess);
    return undefined;
  } catch (error) {
    // If there are candidates but none stands out, that is not an error, because the user will be asked to choose.
    const justAmbiguous = !guess && targets.length > 0 && classesOf(columns[columns.length - 1])?.length !== 1;
    return justAmbiguous ? undefined : diagnosticOf(error);
  }
}
