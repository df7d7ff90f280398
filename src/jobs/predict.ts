// `predict`: applies a saved model to new rows.
import * as v from 'valibot';
import { InputError, note, warning, word, type Code, type Diagnostic } from '../diagnostics/diagnostic';
import { countOf } from '../diagnostics/wording';
import type { Executor } from '../engine/executor';
import { indices } from '../engine/math/arrays';
import { sum } from '../engine/math/statistics';
import { STANDARD_STREAM } from '../io/bytes/pipes';
import { checkSink, fileSink, openSource, sinkRereads, type Source } from '../io/formats';
import { objectSink } from '../io/memory';
import { modelFrom, type SavedModel } from '../io/model/model-file';
import { predictFeatures, predictSource, withAnswers, type Predicted } from '../io/model/predict-source';
import { featuresWithHistory, inPastFile } from '../io/model/with-history';
import type { OutputParts, OutputRows, OutputSchema, TableSink } from '../io/table-sink';
import { addNotes, findColumn, type Row, type TableSource } from '../io/table-source';
import { SpecReader, type CellCount } from '../io/table/spec-reader';
import { readOptionsSchema, runOptions, type ReadOptions } from '../protocol/run-options';
import { withExecutor } from '../runtime/pool';
import { sizedFor, type JobControl } from './control';
import { reasonsSchema } from './evaluation/reasons';
import { checkJobOptions, outputSchema, savingOf, type OutputOptions } from './options';
import { explainerFor } from './predicting/explainer';
import { RowValues } from './predicting/row-values';
import { bestRows, type ScoredRows } from './predicting/scored-rows';

const listSchema = v.object({
  /** Flags rows from this probability up, in place of the model's own threshold. */
  threshold: v.optional(runOptions.threshold.schema as v.GenericSchema<number>),
  /** Writes only this many rows, best first. */
  top: v.optional(runOptions.top.schema as v.GenericSchema<number>),
  /** Writes only the rows that are predicted positive, best first. */
  flagged: v.optional(v.boolean()),
  /** Adds `expected_gain`, the probability times this column, and ranks by that. */
  valueColumn: v.optional(v.string()),
  /** Adds this many reasons to each row that is written. */
  reasons: v.optional(reasonsSchema),
});
export type ListOptions = v.InferOutput<typeof listSchema>;

export interface PredictJobOptions extends ReadOptions, ListOptions, OutputOptions, JobControl {
  /** Earlier rows, for a model with history. They are read with the same options, and are not scored. */
  readonly past?: Source;
  /** Scores the rows even if a column cannot hold the same kind of values as in training. */
  readonly acceptChanges?: boolean;
}

export interface PredictSummary {
  /** The rows that were scored, and those that were written. */
  readonly rowCount: number;
  readonly written: number;
  /** The rows given each class, in the order of the model's `classes`. */
  readonly classes: { label: string; rows: number }[];
  /** By column, the cells with a category that the model never saw. */
  readonly unseen: CellCount[];
  /** What the user should be told, first of all which class the probability is of. `notes` has it in words. */
  readonly diagnostics: Diagnostic[];
  readonly notes: string[];
}
export type PredictedRow = Row & {
  readonly probability: number;
  readonly prediction: string;
  readonly expected_gain?: number;
  readonly [reason: `reason_${number}`]: string | null;
};

/** Explaining a row takes about as long as scoring this many. */
const ROWS_PER_EXPLANATION = 500;
/** Only the start of a stream is known, and the whole is taken to be this many times as long. */
const STREAM_PER_START = 10;
const jobSchema = v.object({
  ...readOptionsSchema.entries,
  ...listSchema.entries,
  ...outputSchema.entries,
  past: v.optional(v.any()),
  acceptChanges: v.optional(v.boolean()),
});

/** Adds `probability` and `prediction` to each row: streamed to the file `out`, or else returned as `rows`. */
export function predict(
  model: SavedModel | string,
  input: Source,
  options: PredictJobOptions & { out: string },
): Promise<PredictSummary>;
export function predict(
  model: SavedModel | string,
  input: Source,
  options?: PredictJobOptions,
): Promise<PredictSummary & { rows: PredictedRow[] }>;
export async function predict(
  modelOrPath: SavedModel | string,
  input: Source,
  given: PredictJobOptions = {},
): Promise<PredictSummary & { rows?: PredictedRow[] }> {
  const { out } = checkJobOptions(jobSchema, given);
  const saving = savingOf(given, input, modelOrPath, given.past);
  const model = await modelFrom(modelOrPath);
  if (out) await checkSink(out, saving);
  // Rows that went to a stream cannot be taken back, so a change can only be reported.
  const acceptChanges = given.acceptChanges ?? out === STANDARD_STREAM;
  return predictInto((schema) => (out ? fileSink(out, schema, saving) : objectSink(schema)), model, input, {
    ...given,
    acceptChanges,
  });
}

