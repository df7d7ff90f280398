import { InputError } from '../diagnostics/errors';
import { runHere } from '../engine/executor';
import { recipeFor } from '../engine/methods/registry';
import { scoredClasses } from '../engine/metrics/confusion';
import type { Input } from '../io/input/input';
import { rankedResults } from '../protocol/report/headline';
import type { Report } from '../protocol/report/report';
import type { FinishedResult, MethodResult } from '../protocol/report/result';
import type { EvaluateOptions } from '../protocol/run-options';
import { phase } from './control';
import { compareMethods } from './evaluation/comparison';
import { runContest, type Entry } from './evaluation/contest';
import { setUpExperiment } from './evaluation/experiment';
import { scoreWithoutGiveAways, withImportance } from './evaluation/leader';
import { checkEvaluateOptions, type RunOptions } from './evaluation/options';
import { identityOf, resultOf } from './evaluation/results';
import { recipesByK, withScoreByK } from './evaluation/score-by-k';
import { isLight } from './evaluation/workload';
import type { JobControl, Runners, Source } from './job';
import { loadInput, type Prepared } from './load';
import type { Given } from './options';
import { threadsOf, withPool } from './pool';
import { openWhole } from './source';

export type EvaluateJobOptions = Given<EvaluateOptions> & {
  /** Called once the table is read and again as each method finishes, with the report so far. */
  readonly onReport?: (partial: Report) => void;
};

type Control = JobControl & Pick<EvaluateJobOptions, 'onReport'>;

/** How far the progress bar has come when each phase ends. */
const DONE = { reading: 0.1, methods: 0.9, importance: 0.93 };

/** Cross-validates methods on a table and reports how well each finds the rare class. */
export async function evaluate(source: Source, { onReport, ...given }: EvaluateJobOptions = {}): Promise<Report> {
  const options = checkEvaluateOptions(given);
  const control = { ...given, onReport };
  const threads = threadsOf(control);
  const input = await openWhole(source, options, control);
  if (!isLight(input.expectedRows * (input.layout.width - 1), options, threads)) {
    return withPool(control, (runners) => evaluateOn(runners, input, options, control));
  }
  // Only the whole table shows how many classes there are.
  const prepared = await loadInput(input, options, runHere, phase(control, 0, DONE.reading));
  const { classOf, columns, classes } = prepared;
  const cells = classOf.length * columns.length * scoredClasses(classes.length).length;
  const sized = isLight(cells, options, threads) ? { ...control, threads: 1 } : control;
  return withPool(sized, (runners) => evaluatePrepared(runners, prepared, options, sized));
}

/** `evaluate` on a pool that is already running. */
export async function evaluateOn(
  runners: Runners,
  input: Input,
  options: RunOptions,
  control: Control,
): Promise<Report> {
  const prepared = await loadInput(input, options, runners(0), phase(control, 0, DONE.reading));
  return evaluatePrepared(runners, prepared, options, control);
}

async function evaluatePrepared(
  runners: Runners,
  prepared: Prepared,
  options: RunOptions,
  control: Control,
): Promise<Report> {
  const progress = (from: number, to: number) => (fraction: number, message: string) =>
    phase(control, from, to).onProgress?.({ fraction, message });
  const estimators = options.methods.map((id) => recipeFor(id, options.set));
  const byK = recipesByK(options);
  const experiment = await setUpExperiment(prepared, options, runners, control);

  let report: Report = {
    format: 'evenkeel-report',
    version: 1,
    createdAt: new Date().toISOString(),
    status: 'running',
    source: prepared.source,
    options: { ...options, target: options.target ?? prepared.summary.target },
    dataset: prepared.summary,
    validation: experiment.plan.validation,
    methods: estimators.map((estimator) => ({ ...identityOf(estimator), status: 'pending' })),
    warnings: experiment.plan.warnings,
  };
  const publish = (changes: Partial<Report>): void => {
    report = { ...report, ...changes };
    control.onReport?.(report);
  };
  const publishResult = (result: MethodResult): void =>
    publish({ methods: report.methods.with(options.methods.indexOf(result.id), result) });
  publish({});

  const entries = await runContest(experiment, [...estimators, ...byK.keys()], {
    onEntry: (entry) => {
      if (!byK.has(entry.estimator)) publishResult(resultOf(entry, experiment));
    },
    onProgress: progress(DONE.reading, DONE.methods),
  });
  // When every method refuses its input, the fault is the run's and there is nothing to report.
  if (entries.every(({ failure }) => failure?.cause instanceof InputError)) throw entries[0].failure?.cause;
  const entryOf = ({ id }: FinishedResult): Entry => entries[options.methods.indexOf(id)];
  if (options.scoreByK) {
    for (const result of rankedResults(report)) publishResult(withScoreByK(result, entries, byK, experiment));
  }

  const ranked = rankedResults(report);
  const comparison = await compareMethods(ranked, entryOf, experiment);
  if (comparison) publish({ comparison });
  const [leader] = ranked;
  if (leader && options.importance) {
    control.onProgress?.({ fraction: DONE.methods, message: 'Measuring which columns matter' });
    publishResult(await withImportance(leader, entryOf(leader), experiment));
  }
  const honest =
    leader &&
    (await scoreWithoutGiveAways(entryOf(leader).estimator, prepared, experiment, progress(DONE.importance, 1)));
  control.onProgress?.({ fraction: 1, message: 'Done' });
  return { ...report, ...honest, status: 'complete' };
}
