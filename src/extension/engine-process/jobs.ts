import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { diagnosticOf, InputError } from '../../diagnostics/diagnostic';
import { nameFinder } from '../../engine/dataset/names';
import type { MetricId } from '../../engine/metrics/catalog';
import { modelCard } from '../../io/model/model-card';
import { loadModel } from '../../io/model/model-file';
import { comparisonHtml } from '../../io/report/html';
import { exportText } from '../../io/report/report-file';
import { saveFile, type SaveOptions } from '../../io/save';
import { startsWith } from '../../io/starts-with';
import { keepScores } from '../../jobs/acting/kept-scores';
import { balance, type BalanceSummary } from '../../jobs/balance';
import { check } from '../../jobs/check';
import type { JobControl, Progress } from '../../jobs/control';
import { evaluate } from '../../jobs/evaluate';
import type { MethodScores } from '../../jobs/evaluation/predictions';
import { exportOnnx } from '../../jobs/export';
import { inspect, type Inspection } from '../../jobs/inspect';
import { loadDataset, openWhole } from '../../jobs/loading/load';
import { predict, type ListOptions, type PredictSummary } from '../../jobs/predict';
import { foresee, scoreOutOfFold, type Foresight } from '../../jobs/predicting/own-table';
import { readRow, type RowCells } from '../../jobs/read-row';
import { dataFiles, study } from '../../jobs/study';
import { train } from '../../jobs/train';
import type { ModelCard } from '../../protocol/model-page';
import { nameAsLabel } from '../../protocol/option-text';
import type { ExportFormat } from '../../protocol/page';
import type { DatasetSummary } from '../../protocol/report/report';
import type { BalanceOptions, EvaluateOptions, ReadOptions, TrainOptions } from '../../protocol/run-options';
import { withExecutor } from '../../runtime/pool';
import { actingJobs } from './acting';
import { received, type SentSource } from './sent-source';
import { publishing, summarize, type RecordedFile, type Summary, type Update } from './snapshot';
import { amend, asReport, list, load, readDocument, type Address } from './stored';

type Send = (update: Update) => void;
type OnTable<Options> = { source: SentSource; options: Options };
type Out = { out: string };
type Scoring = OnTable<ReadOptions> & { model: string };
type Export = { address: Address; format: ExportFormat; metric?: MetricId } & Pick<SaveOptions, 'inputs'>;

interface TrainSummary {
  readonly thresholds: number[];

  readonly notes: string[];
}

/** The columns of a model that a table lacks, and how to train the model again. */
interface Shortfall {
  readonly missing: string[];
  readonly present: number;
  readonly method: string;
  readonly options: TrainOptions;
  readonly trainedOn: RecordedFile;
}

/** The save dialog has already asked before replacing a file. */
const force = true;