/** `predict`, with any sink for the scored rows. */
export async function predictInto(
  sinkFor: (schema: OutputSchema) => TableSink & { rows?: Row[] },
  saved: SavedModel,
  input: Source,
  given: PredictJobOptions,
): Promise<PredictSummary & { rows?: PredictedRow[] }> {
  const { top, flagged, valueColumn, reasons } = given;
  const model = withListOptions(saved, given);
  const { source, past } = await openInputs(model, input, given);
  const classes = model.classes.map(({ label }) => ({ label, rows: 0 }));
  const labels = classes.map(({ label }) => label);
  const reader = new SpecReader(model.columns, source);
  const values = valueColumn === undefined ? undefined : new RowValues(valueColumn, source, model.columns);
  const history = model.recipe?.history && (await featuresWithHistory(model, { source, reader, past }, given.signal));
  const features = history?.features;
  const explainer = reasons ? await explainerFor(model, { source, reader, features }, reasons) : undefined;
  const ranks = top !== undefined || Boolean(flagged);
  const added = addedColumns(source, given);
  const sink = sinkFor({
    source,
    added,
    labels: [...labels, ...(explainer?.vocabulary ?? [])],
    keepsAllRows: !ranks,
  });
  const isPlain = !ranks && !values && !explainer;
  const rowNotes = new Map<Code, Diagnostic>();
  let [rowCount, listed] = [0, 0];

  async function* predictions(executor: Executor): AsyncGenerator<Predicted> {
    const predicted = features
      ? predictFeatures(model, { source, features }, executor)
      : predictSource(model, { source, reader, encoder: isPlain ? sink.encoder : undefined }, executor);
    for await (const part of predicted) {
      given.signal?.throwIfAborted();
      addNotes(rowNotes, part.notes);
      part.chosen.forEach((c) => classes[c].rows++);
      rowCount += part.chosen.length;
      given.onProgress?.({
        fraction: Math.min(1, rowCount / source.expectedRows),
        message: `Scored ${countOf(rowCount, 'row')}`,
      });
      yield part;
    }
    const cause = reader.changes().find(({ severity }) => severity === 'warning');
    if (cause && !given.acceptChanges) throw new InputError('input-changed', { cause });
    if (ranks && rowCount > 0) values?.requireSome();
  }

  async function* scoredRows(executor: Executor): AsyncGenerator<ScoredRows> {
    for await (const { chosen, probabilities, output } of predictions(executor)) {
      const { batch } = output as OutputRows;
      const positions = indices(chosen.length).map((row) => rowCount - chosen.length + row);
      const gains = values?.read(batch).map((value, row) => value * probabilities[row]) ?? probabilities;
      yield { batch, positions, chosen, probabilities, gains };
    }
  }

  async function* outputs(executor: Executor): OutputParts {
    if (isPlain) {
      for await (const { output } of predictions(executor)) yield output;
      return;
    }
    for await (const rows of ranks ? bestRows(scoredRows(executor), given) : scoredRows(executor)) {
      if (ranks && explainer) given.onProgress?.({ fraction: 1, message: 'Working out the reasons' });
      const texts = (await explainer?.reasons(rows, executor)) ?? [];
      const reasonCells = Array.from({ length: reasons ?? 0 }, (_, r) => texts.map((own) => own[r] ?? null));
      const { batch, added: answers } = withAnswers(rows.batch, rows, labels);
      listed += rows.chosen.length;
      yield { batch, added: [...answers, ...(values ? [rows.gains] : []), ...reasonCells] };
    }
  }
  const sinkNotes = await withExecutor(sizedFor(workIn(source, given), given), (executor) =>
    sink.write(outputs(executor)),
  );

  const names = added.map(({ name }) => name);
  const [probability, prediction] = names;
  const flatters = rowCount >= sum(model.classes.map(({ rows }) => rows)) && (await isTrainingTable(model, source));
  const diagnostics = [
    classes.length === 2
      ? note('probability-of-class', { name: probability, column: model.target, label: labels[1] })
      : note('probability-of-prediction', { name: probability, other: prediction }),
    ...(flatters ? [warning('training-table-scored', { cause: note('training-table', { file: source.name }) })] : []),
    ...reader.changes(),
    ...(history?.diagnostics ?? []),
    ...(top !== undefined && top > rowCount && !flagged
      ? [note('top-above-rows', { limit: top, rows: rowCount })]
      : []),
    ...(values?.diagnostics() ?? []),
    ...(explainer?.diagnostics ?? []),
    ...source.notes,
    ...rowNotes.values(),
    ...reader.unseen().map(({ name, cells }) => note('unseen-categories', { column: name, cells })),
    ...reader.parseFailures().map(({ name, cells }) => note('new-parse-failures', { column: name, cells })),
    ...(probability === 'probability' ? [] : [note('answers-renamed', { columns: names })]),
    ...sinkNotes,
  ];
  return {
    rowCount,
    written: isPlain ? rowCount : listed,
    classes,
    unseen: reader.unseen(),
    diagnostics,
    notes: diagnostics.map(word),
    ...(sink.rows && { rows: sink.rows as PredictedRow[] }),
  };
}

