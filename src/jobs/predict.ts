import * as v from 'valibot';
import { InputError } from '../diagnostics/errors';
import { counted, quote, quoteAll } from '../engine/dataset/names';
import { recordsOf } from '../io/input/chunks';
import type { Input } from '../io/input/input';
import { loadModel } from '../io/model/model-file';
import type { SavedModel } from '../io/model/saved-model';
import { cellWriter } from '../io/output/csv';
import { csvHeader, csvStyleOf, decimalMarkOf, encode, headerOf } from '../io/output/csv-file';
import { checkDestination, saveFile } from '../io/save';
import { SpecReader, type CellCount } from '../io/table/spec-reader';
import { readOptionsSchema, type ReadOptions } from '../protocol/run-options';
import { sizedFor } from './control';
import type { JobControl, Row, Source } from './job';
import { checkJobOptions } from './options';
import { outputSchema, savingOf, type OutputOptions } from './output';
import { withPool } from './pool';
import type { CsvFormat } from './prediction/score-block';
import { scoreInput, type ScoredChunks } from './prediction/score-input';
import { openSource, rowAt } from './source';

export type PredictJobOptions = ReadOptions & OutputOptions & JobControl;

export interface PredictSummary {
  readonly rowCount: number;
  /** The rows given each class, in the order of the model's `classes`. */
  readonly classes: { label: string; rows: number }[];
  /** By column, the cells with a category that the model never saw. */
  readonly unseen: CellCount[];
  readonly notes: string[];
}
export type PredictedRow = Row & { readonly probability: number; readonly prediction: string };

type Scorer = (format?: CsvFormat) => AsyncIterable<ScoredChunks>;

const ADDED = ['probability', 'prediction'];
const jobSchema = v.object({ ...readOptionsSchema.entries, ...outputSchema.entries });

/** Adds `probability` and `prediction` to each row: streamed to the file `out`, or else returned as `rows`. */
export function predict(
  model: SavedModel | string,
  source: Source,
  options: PredictJobOptions & { out: string },
): Promise<PredictSummary>;
export function predict(
  model: SavedModel | string,
  source: Source,
  options?: PredictJobOptions,
): Promise<PredictSummary & { rows: PredictedRow[] }>;
export async function predict(
  modelOrPath: SavedModel | string,
  source: Source,
  given: PredictJobOptions = {},
): Promise<PredictSummary & { rows?: PredictedRow[] }> {
  const { out, ...options } = checkJobOptions(jobSchema, given);
  const saving = savingOf(given, source, modelOrPath);
  const model = typeof modelOrPath === 'string' ? await loadModel(modelOrPath) : modelOrPath;
  if (model?.format !== 'evenkeel-model') {
    throw new InputError('The model must be the result of train or loadModel, or the path of a model file.');
  }
  if (out) await checkDestination(out, saving);
  const input = await openSource(source, options, { signal: given.signal });
  const added = unusedNames(input);
  const classes = model.classes.map(({ label }) => ({ label, rows: 0 }));
  const labels = classes.map(({ label }) => label);
  let rowCount = 0;

  return withPool(sizedFor(input, given), async (runners) => {
    const reader = new SpecReader(model.columns, input);
    async function* score(format?: CsvFormat): AsyncGenerator<ScoredChunks> {
      for await (const block of scoreInput(model, { input, reader }, format, runners(0))) {
        given.signal?.throwIfAborted();
        block.chosen.forEach((c) => classes[c].rows++);
        rowCount += block.chosen.length;
        const message = `Scored ${counted(rowCount, 'row')}`;
        given.onProgress?.({ fraction: Math.min(1, rowCount / input.expectedRows), message });
        yield block;
      }
    }
    const rows = out ? undefined : await asObjects(score, source, input, added, labels);
    if (out) await saveFile(out, asCsv(score, input, added, labels), saving);
    return { rowCount, classes, unseen: reader.unseen(), notes: notesOn(reader, added), ...(rows && { rows }) };
  });
}

/** An input's own `probability` or `prediction` stays as it is, and the new columns are numbered. */
function unusedNames({ headings }: Input): string[] {
  const taken = new Set(headings.map(({ name }) => name.toLowerCase()));
  for (let copy = 1; ; copy++) {
    const names = ADDED.map((name) => (copy === 1 ? name : `${name}_${copy}`));
    if (!names.some((name) => taken.has(name))) return names;
  }
}

async function* asCsv(score: Scorer, input: Input, added: string[], labels: string[]) {
  const style = csvStyleOf(input, labels);
  const { separator, lineEnd } = style;
  const write = cellWriter(style);
  const endings = labels.map((label) => separator + write(label) + lineEnd);
  // A decimal comma between commas would need quotes, and then be text to most programs.
  const decimal = separator === ',' ? '.' : decimalMarkOf(input);
  yield csvHeader([...headerOf(input), ...added], style);
  for await (const { text } of score({ style, decimal, endings })) yield encode(text, style);
}

async function asObjects(score: Scorer, source: Source, input: Input, added: string[], labels: string[]) {
  const [probability, prediction] = added;
  const objects: Row[] = [];
  for await (const { chunks, probabilities, chosen } of score()) {
    const rows = chunks.flatMap((chunk) => recordsOf(chunk, input.layout).rows);
    rows.forEach((cells, row) => {
      const answers = { [probability]: probabilities[row], [prediction]: labels[chosen[row]] };
      objects.push({ ...rowAt(source, input, objects.length, cells), ...answers });
    });
  }
  return objects as PredictedRow[];
}

function notesOn(reader: SpecReader, added: string[]): string[] {
  const about = (counts: CellCount[], what: string): string[] =>
    counts.map(({ name, cells }) => `In ${quote(name)}, ${counted(cells, 'cell')} had ${what}.`);
  const renamed = `The input already has a "probability" or "prediction" column, so the new ones are ${quoteAll(added)}.`;
  return [
    ...about(reader.unseen(), 'a category unseen in training, treated as rare'),
    ...about(reader.parseFailures(), 'no value of the column’s kind, read as missing'),
    ...(added[0] === ADDED[0] ? [] : [renamed]),
  ];
}
