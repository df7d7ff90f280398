import { InputError } from '../engine/data/errors';
import { recipeFor } from '../engine/methods/registry';
import { rankedResults } from '../formats/report/headline';
import type { Report } from '../formats/report/report';
import type { FinishedResult, MethodResult } from '../formats/report/result';
import type { EvaluateOptions } from '../formats/run-options';
import { compareMethods } from './evaluation/comparison';
import { runContest, type Entry } from './evaluation/contest';
import { setUpExperiment } from './evaluation/experiment';
import { recipesByK, scoreByK, scoreWithoutGiveAways, withImportance } from './evaluation/extras';
import { checkEvaluateOptions, type RunOptions } from './evaluation/options';
import { resultOf } from './evaluation/results';
import type { JobControl, Runners, Source } from './job';
import { loadData } from './load';
import type { Given } from './options';
import { withPool } from './pool';

export type EvaluateJobOptions = Given<EvaluateOptions> & {
  /** Called once the table is read and again as each method finishes, with the report so far. */
  readonly onReport?: (partial: Report) => void;
};

/** How far the progress bar has come when each phase ends. */
const DONE = { reading: 0.1, methods: 0.9, importance: 0.93 };

/** Cross-validates methods on a table and reports how well each finds the rare class. */
export async function evaluate(source: Source, { onReport, ...given }: EvaluateJobOptions = {}): Promise<Report> {
  const options = checkEvaluateOptions(given);
  return withPool(given, (runners) => evaluateOn(runners, source, options, { ...given, onReport }));
}

/** `evaluate` on a pool that is already running. */
export async function evaluateOn(
  runners: Runners,
  source: Source,
  options: RunOptions,
  control: JobControl & Pick<EvaluateJobOptions, 'onReport'>,
): Promise<Report> {
  const progress = (from: number, to: number) => (fraction: number, message: string) =>
    control.onProgress?.({ fraction: from + (to - from) * fraction, message });
  const recipes = options.methods.map((id) => recipeFor(id, options.set));
  const byK = recipesByK(options);
  const prepared = await loadData(source, options, runners(0), {
    ...control,
    onProgress: ({ fraction, message }) => progress(0, DONE.reading)(fraction, message),
  });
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
    methods: recipes.map(({ id, name, balances }) => ({ id, name, balances, status: 'pending' })),
    warnings: experiment.plan.warnings,
  };
  const publish = (changes: Partial<Report>): void => {
    report = { ...report, ...changes };
    control.onReport?.(report);
  };
  const publishResult = (result: MethodResult): void =>
    publish({ methods: report.methods.with(options.methods.indexOf(result.id), result) });
  publish({});

  const entries = await runContest(experiment, [...recipes, ...byK.keys()], {
    onEntry: (entry) => byK.has(entry.recipe) || publishResult(resultOf(entry, experiment)),
    onProgress: progress(DONE.reading, DONE.methods),
  });
  // When every method refuses its input, the fault is the run's and there is nothing to report.
  if (entries.every(({ failure }) => failure?.cause instanceof InputError)) throw entries[0].failure?.cause;
  const entryOf = ({ id }: FinishedResult): Entry => entries[options.methods.indexOf(id)];
  for (const result of byK.size > 0 ? rankedResults(report) : [])
    publishResult(scoreByK(result, entries, byK, experiment));

  const ranked = rankedResults(report);
  const comparison = await compareMethods(ranked, entryOf, experiment);
  if (comparison) publish({ comparison });
  const [leader] = ranked;
  if (leader && options.importance) {
    progress(DONE.methods, DONE.importance)(0, 'Measuring which columns matter');
    publishResult(await withImportance(leader, entryOf(leader), experiment));
  }
  const honest =
    leader && (await scoreWithoutGiveAways(entryOf(leader).recipe, prepared, experiment, progress(DONE.importance, 1)));
  progress(0, 1)(1, 'Done');
  return { ...report, ...honest, status: 'complete' };
}
