// What is measured once the methods have run: the score at each k, column importance, and the leader's other scores.
import { diagnosticOf, InputError, note, warning, type Diagnostic } from '../../diagnostics/diagnostic';
import { findDominantColumn } from '../../engine/checks/dominance';
import type { Column } from '../../engine/dataset/dataset';
import { permutationImportance } from '../../engine/explain/importance';
import { pipelineOf, type Pipeline } from '../../engine/methods/pipeline';
import { withChecks } from '../../protocol/report/checks';
import type { Report } from '../../protocol/report/report';
import type { FinishedResult } from '../../protocol/report/result';
import type { JobControl } from '../control';
import { resultOf, withNote } from './results';
import { setUpRun, validate, type Run, type Validated } from './run';

/** Shuffled folds are run only until this many positives are tested, which settles the score to a few hundredths. */
const ENOUGH_POSITIVES = 300;

/** For each pipeline that chooses a number of clusters, makes one copy for every k in its range, mapped to that k. */
export function pipelinesAtEachK(pipelines: readonly Pipeline[]): Map<Pipeline, number> {
  const fixed = pipelines.flatMap((pipeline) => {
    const { step, options: own } = pipeline.method;
    return (step.atEachK?.(own) ?? []).map(
      ({ k, options }) => [pipelineOf({ ...pipeline, method: { step, options } }), k] as const,
    );
  });
  if (fixed.length === 0) throw new InputError('score-by-k-needs-ekr');
  return new Map(fixed);
}

export function withScoreByK(
  result: FinishedResult,
  validated: readonly Validated[],
  atEachK: ReadonlyMap<Validated['estimator'], number>,
  run: Run,
): FinishedResult {
  const scores = validated.flatMap((one) => {
    const k = one.estimator.id === result.id ? atEachK.get(one.estimator) : undefined;
    if (k === undefined) return [];
    const atK = resultOf(one, run);
    return atK.status === 'done' ? [{ k, metrics: atK.metrics }] : [];
  });
  return scores.length > 0 ? { ...result, scoreByK: scores } : result;
}

export async function withImportance(
  result: FinishedResult,
  { folds }: Validated,
  { options, executor }: Run,
): Promise<FinishedResult> {
  const splits = folds
    .map(({ classes }) => classes.flatMap(({ extra }) => extra?.tested ?? []))
    .filter((models) => models.length > 0);
  if (splits.length === 0) return result;
  const { columns, sampledRows } = await permutationImportance(splits, options.seed, executor);
  const measured = { ...result, importance: columns };
  return sampledRows ? withNote(measured, note('importance-capped', { rows: sampledRows })) : measured;
}

/** @param how Ends each progress message, to tell this run from the leader's first. */
async function validateAgain(run: Run, leader: Pipeline, how: string, { onProgress }: JobControl): Promise<Validated> {
  const [validated] = await validate(run, [leader], {
    onProgress: ({ fraction, message }) => onProgress?.({ fraction, message: `${message} ${how}` }),
  });
  return validated;
}

/** A column that is derived from a leak is left out with it. */
function withoutLeaks(columns: readonly Column[], { summary }: Run['loaded']): Column[] {
  const leaks = new Set(summary.giveAways.map(({ name }) => name));
  return columns.filter(({ name, sources = [] }) => ![name, ...sources].some((one) => leaks.has(one)));
}

/** Runs the leader again without the columns that seem to leak the target, if any other column is left. */
export async function withScoreWithoutLeaks(
  report: Report,
  leader: Pipeline,
  { loaded, options, executor }: Run,
  control: JobControl,
): Promise<Report> {
  const columns = withoutLeaks(loaded.data.columns, loaded);
  if (loaded.summary.giveAways.length === 0 || columns.length === 0) return report;
  const run = await setUpRun(
    { ...loaded, data: { ...loaded.data, columns } },
    { ...options, importance: false },
    executor,
  );
  const validated = await validateAgain(run, leader, 'without the give-away columns', control);
  const result = resultOf(validated, run);
  if (result.status === 'done') return { ...report, withoutGiveAways: { id: result.id, metrics: result.metrics } };
  return withChecks(report, [warning('leak-rerun-failed', { cause: diagnosticOf(validated.failure?.cause) })]);
}

/** The leaks have been named already, so the search is among the other columns. */
export async function dominantColumn({ data, loaded, options, executor }: Run): Promise<Diagnostic[]> {
  if (loaded.testFrom !== undefined) return [];
  const columns = withoutLeaks(data.columns, loaded);
  const found = await executor.run(findDominantColumn, { ...data, columns }, options.seed);
  return found ? [found] : [];
}

/** Where the checks chose the split, runs the leader on shuffled rows too, to show what the choice was worth. */
export async function withShuffledScore(
  report: Report,
  leader: Pipeline,
  { loaded: { switched }, options, executor }: Run,
  control: JobControl,
): Promise<Report> {
  if (!switched) return report;
  const whole = await setUpRun(switched.shuffled, { ...options, repeats: 1, importance: false }, executor);
  const all = whole.plan.splits;
  const splits = all.slice(0, Math.ceil(ENOUGH_POSITIVES / all[0].testCounts[whole.loaded.positive]));
  const run = { ...whole, plan: { ...whole.plan, splits } };
  const validated = await validateAgain(run, leader, 'on shuffled rows', control);
  const result = resultOf(validated, run);
  const averagePrecision = result.status === 'done' ? result.metrics.averagePrecision : null;
  if (averagePrecision === null) return report;
  const exact = splits.length === all.length;
  return { ...report, shuffled: { column: switched.name, role: switched.role, averagePrecision, exact } };
}
