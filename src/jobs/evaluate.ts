// `evaluate`: cross-validates methods on a table, and reports how well each finds the rare class.
import { InputError, word } from '../diagnostics/diagnostic';
import { scoredClasses } from '../engine/dataset/dataset';
import { inlineExecutor, type Executor } from '../engine/executor';
import { sum } from '../engine/math/statistics';
import type { Pipeline } from '../engine/methods/pipeline';
import { pipelineFor } from '../engine/methods/registry';
import { defaultObjective } from '../engine/metrics/objective';
import type { Source } from '../io/formats';
import type { TableSource } from '../io/table-source';
import { isColumnCheck, withChecks } from '../protocol/report/checks';
import { rankedResults } from '../protocol/report/headline';
import type { Report } from '../protocol/report/report';
import type { FinishedResult, MethodResult } from '../protocol/report/result';
import type { EvaluateOptions } from '../protocol/run-options';
import { threadsOf, withExecutor } from '../runtime/pool';
import { phase, type JobControl } from './control';
import { compareMethods } from './evaluation/comparison';
import {
  dominantColumn,
  pipelinesAtEachK,
  withImportance,
  withScoreByK,
  withScoreWithoutLeaks,
  withShuffledScore,
} from './evaluation/follow-ups';
import { identityOf, resultOf } from './evaluation/results';
import { setUpRun, validate, validationOf, type Validated } from './evaluation/run';
import { loadDataset, openWhole, type Loaded } from './loading/load';
import { checkEvaluateOptions, splitCountOf, type Given, type RunOptions } from './options';

export type EvaluateJobOptions = Given<EvaluateOptions> & {
  /** It is called with the report so far, once the table is read and again as each method finishes. */
  readonly onReport?: (partial: Report) => void;
};

type Control = JobControl & Pick<EvaluateJobOptions, 'onReport'>;

/** How far the progress bar has come when each phase ends. */
const DONE = { reading: 0.1, methods: 0.9, importance: 0.93, leaks: 0.96 };
/** The most work that `isLight` accepts, as cells × splits × method cost × threads. It is about 0.3 s on two cores. */
const LIGHT_WORK = 200_000;
/** A light run gains nothing from more threads than this. */
const USEFUL_THREADS = 4;

export async function evaluate(input: Source, { onReport, ...given }: EvaluateJobOptions = {}): Promise<Report> {
  const options = checkEvaluateOptions(given);
  const control = { ...given, onReport };
  const threads = threadsOf(control);
  const source = await openWhole(input, options, control);
  if (!isLight(source.expectedRows * (source.columns.length - 1), options, threads)) {
    return withExecutor(control, (executor) => evaluateOn(executor, source, options, control));
  }
  // The work also grows with the number of classes, so the check is repeated once the table has been read.
  const loaded = await loadDataset(source, options, inlineExecutor, phase(control, 0, DONE.reading));
  const cells = loaded.lines.length * loaded.data.columns.length * scoredClasses(loaded.classes.length).length;
  const sized = isLight(cells, options, threads) ? { ...control, threads: 1 } : control;
  return withExecutor(sized, (executor) => evaluateLoaded(executor, loaded, options, control));
}

/**
 * Whether a run would end sooner on the calling thread. Each worker has to load and optimise the engine for itself,
 * which takes longer than all the work of a light run.
 * @param cells The features' cells, counted once for each class that is scored.
 */
export function isLight(cells: number, options: RunOptions, threads: number): boolean {
  const { methods, set = {}, importance, scoreByK } = options;
  // The cost estimates are valid only for a plain run with each method's default options.
  if (importance || scoreByK || Object.keys(set).length > 0) return false;
  const work = cells * splitCountOf(options) * sum(methods.map((id) => pipelineFor(id).cost));
  return work * Math.min(threads, USEFUL_THREADS) <= LIGHT_WORK;
}

/** `evaluate` on an executor that is already running. */
export async function evaluateOn(
  executor: Executor,
  source: TableSource,
  options: RunOptions,
  control: Control,
): Promise<Report> {
  return evaluateLoaded(
    executor,
    await loadDataset(source, options, executor, phase(control, 0, DONE.reading)),
    options,
    control,
  );
}

async function evaluateLoaded(
  executor: Executor,
  loaded: Loaded,
  options: RunOptions,
  control: Control,
): Promise<Report> {
  const pipelines = options.methods.map((id) => pipelineFor(id, options.set));
  const atEachK = options.scoreByK ? pipelinesAtEachK(pipelines) : new Map<Pipeline, number>();
  const run = await setUpRun(loaded, options, executor);
  const started: Report = {
    format: 'evenkeel-report',
    version: 1,
    createdAt: new Date().toISOString(),
    status: 'running',
    source: loaded.origin,
    ...(loaded.testOrigin && { testSource: loaded.testOrigin }),
    options: {
      ...options,
      target: options.target ?? loaded.summary.target,
      optimize: options.optimize ?? defaultObjective,
    },
    dataset: loaded.summary,
    validation: validationOf(run),
    methods: pipelines.map((pipeline) => ({ ...identityOf(pipeline), status: 'pending' })),
    warnings: run.plan.diagnostics.filter(({ severity }) => severity === 'warning').map(word),
    diagnostics: [...loaded.diagnostics, ...run.plan.diagnostics],
  };
  let report = withChecks(started, [...loaded.checks, ...loaded.diagnostics.filter(isColumnCheck)]);
  const publish = (changes: Partial<Report>): void => {
    report = { ...report, ...changes };
    control.onReport?.(report);
  };
  const publishResult = (result: MethodResult): void =>
    publish({ methods: report.methods.with(options.methods.indexOf(result.id), result) });
  publish({});

  const [validated, dominant] = await Promise.all([
    validate(run, [...pipelines, ...atEachK.keys()], phase(control, DONE.reading, DONE.methods), (finished) => {
      if (!atEachK.has(finished.estimator)) publishResult(resultOf(finished, run));
    }),
    dominantColumn(run),
  ]);
  report = withChecks(report, dominant);
  // If every method rejects the input, there is nothing to report, so the run itself fails.
  if (validated.every(({ failure }) => failure?.cause instanceof InputError)) throw validated[0].failure?.cause;
  const validatedOf = ({ id }: FinishedResult): Validated => validated[options.methods.indexOf(id)];
  for (const result of options.scoreByK ? rankedResults(report) : [])
    publishResult(withScoreByK(result, validated, atEachK, run));

  const ranked = rankedResults(report);
  const comparison = await compareMethods(ranked, validatedOf, run);
  if (comparison) publish({ comparison });
  const [leader] = ranked;
  if (leader && options.importance) {
    control.onProgress?.({ fraction: DONE.methods, message: 'Measuring which columns matter' });
    publishResult(await withImportance(leader, validatedOf(leader), run));
  }
  if (leader) {
    const { estimator } = validatedOf(leader);
    report = await withScoreWithoutLeaks(report, estimator, run, phase(control, DONE.importance, DONE.leaks));
    report = await withShuffledScore(report, estimator, run, phase(control, DONE.leaks, 1));
  }
  control.onProgress?.({ fraction: 1, message: 'Done' });
  return { ...report, status: 'complete' };
}
