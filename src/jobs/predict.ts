// `predict`: applies a saved model to new rows.
import * as v from 'valibot';
import { InputError, note, word, type Code, type Diagnostic } from '../diagnostics/diagnostic';
import { countOf } from '../diagnostics/wording';
import type { Executor } from '../engine/executor';
import { STANDARD_STREAM } from '../io/bytes/pipes';
import { checkSink, fileSink, openSource, type Source } from '../io/formats';
import { objectSink } from '../io/memory';
import { modelFrom, type SavedModel } from '../io/model/model-file';
import { predictFeatures, predictSource } from '../io/model/predict-source';
import { featuresWithHistory, inPastFile } from '../io/model/with-history';
import type { EncodedRows, OutputRows, OutputSchema, TableSink } from '../io/table-sink';
import { addNotes, type Row, type TableSource } from '../io/table-source';
import { SpecReader, type CellCount } from '../io/table/spec-reader';
import { readOptionsSchema, type ReadOptions } from '../protocol/run-options';
import { withExecutor } from '../runtime/pool';
import { sizedFor, type JobControl } from './control';
import { checkJobOptions, outputSchema, savingOf, type OutputOptions } from './options';

export interface PredictJobOptions extends ReadOptions, OutputOptions, JobControl {
  /** Earlier rows, for a model with history. They are read with the same options, and are not scored. */
  readonly past?: Source;
  /** Scores the rows even if a column cannot hold the same kind of values as in training. */
  readonly acceptChanges?: boolean;
}

export interface PredictSummary {
  readonly rowCount: number;
  /** The rows given each class, in the order of the model's `classes`. */
  readonly classes: { label: string; rows: number }[];
  /** By column, the cells with a category that the model never saw. */
  readonly unseen: CellCount[];
  /** What the user should be told, first of all which class the probability is of. `notes` has it in words. */
  readonly diagnostics: Diagnostic[];
  readonly notes: string[];
}
export type PredictedRow = Row & { readonly probability: number; readonly prediction: string };

const ADDED = ['probability', 'prediction'];
const jobSchema = v.object({
  ...readOptionsSchema.entries,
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
  model: SavedModel,
  input: Source,
  given: PredictJobOptions,
): Promise<PredictSummary & { rows?: PredictedRow[] }> {
  const options = v.parse(readOptionsSchema, given);
  const looksBack = model.recipe?.history !== undefined;
  if (given.past !== undefined && !looksBack) throw new InputError('past-unused');
  const how = { signal: given.signal, usualEncoding: model.source.encoding, whole: looksBack };
  const source = await openSource(input, options, how);
  const past = given.past === undefined ? undefined : await inPastFile(() => openSource(given.past!, options, how));
  const [probability, prediction] = unusedNames(source);
  const classes = model.classes.map(({ label }) => ({ label, rows: 0 }));
  const schema: OutputSchema = {
    source,
    added: [
      { name: probability, type: 'number' },
      { name: prediction, type: 'text' },
    ],
    labels: classes.map(({ label }) => label),
    keepsAllRows: true,
  };
  const reader = new SpecReader(model.columns, source);
  const history = looksBack ? await featuresWithHistory(model, { source, reader, past }, given.signal) : undefined;
  const sink = sinkFor(schema);
  const rowNotes = new Map<Code, Diagnostic>();
  let rowCount = 0;

  async function* predictions(executor: Executor): AsyncGenerator<OutputRows | EncodedRows> {
    const predicted = history
      ? predictFeatures(model, { source, features: history.features }, executor)
      : predictSource(model, { source, reader, sink }, executor);
    for await (const { chosen, notes, output } of predicted) {
      given.signal?.throwIfAborted();
      addNotes(rowNotes, notes);
      chosen.forEach((c) => classes[c].rows++);
      rowCount += chosen.length;
      given.onProgress?.({
        fraction: Math.min(1, rowCount / source.expectedRows),
        message: `Scored ${countOf(rowCount, 'row')}`,
      });
      yield output;
    }
    const cause = reader.changes().find(({ severity }) => severity === 'warning');
    if (cause && !given.acceptChanges) throw new InputError('input-changed', { cause });
  }
  const sinkNotes = await withExecutor(sizedFor(source, given), (executor) => sink.write(predictions(executor)));

  const diagnostics = [
    classes.length === 2
      ? note('probability-of-class', { name: probability, column: model.target, label: classes[1].label })
      : note('probability-of-prediction', { name: probability, other: prediction }),
    ...reader.changes(),
    ...(history?.diagnostics ?? []),
    ...source.notes,
    ...rowNotes.values(),
    ...reader.unseen().map(({ name, cells }) => note('unseen-categories', { column: name, cells })),
    ...reader.parseFailures().map(({ name, cells }) => note('new-parse-failures', { column: name, cells })),
    ...(probability === ADDED[0] ? [] : [note('answers-renamed', { columns: [probability, prediction] })]),
    ...sinkNotes,
  ];
  return {
    rowCount,
    classes,
    unseen: reader.unseen(),
    diagnostics,
    notes: diagnostics.map(word),
    ...(sink.rows && { rows: sink.rows as PredictedRow[] }),
  };
}

/** Names the two added columns. If the input already has either name, both get a suffix such as `_2`. */
function unusedNames({ columns }: TableSource): string[] {
  const taken = new Set(columns.map(({ name }) => name.toLowerCase()));
  for (let copy = 1; ; copy++) {
    const names = ADDED.map((name) => (copy === 1 ? name : `${name}_${copy}`));
    if (!names.some((name) => taken.has(name))) return names;
  }
}
