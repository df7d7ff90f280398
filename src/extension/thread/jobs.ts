import { nameFinder } from '../../engine/dataset/names';
import type { MetricId } from '../../engine/metrics/catalog';
import type { Source } from '../../io/formats';
import { loadModel } from '../../io/model/model-file';
import { exportText } from '../../io/report/report-file';
import { saveFile, type SaveOptions } from '../../io/save';
import { balance, type BalanceSummary } from '../../jobs/balance';
import type { JobControl, Progress } from '../../jobs/control';
import { evaluate } from '../../jobs/evaluate';
import { saveFlagged } from '../../jobs/flagged';
import { inspect, type Inspection } from '../../jobs/inspect';
import { predict, type PredictSummary } from '../../jobs/predict';
import { dataFiles, study } from '../../jobs/study';
import { train } from '../../jobs/train';
import { commandLine } from '../../protocol/command-line';
import { nameAsLabel } from '../../protocol/option-text';
import type { ExportFormat } from '../../protocol/page';
import type { BalanceOptions, EvaluateOptions, ReadOptions, TrainOptions } from '../../protocol/run-options';
import { publishing, type Update } from './snapshot';
import { amend, hash, list, load, readDocument, type Address } from './stored';

/**
 * A table to send to a job's thread. It is a path, or an editor's text in shared memory so that sending does not copy
 * it.
 */
export type SentSource = string | { readonly name: string; readonly path?: string; readonly pieces: Uint8Array[] };

type Send = (update: Update) => void;
type OnTable<Options> = { source: SentSource; options: Options };
type Out = { out: string };
type Scoring = OnTable<ReadOptions> & { model: string };
type Flagged = { predictions: string; options: ReadOptions; count: number } & Pick<SaveOptions, 'inputs'>;
type Export = { address: Address; format: ExportFormat; metric?: MetricId } & Pick<SaveOptions, 'inputs'>;

interface TrainSummary {
  readonly thresholds: number[];
  readonly giveAways: string[];
  readonly notes: string[];
}

/** The columns of a model that a table lacks, and how to train the model again. */
interface Shortfall {
  readonly missing: string[];
  readonly method: string;
  readonly options: TrainOptions;
  readonly trainedOn: string;
}

/** The save dialog has already asked before replacing a file. */
const force = true;

/**
 * The jobs that the extension can run on a thread. An output path must be called `out`, so that `runJob` can clean up.
 */
export const jobs = {
  inspect: ({ source, options }: OnTable<ReadOptions>, control: JobControl): Promise<Inspection> =>
    inspect(received(source), options, control),

  dataFiles: ({ paths }: { paths: string[] }): Promise<string[]> => dataFiles(paths),

  evaluate: ({ source, options }: OnTable<EvaluateOptions>, control: JobControl, send: Send): Promise<void> =>
    publishing(send, (onReport) => evaluate(received(source), { ...options, ...control, onReport })),

  study: (
    { paths, options }: { paths: string[]; options: EvaluateOptions },
    control: JobControl,
    send: Send,
  ): Promise<void> =>
    publishing(send, (onStudy) => study(paths, { ...options, ...control, onStudy, optionName: nameAsLabel })),

  async train({ source, options, out }: OnTable<TrainOptions> & Out, control: JobControl): Promise<TrainSummary> {
    const { classifiers, giveAways, notes } = await train(received(source), { ...options, ...control, out, force });
    const thresholds = classifiers.map(({ threshold }) => threshold);
    return { thresholds, giveAways: giveAways.map(({ name }) => name), notes };
  },

  predict: ({ model, source, options, out }: Scoring & Out, control: JobControl): Promise<PredictSummary> =>
    predict(model, received(source), { ...options, ...control, out, force }),

  /** Returns undefined unless the table has some of the model's columns but not all. */
  async shortfall({ model, source, options }: Scoring): Promise<Shortfall | undefined> {
    const [saved, table] = await Promise.all([loadModel(model), inspect(received(source), options)]);
    const find = nameFinder(table.columns.map(({ name }) => name));
    const missing = saved.columns.map(({ name }) => name).filter((name) => find(name) < 0);
    if (missing.length === 0 || missing.length === saved.columns.length) return undefined;
    return { missing, method: saved.method.id, options: saved.options, trainedOn: saved.source.name };
  },

  flagged: ({ predictions, options, count, out, inputs }: Flagged & Out, { signal }: JobControl): Promise<void> =>
    saveFlagged(predictions, options, count, out, { force, inputs, signal }),

  balance: ({ source, options, out }: OnTable<BalanceOptions> & Out, control: JobControl): Promise<BalanceSummary> =>
    balance(received(source), { ...options, ...control, out, force }),

  async export({ address, format, metric, out, inputs }: Export & Out, { signal }: JobControl): Promise<void> {
    await saveFile(out, await exportText(await readDocument(address), format, metric), { force, inputs, signal });
  },

  async command({ address }: { address: Address }): Promise<{ command: string; unsaved: boolean }> {
    const document = await readDocument(address);
    return { command: commandLine(document), unsaved: 'source' in document && document.source.unsaved };
  },

  load,
  list,
  hash,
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

export type JobEvent = { readonly progress: Progress } | { readonly update: Update };

function received(source: SentSource): Source {
  if (typeof source === 'string') return source;
  return { name: source.name, path: source.path, text: Buffer.concat(source.pieces).toString() };
}
