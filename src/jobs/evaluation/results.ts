// Summing up a method's folds as its entry in the report.
import { diagnosticOf, firstOfEachCode, messageOf, note, word, type Diagnostic } from '../../diagnostics/diagnostic';
import { meanOf, spreadOf, sum } from '../../engine/math/statistics';
import { combineMetrics, metricIds, type Metrics } from '../../engine/metrics/catalog';
import { classConfusion, macroMetrics, totalConfusion } from '../../engine/metrics/confusion';
import { MOST_MISTAKES, type FoldScore } from '../../engine/metrics/score';
import type { ClassResult } from '../../engine/validation/cross-validate';
import type { BinaryResult, FinishedResult, MethodResult } from '../../protocol/report/result';
import type { FromFit, Run, Validated } from './run';

export function resultOf({ estimator, folds, seconds, failure }: Validated, run: Run): MethodResult {
  const identity = identityOf(estimator);
  if (failure)
    return {
      ...identity,
      status: 'failed',
      error: messageOf(failure.cause),
      diagnostics: [diagnosticOf(failure.cause)],
    };
  const classes = folds[0].classes.map((_, c) =>
    binaryResult(
      folds.map((fold) => fold.classes[c]),
      run,
    ),
  );
  const diagnostics = firstOfEachCode(folds.flatMap((fold) => fold.classes.flatMap(({ notes }) => notes ?? [])));
  if ('scores' in estimator) diagnostics.push(note('scores-given'));
  if (classes.length === 1) diagnostics.push(...partlyDefined(classes[0].splits));
  const finished = { ...identity, status: 'done' as const, seconds, notes: diagnostics.map(word), diagnostics };
  if (classes.length === 1) return { ...finished, task: 'binary', ...classes[0] };

  const matrices = folds.map(({ matrix }) => matrix ?? []);
  const splits = matrices.map((matrix, s) => ({
    metrics: macroMetrics(
      matrix,
      classes.map((result) => result.splits[s].metrics),
    ),
  }));
  const { repeats } = run.plan;
  const matrix = matrices[0].map((row, actual) =>
    row.map((_, given) => sum(matrices.map((m) => m[actual][given])) / repeats),
  );
  const confusion = classConfusion(matrix, run.loaded.positive);
  return { ...finished, task: 'multi-class', ...overSplits(splits), confusion, splits, matrix, classes };
}

function binaryResult(folds: readonly ClassResult<FromFit>[], { plan, loaded: { lines } }: Run): BinaryResult {
  const scores = folds.map(({ score }) => score);
  const total = (splits: readonly FoldScore['fixedRule'][]) =>
    totalConfusion(
      splits.map(({ confusion }) => confusion),
      plan.repeats,
    );
  const fixed = scores.map(({ fixedRule }) => fixedRule);
  const firstRepeat = scores.filter((_, s) => plan.splits[s].repeat === plan.splits[0].repeat);
  const worst = (kind: 'misses' | 'falseAlarms') =>
    firstRepeat
      .flatMap((score) => score[kind])
      .sort((a, b) => (kind === 'misses' ? a.probability - b.probability : b.probability - a.probability))
      .slice(0, MOST_MISTAKES)
      .map(({ row, probability }) => ({ line: lines[row], probability }));
  const [{ balance, details, extra }] = folds;
  const projection = extra?.projection;
  const chosenK = folds.flatMap((fold) => (fold.details?.kind === 'ekr' ? [fold.details.chosenK] : []));
  return {
    ...overSplits(scores),
    confusion: total(scores),
    fixedRule: { metrics: overSplits(fixed).metrics, confusion: total(fixed) },
    splits: scores.map(({ threshold, metrics, confusion, curve }) => ({ threshold, metrics, confusion, curve })),
    ...forecasts(scores, plan.repeats),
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
  const reasons = metricIds
    .filter((id) => metrics[id] === null)
    .map((id) => [id, word(whyUndefined(metrics))] as const);
  return { metrics, spread: combineMetrics(all, spreadOf), undefinedBecause: Object.fromEntries(reasons) };
}

function whyUndefined({ recall, specificity, rocAuc, precision, negativePrecision }: Metrics): Diagnostic {
  if (recall === null) return note('no-positives');
  if (specificity === null) return note('no-negatives');
  if (rocAuc === null) return note('no-mixed-split');
  if (precision === null) return note('none-flagged');
  return negativePrecision === null ? note('all-flagged') : note('all-or-none-flagged');
}

/**
 * Notes when precision is undefined in some splits because nothing was flagged. Its mean skips them, so it looks too
 * good.
 */
function partlyDefined(splits: readonly { metrics: Metrics }[]): Diagnostic[] {
  const silent = splits.filter(({ metrics }) => metrics.recall !== null && metrics.precision === null).length;
  if (silent === 0 || silent === splits.length) return [];
  return [note('some-splits-unflagged', { count: silent, total: splits.length })];
}

export function withNote(result: FinishedResult, found: Diagnostic): FinishedResult {
  return { ...result, notes: [...result.notes, word(found)], diagnostics: [...(result.diagnostics ?? []), found] };
}

export function identityOf({
  id,
  name,
  balances = false,
}: Validated['estimator']): Pick<MethodResult, 'id' | 'name' | 'balances'> {
  return { id, name, balances };
}
