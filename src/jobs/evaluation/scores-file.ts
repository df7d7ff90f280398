// Writing out-of-fold scores: every row of the tested file in its own order, or just the top of the list.
import type { Diagnostic } from '../../diagnostics/diagnostic';
import { gather } from '../../engine/math/arrays';
import { gainOf, topOfList } from '../../engine/metrics/gain';
import { batchesOf, fileSink } from '../../io/formats';
import type { SaveOptions } from '../../io/save';
import type { OutputRows, OutputSchema } from '../../io/table-sink';
import { batchOfRows, type Cell, type TableSource } from '../../io/table-source';
import { rowsAtLines } from '../read-row';
import type { NamedColumns } from './named-columns';
import { predictionsOf, type MethodScores, type Predictions, type TestedRows } from './predictions';
import { outOfFoldReasons } from './reasons';
import type { Run, Validated } from './run';

export interface ScoresRequest {
  readonly path: string;
  readonly saving: SaveOptions;
  /** How many reasons to give for each listed row. */
  readonly reasons?: number;
}

interface Scored {
  /** The table that holds the tested rows. */
  readonly source: TableSource;
  readonly tested: TestedRows;
  readonly named: Pick<NamedColumns, 'values' | 'days'>;
  /** The methods that finished, in the order of the report. */
  readonly methods: readonly MethodScores[];
  readonly leader: MethodScores;
  /** The leader with its folds' models, which reasons need. */
  readonly fitted?: Validated;
}

/** `cell` takes a row's position among the tested rows, and its place on the list. */
type AddedColumn = OutputSchema['added'][number] & { readonly cell: (position: number, place: number) => Cell };

/** @returns What the user should know about the file. */
export async function writeScores(
  { path, saving, reasons = 0 }: ScoresRequest,
  scored: Scored,
  run: Run,
): Promise<Diagnostic[]> {
  const { source, tested, named, methods, leader, fitted } = scored;
  const { values, days } = named;
  const { options, loaded } = run;
  const leading = predictionsOf(leader, tested, run);
  const { positive, chosen } = leading;
  const listed = options.top === undefined ? undefined : topOfList(positive.probabilities, options.top, values, days);
  const texts = listed && fitted && reasons > 0 ? await outOfFoldReasons(fitted, listed, reasons, tested, run) : [];

  // As in `predict`, with more than two classes the probability is that of the predicted one.
  const probabilityColumn = (name: string, { classes, chosen }: Predictions): AddedColumn => ({
    name,
    type: 'number',
    cell: (position) => classes[classes.length > 1 ? chosen[position] : 0].probabilities[position],
  });
  const columns: AddedColumn[] = [
    { name: 'fold', type: 'integer', cell: (position) => tested.splitOf[position] + 1 },
    probabilityColumn('probability', leading),
    { name: 'prediction', type: 'text', cell: (position) => loaded.classes[chosen[position]] },
    ...methods.map((method) =>
      probabilityColumn(`probability_${method.estimator.id}`, predictionsOf(method, tested, run)),
    ),
  ];
  if (values) {
    const cell = (position: number): number => gainOf(positive.probabilities[position] * values[position], 1, options);
    columns.push({ name: 'expected_gain', type: 'number', cell });
  }
  for (let r = 0; r < reasons; r++)
    columns.push({ name: `reason_${r + 1}`, type: 'text', cell: (_, place) => texts[place][r] ?? null });

  const schema: OutputSchema = {
    source,
    added: withUnusedNames(columns, source),
    labels: [...loaded.classes, ...columns.map(({ name }) => name), ...new Set(texts.flat())],
    keepsAllRows: !listed,
  };
  const lines = gather(loaded.lines, tested.rows);
  const parts = listed ? listedRows(source, gather(lines, listed), listed, columns) : allRows(source, lines, columns);
  return fileSink(path, schema, saving).write(parts);
}

/** A name that the input already has gets a suffix such as `_2`. */
function withUnusedNames(columns: readonly AddedColumn[], source: TableSource): OutputSchema['added'] {
  const taken = new Set(source.columns.map(({ name }) => name.toLowerCase()));
  return columns.map(({ name: wanted, type }) => {
    let name = wanted;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${wanted}_${copy}`;
    taken.add(name.toLowerCase());
    return { name, type };
  });
}

/** A row that was left out or never tested gets blanks. */
async function* allRows(
  source: TableSource,
  lines: Int32Array,
  columns: readonly AddedColumn[],
): AsyncGenerator<OutputRows> {
  let next = 0;
  for await (const batch of batchesOf(source)) {
    const positions = batch.lines.map((line) => (lines[next] === line ? next++ : -1));
    yield {
      batch,
      added: columns.map(({ cell }) => positions.map((position) => (position < 0 ? null : cell(position, position)))),
    };
  }
}

async function* listedRows(
  source: TableSource,
  lines: Int32Array,
  listed: Int32Array,
  columns: readonly AddedColumn[],
): AsyncGenerator<OutputRows> {
  const rows = await rowsAtLines(source, [...lines]);
  yield { batch: batchOfRows(rows, [...lines]), added: columns.map(({ cell }) => Array.from(listed, cell)) };
}
