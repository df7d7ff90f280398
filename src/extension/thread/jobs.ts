import type { MetricId } from '../../engine/evaluation/metric-catalog';
import { commandLine } from '../../formats/command-line';
import { exportText, type ExportFormat } from '../../formats/export';
import type { BalanceOptions, EvaluateOptions, ReadOptions, TrainOptions } from '../../formats/run-options';
import { saveFile, type SaveOptions } from '../../formats/save';
import { balance } from '../../jobs/balance';
import { evaluate } from '../../jobs/evaluate';
import { inspect } from '../../jobs/inspect';
import type { JobControl, Source } from '../../jobs/job';
import { predict } from '../../jobs/predict';
import { dataFiles, study } from '../../jobs/study';
import { train } from '../../jobs/train';
import { publishing, type Update } from './publish';
import { amend, hash, list, load, readDocument, type Address } from './stored';

type Send = (update: Update) => void;
type Writing<Input> = Input & { out: string };
type OnTable<Options> = Writing<{ source: Source; options: Options }>;

/** The save dialog has already asked before replacing a file. */
const force = true;

/** All that the host can ask of a thread. A job that writes a file names it `out`. */
export const jobs = {
  inspect: ({ source, options }: { source: Source; options: ReadOptions }, control: JobControl) =>
    inspect(source, options, control),

  dataFiles: ({ paths }: { paths: string[] }) => dataFiles(paths),

  evaluate: ({ source, options }: { source: Source; options: EvaluateOptions }, control: JobControl, send: Send) =>
    publishing(send, (onReport) => evaluate(source, { ...options, ...control, onReport })),

  study: ({ paths, options }: { paths: string[]; options: EvaluateOptions }, control: JobControl, send: Send) =>
    publishing(send, (onStudy) => study(paths, { ...options, ...control, onStudy })),

  async train({ source, options, out }: OnTable<TrainOptions>, control: JobControl) {
    const { classifiers, giveAways, notes } = await train(source, { ...options, ...control, out, force });
    return {
      thresholds: classifiers.map(({ threshold }) => threshold),
      giveAways: giveAways.map(({ name }) => name),
      notes,
    };
  },

  predict: ({ model, source, options, out }: OnTable<ReadOptions> & { model: string }, control: JobControl) =>
    predict(model, source, { ...options, ...control, out, force }),

  balance: ({ source, options, out }: OnTable<BalanceOptions>, control: JobControl) =>
    balance(source, { ...options, ...control, out, force }),

  async export(
    {
      address,
      format,
      metric,
      out,
      inputs,
    }: Writing<{ address: Address; format: ExportFormat; metric?: MetricId } & SaveOptions>,
    { signal }: JobControl,
  ) {
    await saveFile(out, await exportText(await readDocument(address), format, metric), { force, inputs, signal });
  },

  async command({ address }: { address: Address }) {
    const document = await readDocument(address);
    return { command: commandLine(document), unsaved: 'source' in document && document.source.unsaved };
  },

  load,
  list,
  hash,
  amend,
};
export type Jobs = typeof jobs;
