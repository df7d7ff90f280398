import { messageOf } from '../../diagnostics/errors';
import { combineMetrics, meanOf, spreadOf, sum } from '../../engine/math/statistics';
import { metricCatalog, metricIds, type Metrics } from '../../engine/metrics/catalog';
import { classConfusion, macroMetrics, totalConfusion } from '../../engine/metrics/confusion';
import { MOST_MISTAKES, type FoldScore } from '../../engine/metrics/score';
import type { BinaryResult, MethodResult } from '../../protocol/report/result';
import type { Entry } from './contest';
import type { Experiment } from './experiment';
import type { ClassTrial } from './trial';

/** A method's trials, summed up for the report. */
export function resultOf({ estimator, trials, seconds, failure }: Entry, experiment: Experiment): MethodResult {
  const identity = identityOf(estimator);
  if (failure) return { ...identity, status: 'failed', error: messageOf(failure.cause) };
  const classes = experiment.labels.map((_, c) =>
    binaryResult(
      trials.map((trial) => trial.classes[c]),
      experiment,
    ),
  );
  const notes = distinctNotes(trials.flatMap((trial) => trial.classes.flatMap((ofClass) => ofClass.notes ?? [])));
  const finished = { ...identity, status: 'done' as const, seconds };
  if (classes.length === 1) {
    return { ...finished, task: 'binary', notes: [...notes, ...partlyDefined(classes[0].splits)], ...classes[0] };
  }

  const matrices = trials.map(({ matrix }) => matrix ?? []);
  const splits = matrices.map((matrix, s) => ({
    metrics: macroMetrics(
      matrix,
      classes.map((result) => result.splits[s].metrics),
    ),
  }));
  const { repeats } = experiment.plan.validation;
  const matrix = matrices[0].map((row, actual) =>
    row.map((_, given) => sum(matrices.map((m) => m[actual][given])) / repeats),
  );
  const confusion = classConfusion(matrix, experiment.rows.rareClass);
  return { ...finished, task: 'multi-class', notes, ...overSplits(splits), confusion, splits, matrix, classes };
}

function binaryResult(trials: readonly ClassTrial[], { plan, lines }: Experiment): BinaryResult {
  const scores = trials.map(({ score }) => score);
  const total = (splits: readonly FoldScore['fixedRule'][]) =>
    totalConfusion(
      splits.map(({ confusion }) => confusion),
      plan.validation.repeats,
    );
  const fixed = scores.map(({ fixedRule }) => fixedRule);
  const firstRepeat = scores.filter((_, s) => plan.splits[s].repeat === plan.splits[0].repeat);
  const worst = (kind: 'misses' | 'falseAlarms') =>
    firstRepeat
      .flatMap((score) => score[kind])
      .sort((a, b) => (kind === 'misses' ? a.probability - b.probability : b.probability - a.probability))
      .slice(0, MOST_MISTAKES)
      .map(({ row, probability }) => ({ line: lines[row], probability }));
  const [{ balance, details, projection }] = trials;
  const chosenK = trials.flatMap((trial) => (trial.details?.kind === 'ekr' ? [trial.details.chosenK] : []));
  return {
    ...overSplits(scores),
    confusion: total(scores),
    fixedRule: { metrics: overSplits(fixed).metrics, confusion: total(fixed) },
    splits: scores.map(({ threshold, metrics, confusion, curve }) => ({ threshold, metrics, confusion, curve })),
    ...forecasts(scores, plan.validation.repeats),
    mistakes: { misses: worst('misses'), falseAlarms: worst('falseAlarms') },
    balance,
    ...(details && { details }),
    ...(chosenK.length > 0 && { chosenK }),
    ...(projection && { projection }),
  };
}

function forecasts(
  scores: readonly FoldScore[],
  repeats: number,
): Pick<BinaryResult, 'reliability' | 'meanProbability'> {
  const bins = scores[0].bins.map((_, b) => {
    const total = (key: keyof FoldScore['bins'][number]): number => sum(scores.map((score) => score.bins[b][key]));
    return { rows: total('rows'), expected: total('expected'), positives: total('positives') };
  });
  return {
    reliability: bins
      .filter(({ rows }) => rows > 0)
      .map(({ rows, expected, positives }) => ({
        rows: rows / repeats,
        predicted: expected / rows,
        observed: positives / rows,
      })),
    meanProbability: sum(bins.map(({ expected }) => expected)) / sum(bins.map(({ rows }) => rows)),
  };
}

function overSplits(
  splits: readonly { metrics: Metrics }[],
): Pick<BinaryResult, 'metrics' | 'spread' | 'undefinedBecause'> {
  const all = splits.map(({ metrics }) => metrics);
  const metrics = combineMetrics(all, meanOf);
  const reasons = metricIds.filter((id) => metrics[id] === null).map((id) => [id, whyUndefined(metrics)] as const);
  return { metrics, spread: combineMetrics(all, spreadOf), undefinedBecause: Object.fromEntries(reasons) };
}

function whyUndefined({ recall, specificity, rocAuc, precision, negativePrecision }: Metrics): string {
  if (recall === null) return 'No test row is of the positive class.';
  if (specificity === null) return 'Every test row is of the positive class.';
  if (rocAuc === null) return 'No split has test rows of both classes.';
  if (precision === null) return 'No row was flagged.';
  return negativePrecision === null ? 'Every row was flagged.' : 'Each split had all of its rows flagged, or none.';
}

/** A mean that skips the splits where a method flagged nothing looks better than the method is. */
function partlyDefined(splits: readonly { metrics: Metrics }[]): string[] {
  const silent = splits.filter(({ metrics }) => metrics.recall !== null && metrics.precision === null).length;
  if (silent === 0 || silent === splits.length) return [];
  const names = `${metricCatalog.precision.name} and ${metricCatalog.mcc.name}`;
  return [`It flagged no row in ${silent} of ${splits.length} splits. ${names} are means over the others.`];
}

/** Splits give the same notes with slightly different counts. The first of each stands for them all. */
function distinctNotes(notes: readonly string[]): string[] {
  const firstOfKind = new Map<string, string>();
  for (const note of notes) {
    const kind = note.replace(/[\d,.]+/g, '');
    if (!firstOfKind.has(kind)) firstOfKind.set(kind, note);
  }
  return [...firstOfKind.values()];
}

export function identityOf({
  id,
  name,
  unbalanced,
}: Entry['estimator']): Pick<MethodResult, 'id' | 'name' | 'balances'> {
  return { id, name, balances: unbalanced !== undefined };
}