/** The source, with as many rows as would take equally long just to score. */
function workIn(source: TableSource, { top = Infinity, reasons }: ListOptions): TableSource {
  const rows = source.expectedRows * (source.once ? STREAM_PER_START : 1);
  const explained = reasons ? Math.min(top, rows) : 0;
  // A live source has one block in flight, so workers could only slow it down.
  return { ...source, expectedRows: source.live ? 0 : rows + ROWS_PER_EXPLANATION * explained };
}

/** Whether a table is, byte for byte, the one that the model learned from. Only one with the target is hashed. */
export const isTrainingTable = async (model: SavedModel, source: TableSource): Promise<boolean> =>
  findColumn(source, model.target) >= 0 && (await source.sha256()) === model.source.sha256;

/** Checks that the model suits the options, and gives it their threshold. */
function withListOptions(model: SavedModel, options: ListOptions): SavedModel {
  const name = (Object.keys(listSchema.entries) as (keyof ListOptions)[]).find(
    (key) => (options[key] ?? false) !== false,
  );
  const count = model.classes.length;
  if (name && count > 2) throw new InputError('model-needs-two-classes', { name, count });
  const { threshold } = options;
  return threshold === undefined ? model : { ...model, classifiers: [{ ...model.classifiers[0], threshold }] };
}

async function openInputs(
  model: SavedModel,
  input: Source,
  given: PredictJobOptions,
): Promise<{ source: TableSource; past?: TableSource }> {
  const { out, past, top, flagged, reasons, signal } = given;
  const options = v.parse(readOptionsSchema, given);
  const looksBack = model.recipe?.history !== undefined;
  if (past !== undefined && !looksBack) throw new InputError('past-unused');
  const how = { signal, usualEncoding: model.source.encoding, whole: looksBack };
  const live = out === STANDARD_STREAM && top === undefined && !flagged;
  // Reasons are better for a sample of the whole table, which takes a pass of its own.
  const once = !looksBack && (live || !(reasons || (out && sinkRereads(out))));
  return {
    source: await openSource(input, options, { ...how, once, live }),
    past: past === undefined ? undefined : await inPastFile(() => openSource(past, options, how)),
  };
}

/** If the input already has one of their names, they all get a suffix such as `_2`. */
function addedColumns({ columns }: TableSource, { valueColumn, reasons = 0 }: ListOptions): OutputSchema['added'] {
  const wanted: OutputSchema['added'] = [
    { name: 'probability', type: 'number' },
    { name: 'prediction', type: 'text' },
    ...(valueColumn === undefined ? [] : [{ name: 'expected_gain', type: 'number' } as const]),
    ...Array.from({ length: reasons }, (_, r) => ({ name: `reason_${r + 1}`, type: 'text' }) as const),
  ];
  const taken = new Set(columns.map(({ name }) => name.toLowerCase()));
  for (let copy = 1; ; copy++) {
    const added = wanted.map(({ name, type }) => ({ name: copy === 1 ? name : `${name}_${copy}`, type }));
    if (!added.some(({ name }) => taken.has(name))) return added;
  }
}
