// What is measured for the leading method only, once all have run.
import { messageOf } from '../../diagnostics/errors';
import { formatCount } from '../../diagnostics/wording';
import { permutationImportance } from '../../engine/explain/importance';
import type { Estimator } from '../../engine/methods/method';
import type { Report } from '../../protocol/report/report';
import type { FinishedResult } from '../../protocol/report/result';
import type { Prepared } from '../load';
import { runContest, type Entry, type Listeners } from './contest';
import { setUpExperiment, type Experiment } from './experiment';
import { resultOf } from './results';

export async function withImportance(
  result: FinishedResult,
  { trials }: Entry,
  experiment: Experiment,
): Promise<FinishedResult> {
  const splits = trials
    .map(({ classes }) => classes.flatMap(({ tested }) => tested ?? []))
    .filter((models) => models.length > 0);
  if (splits.length === 0) return result;
  const { columns, sampledRows } = await permutationImportance(splits, experiment.options.seed, experiment.runners(0));
  const notes = sampledRows
    ? [`Column importance is measured on samples of ${formatCount(sampledRows)} test rows.`]
    : [];
  return { ...result, importance: columns, notes: [...result.notes, ...notes] };
}

/** The figures that excluding the give-away columns would give, where any column is left. */
export async function scoreWithoutGiveAways(
  estimator: Estimator,
  prepared: Prepared,
  { options, runners, threads, signal, plan }: Experiment,
  onProgress: Listeners['onProgress'],
): Promise<Partial<Report>> {
  const suspects = new Set(prepared.summary.giveAways.map(({ name }) => name));
  const columns = prepared.columns.filter(({ name }) => !suspects.has(name));
  if (suspects.size === 0 || columns.length === 0) return {};
  const honest = await setUpExperiment({ ...prepared, columns }, { ...options, importance: false }, runners, {
    threads,
    signal,
  });
  const [entry] = await runContest(honest, [estimator], {
    onProgress: (fraction, message) => onProgress(fraction, `${message} without the give-away columns`),
  });
  const result = resultOf(entry, honest);
  if (result.status === 'done') return { withoutGiveAways: { id: result.id, metrics: result.metrics } };
  return {
    warnings: [...plan.warnings, `The run without the give-away columns failed: ${messageOf(entry.failure?.cause)}`],
  };
}
