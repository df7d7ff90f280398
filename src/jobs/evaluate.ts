// `evaluate`: cross-validates methods on a table, and reports how well each finds the rare class.
import * as v from 'valibot';
import { InputError, word } from '../diagnostics/diagnostic';
import { scoredClasses } from '../engine/dataset/dataset';
import { inlineExecutor, type Executor } from '../engine/executor';
import { sum } from '../engine/math/statistics';
import { pipelineFor } from '../engine/methods/registry';
import { defaultObjective } from '../engine/metrics/objective';
import { checkSink, type Source } from '../io/formats';
import type { TableSource } from '../io/table-source';
import { isColumnCheck, withChecks } from '../protocol/report/checks';
import { rankedResults } from '../protocol/report/headline';
import type { Report } from '../protocol/report/report';
import { isScoreColumn, type MethodResult } from '../protocol/report/result';
import type { EvaluateOptions } from '../protocol/run-options';
import { threadsOf, withExecutor } from '../runtime/pool';
import { hasSpareWorkers } from '../runtime/spare-workers';
import { phase, type JobControl } from './control';
import { withChosenFigures } from './evaluation/chosen-figures';
import { compareMethods } from './evaluation/comparison';
import { withEffects } from './evaluation/effects';
import { withPooledFigures } from './evaluation/figures';
import {
  dominantColumn,
  pipelinesAtEachK,
  withImportance,
  withScoreByK,
  withScoreWithoutLeaks,
  withShuffledScore,
} from './evaluation/follow-ups';
import { loadWithoutScores, readNamedColumns, testedSource } from './evaluation/named-columns';
import { withOddsRatios } from './evaluation/odds-ratios';
import { predictionsOf, testedRowsOf, type MethodScores } from './evaluation/predictions';
import { reasonsSchema } from './evaluation/reasons';
import { identityOf, resultOf } from './evaluation/results';
import { setUpRun, validate, validationOf, type Validated } from './evaluation/run';
import { writeScores, type ScoresRequest } from './evaluation/scores-file';
import { withShapes } from './evaluation/shapes';
import { topWordsOf } from './evaluation/words';
import { openWhole, type Loaded } from './loading/load';
import {
  checkEvaluateOptions,
  checkJobOptions,
  outputSchema,
  savingOf,
  splitCountOf,
  type Given,
  type RunOptions,
} from './options';

const scoresSchema = v.object({
  /** A file for the rows with their out-of-fold scores. With `top`, it holds just the list. */
  scores: outputSchema.entries.out,
  /** How many reasons to write for each listed row. */
  reasons: v.optional(reasonsSchema),
  force: outputSchema.entries.force,
});

export type EvaluateJobOptions = Given<EvaluateOptions> &
  v.InferOutput<typeof scoresSchema> & {
    /** It is called with the report so far, once the table is read and again as each method finishes. */
    readonly onReport?: (partial: Report) => void;
    /** It is called at the end with the out-of-fold scores of the methods that finished. */
    readonly onScores?: (methods: readonly MethodScores[]) => Promise<void>;
  };

type Control = JobControl & Pick<EvaluateJobOptions, 'onReport' | 'onScores'> & { readonly scores?: ScoresRequest };

/** How far the progress bar has come when each phase ends. */
const DONE = { reading: 0.1, methods: 0.9, importance: 0.93, leaks: 0.96 };
/** The most work that `isLight` accepts, as cells × splits × method cost × threads. It is about 0.3 s on two cores. */
const LIGHT_WORK = 200_000;
/** A light run gains nothing from more threads than this. */
const USEFUL_THREADS = 4;

export async function evaluate(
  input: Source,
  { onReport, onScores, scores, reasons, force, ...given }: EvaluateJobOptions = {},
): Promise<Report> {
  const options = checkEvaluateOptions(given);
  checkJobOptions(scoresSchema, { scores, reasons, force });
  if (reasons && (!scores || !options.top))
    throw new InputError('option-needs-other', { name: 'reasons', other: scores ? 'top' : 'scores' });
  const saving = savingOf({ ...given, force }, input, options.test);
  if (scores) await checkSink(scores, saving);
  const control = { ...given, onReport, onScores, scores: scores ? { path: scores, saving, reasons } : undefined };
  const threads = threadsOf(control);
  const source = await openWhole(input, options, control);
  if (reasons || hasSpareWorkers() || !isLight(source.expectedRows * (source.columns.length - 1), options, threads)) {
    return withExecutor(control, (executor) => evaluateOn(executor, source, options, control));
  }
  // The work also grows with the number of classes and with a text's terms, so the check is repeated once the table has been read.
  const loaded = await loadWithoutScores(source, options, inlineExecutor, phase(control, 0, DONE.reading));
  const features = sum(loaded.data.columns.map(({ values, corpus }) => corpus?.terms.length ?? values.length));
  const cells = features * scoredClasses(loaded.classes.length).length;
  const sized = isLight(cells, options, threads) ? { ...control, threads: 1 } : control;
  return withExecutor(sized, (executor) => evaluateLoaded(executor, source, loaded, options, control));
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
    source,
    await loadWithoutScores(source, options, executor, phase(control, 0, DONE.reading)),
    options,
    control,
  );
}