const MODEL_START = /^\s*\{\s*"format"\s*:\s*"evenkeel-model"/;

/** The jobs that the extension can run. An output path must be called `out`, so that its draft is removed after a crash. */
export const jobs = {
  inspect: ({ source, options }: OnTable<ReadOptions>, control: JobControl): Promise<Inspection> =>
    inspect(received(source), options, control),

  dataFiles: ({ paths }: { paths: string[] }): Promise<string[]> => dataFiles(paths),

  evaluate({ source, options, out }: OnTable<EvaluateOptions> & Out, control: JobControl, send: Send): Promise<void> {
    // The report is worth having without its scores, and its page then offers to run again.
    const onScores = (methods: readonly MethodScores[]): Promise<void> => keepScores(out, methods).catch(() => {});
    return publishing(send, (onReport) => evaluate(received(source), { ...options, ...control, onReport, onScores }));
  },
  ...actingJobs,

  study: (
    { paths, options }: { paths: string[]; options: EvaluateOptions },
    control: JobControl,
    send: Send,
  ): Promise<void> =>
    publishing(send, (onStudy) => study(paths, { ...options, ...control, onStudy, optionName: nameAsLabel })),

  /** The columns that seem to give the target away, so that the user can be asked before any training. */
  leaks: ({ source, options }: OnTable<TrainOptions>, control: JobControl): Promise<DatasetSummary['giveAways']> =>
    withExecutor(control, async (executor) => {
      const table = await openWhole(received(source), options, control);
      return (await loadDataset(table, options, executor, control)).summary.giveAways;
    }),

  async train({ source, options, out }: OnTable<TrainOptions> & Out, control: JobControl): Promise<TrainSummary> {
    const model = await train(received(source), { ...options, ...control, out, force });
    const { classifiers, notes } = model;
    const thresholds = classifiers.map(({ threshold }) => threshold);
    return { thresholds, notes };
  },

  predict: (
    {
      model,
      source,
      options,
      out,
      ...answers
    }: Scoring & Out & ListOptions & { acceptChanges?: boolean; past?: string },
    control: JobControl,
  ): Promise<PredictSummary> => predict(model, received(source), { ...options, ...control, ...answers, out, force }),

  async check(
    { model, source, options, past, out }: Scoring & Out & { past?: string },
    control: JobControl,
  ): Promise<Summary> {
    const result = await check(model, received(source), { ...options, ...control, past });
    await saveFile(out, await exportText(result, 'json'), { signal: control.signal });
    return summarize(result);
  },

  describeModel: async ({ model }: { model: string }): Promise<ModelCard> =>
    modelCard(await loadModel(model), basename(model)),

  async onnx({ model, out }: { model: string } & Out, control: JobControl): Promise<void> {
    await exportOnnx(model, { ...control, out, force });
  },

  row: ({ source, options, line }: OnTable<ReadOptions> & { line: number }, control: JobControl): Promise<RowCells> =>
    readRow(received(source), line, options, control),

  /** Tells which of the files are models, whatever their names. */
  async areModels({ paths }: { paths: string[] }): Promise<boolean[]> {
    const answers = [];
    for (const path of paths) answers.push(await startsWith(path, MODEL_START));
    return answers;
  },

  /** Throws an error that names the file, unless it holds a model that can be used. */
  async checkModel({ model }: { model: string }): Promise<void> {
    await loadModel(model).catch((error: unknown) => {
      const cause = diagnosticOf(error);
      throw 'file' in cause.params ? error : new InputError('in-file', { file: basename(model), cause });
    });
  },

  async shortfall({ model, source, options }: Scoring): Promise<Shortfall> {
    const [saved, table] = await Promise.all([loadModel(model), inspect(received(source), options)]);
    const find = nameFinder(table.columns.map(({ name }) => name));
    const missing = saved.columns.map(({ name }) => name).filter((name) => find(name) < 0);
    const present = saved.columns.length - missing.length;
    return { missing, present, method: saved.method.id, options: saved.options, trainedOn: saved.source };
  },

  foresee: ({ model, source, options }: Scoring, control: JobControl): Promise<Foresight> =>
    foresee(model, received(source), { ...options, ...control }),

  outOfFold: (
    { model, source, options, ...list }: Scoring & Out & ListOptions,
    control: JobControl,
  ): Promise<string[]> => scoreOutOfFold(model, received(source), { ...options, ...control, ...list, force }),

  balance: ({ source, options, out }: OnTable<BalanceOptions> & Out, control: JobControl): Promise<BalanceSummary> =>
    balance(received(source), { ...options, ...control, out, force }),

  async export({ address, format, metric, out, inputs }: Export & Out, { signal }: JobControl): Promise<void> {
    const document = await readDocument(address);
    const text =
      address.beside === undefined
        ? await exportText(document, format, metric)
        : await comparisonHtml([asReport(document), asReport(await readDocument({ file: address.beside }))]);
    await saveFile(out, text, { force, inputs, signal });
  },

  async hash({ sources }: { sources: SentSource[] }, { signal }: JobControl): Promise<(string | null)[]> {
    const digests = [];
    for (const source of sources) digests.push(await sha256Of(source, signal).catch(() => null));
    signal?.throwIfAborted();
    return digests;
  },

  load,
  list,
  amend,
};
type Jobs = typeof jobs;
export type EditorJob = keyof Jobs;
export type JobInput<Name extends EditorJob> = Parameters<Jobs[Name]>[0];
export type JobOutput<Name extends EditorJob> = Awaited<ReturnType<Jobs[Name]>>;

export interface JobRequest {
  readonly name: EditorJob;
  readonly input: unknown;
  readonly threads?: number;
}

/** Every job ends by telling how much memory the process holds. */
export type JobEvent =
  { readonly progress: Progress } | { readonly update: Update } | { readonly residentBytes: number };

async function sha256Of(source: SentSource, signal?: AbortSignal): Promise<string> {
  // An untrusted report can name a system file that never ends. Those claim to be empty, so they are not read.
  const pieces =
    typeof source !== 'string' ? source.pieces : (await stat(source)).size > 0 ? createReadStream(source) : [];
  const sha256 = createHash('sha256');
  await pipeline(pieces, sha256, { signal });
  return sha256.digest('hex');
}
