import { execFileSync } from 'node:child_process';
import { basename, join } from 'node:path';
import type { MetricId, Metrics } from '../../src/engine/metrics/catalog';
import type * as library from '../../src/index';
import type { Report } from '../../src/protocol/report/report';
import type { BinaryResult } from '../../src/protocol/report/result';
import type { EvaluateOptions } from '../../src/protocol/run-options';
import { asInThePapers } from '../../src/protocol/split-options';
import type { Run } from './command';
import { tablePath, type Split } from './tables';

export interface Cost {
  readonly seconds: number;
  readonly peakBytes: number;
}

type Jobs = Pick<typeof library, 'evaluate' | 'train' | 'predict' | 'check' | 'exportOnnx' | 'balance'>;
type Timed<Result> = Cost & { readonly cpuSeconds: number; readonly result: Result };

export const TWO_THREADS = { threads: 2 };
export const TARGET = { target: 'class', positive: 'positive' };

/** Runs a job of the built library in a fresh process, so that it starts as cold as the peer does. */
export function runOurs<Job extends keyof Jobs>(
  job: Job,
  ...args: Parameters<Jobs[Job]>
): Timed<Job extends 'evaluate' ? Report : unknown> {
  const script = join(__dirname, 'timed-job.mjs');
  const options = { encoding: 'utf8', maxBuffer: Infinity } as const;
  return JSON.parse(execFileSync(process.execPath, [script, JSON.stringify([job, args])], options));
}

export const benchOptions = (options: EvaluateOptions) => ({ ...TARGET, ...asInThePapers(options), ...TWO_THREADS });

export function evaluateFile(path: string, options: EvaluateOptions): Timed<Report> {
  console.error(`ours  ${basename(path, '.csv')} ${options.methods?.join(' ') ?? 'the default run'}`);
  const timed = runOurs('evaluate', path, benchOptions(options));
  // A method that fails ends early, which must not count as speed.
  for (const { id } of timed.result.methods) resultOf(timed.result, id);
  return timed;
}

/** The file and the options that give the splits that the peers use. */
export function onPeersSplits(
  run: Run,
  set: string,
  split: Split,
  options: EvaluateOptions,
): [string, EvaluateOptions] {
  if (split === 'folds') return [tablePath(run, set), { foldColumn: 'fold', ...options }];
  return [tablePath(run, set, 'train'), { test: tablePath(run, set, 'test'), exclude: ['fold'], ...options }];
}

export const evaluateSet = (...args: Parameters<typeof onPeersSplits>): Timed<Report> =>
  evaluateFile(...onPeersSplits(...args));

export function resultOf(report: Report, id: string): BinaryResult {
  const result = report.methods.find((method) => method.id === id);
  if (result?.status === 'done' && result.task === 'binary') return result;
  throw new Error(`${id} gave no result on ${report.source.name}. ${result?.status === 'failed' ? result.error : ''}`);
}

/** A figure that is undefined is an error here: leaving it out of a mean would flatter the mean. */
export function figure(metrics: Partial<Metrics>, metric: MetricId): number {
  const value = metrics[metric];
  if (typeof value !== 'number') throw new Error(`${metric} is undefined.`);
  return value;
}

export const scoreOf = (report: Report, id: string, metric: MetricId): number =>
  figure(resultOf(report, id).metrics, metric);