async function evaluateLoaded(
  executor: Executor,
  source: TableSource,
  loaded: Loaded,
  options: RunOptions,
  control: Control,
): Promise<Report> {
  const pipelines = options.methods.map((id) => pipelineFor(id, options.set));
  const atEachK: ReadonlyMap<Validated['estimator'], number> = options.scoreByK
    ? pipelinesAtEachK(pipelines)
    : new Map();
  const run = { ...(await setUpRun(loaded, options, executor)), keepsModels: Boolean(control.scores?.reasons) };
  const tested = testedRowsOf(run);
  const named = await readNamedColumns(source, tested, run);
  const entries = [...pipelines, ...named.scoreColumns];
  const positionOf = (result: MethodResult): number => entries.findIndex(({ id }) => id === result.id);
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
    methods: entries.map((entry) => ({ ...identityOf(entry), status: 'pending' })),
    warnings: run.plan.diagnostics.filter(({ severity }) => severity === 'warning').map(word),
    diagnostics: [...loaded.diagnostics, ...run.plan.diagnostics],
  };
  let report = withChecks(started, [
    ...loaded.checks,
    ...loaded.diagnostics.filter(isColumnCheck),
    ...named.diagnostics,
  ]);
  const publish = (changes: Partial<Report>): void => {
    report = { ...report, ...changes };
    control.onReport?.(report);
  };
  const publishResult = (result: MethodResult): void =>
    publish({ methods: report.methods.with(positionOf(result), result) });
  publish({});

  const checking = dominantColumn(run);
  const [validated, dominant, topWords] = await Promise.all([
    validate(run, [...entries, ...atEachK.keys()], phase(control, DONE.reading, DONE.methods), (finished) => {
      if (!atEachK.has(finished.estimator)) publishResult(resultOf(finished, run));
    }),
    checking,
    // These come last, on a thread that no method needs.
    checking.then(() => topWordsOf(loaded, options.seed, executor.withPriority(Infinity))),
  ]);
  report = { ...withChecks(report, dominant), ...(topWords.length > 0 && { topWords }) };
  // If every method rejects the input, there is nothing to report, so the run itself fails.
  if (validated.every(({ failure }) => failure?.cause instanceof InputError)) throw validated[0].failure?.cause;
  const validatedOf = (result: MethodResult): Validated => validated[positionOf(result)];
  for (const result of options.scoreByK ? rankedResults(report) : [])
    publishResult(withScoreByK(result, validated, atEachK, run));

  // One method at a time, because its pooled predictions take memory for every row.
  for (const [rank, result] of rankedResults(report).entries()) {
    const predictions = predictionsOf(validatedOf(result), tested, run);
    let pooled = await withPooledFigures(result, predictions, tested, run);
    pooled = await withChosenFigures(pooled, rank, predictions, tested, named, run);
    report = { ...report, methods: report.methods.with(positionOf(result), pooled) };
  }

  const ranked = rankedResults(report);
  const comparison = await compareMethods(ranked, validatedOf, run);
  publish(comparison ? { comparison } : {});
  const [leader] = ranked;
  // Another tool's scores have no model to explain or to run again.
  const ownLeader = ranked.find((result) => !isScoreColumn(result));
  if (ownLeader && options.importance) {
    control.onProgress?.({ fraction: DONE.methods, message: 'Measuring which columns matter' });
    const measured = await withImportance(ownLeader, validatedOf(ownLeader), run);
    publishResult(await withEffects(measured, validatedOf(ownLeader), run));
  }
  const logistic = rankedResults(report).find(({ id, task }) => id === 'logistic' && task === 'binary');
  if (logistic && options.importance) publishResult(await withOddsRatios(logistic, run));
  const additive = rankedResults(report).find(({ id, task }) => id === 'additive' && task === 'binary');
  if (additive) publishResult(withShapes(additive, validatedOf(additive), run));
  const estimator = pipelines.find(({ id }) => id === leader?.id);
  if (estimator) {
    report = await withScoreWithoutLeaks(report, estimator, run, phase(control, DONE.importance, DONE.leaks));
    report = await withShuffledScore(report, estimator, run, phase(control, DONE.leaks, 1));
  }
  const methods = report.methods.filter(({ status }) => status === 'done').map(validatedOf);
  await control.onScores?.(methods);
  if (leader && control.scores) {
    control.onProgress?.({ fraction: 1, message: 'Writing the scores' });
    const listing = validatedOf((control.scores.reasons && ownLeader) || leader);
    const scored = {
      source: await testedSource(source, run),
      tested,
      named,
      methods,
      leader: listing,
      fitted: listing,
    };
    report = withChecks(report, await writeScores(control.scores, scored, run));
  }
  control.onProgress?.({ fraction: 1, message: 'Done' });
  return { ...report, status: 'complete' };
}
