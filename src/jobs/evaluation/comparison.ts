import { gather } from '../../engine/data/dataset';
import { bootstrapTask } from '../../engine/evaluation/bootstrap';
import { trainingOn } from '../../engine/evaluation/kinship';
import { bootstrapP, correctedT, holm, SIGNIFICANT, twoProportionZ } from '../../engine/evaluation/significance';
import { rowsOfSplit } from '../../engine/evaluation/split';
import { meanOf, sum } from '../../engine/evaluation/statistics';
import type { Report } from '../../formats/report/report';
import type { FinishedResult } from '../../formats/report/result';
import type { Entry } from './contest';
import type { Experiment } from './experiment';
import { hasOneTestSet } from './trial';

/** With fewer positives than this, scores take so few values that their spread says nothing. */
const LEAST_POSITIVES = 5;

type Draws = (number | null)[];

/** Tests the leader's average precision against each other method's. @param ranked Best first. */
export async function compareMethods(
  ranked: readonly FinishedResult[],
  entryOf: (result: FinishedResult) => Entry,
  experiment: Experiment,
): Promise<Report['comparison']> {
  const [leader, ...others] = ranked;
  if (others.length === 0 || leader.metrics.averagePrecision === null) return undefined;
  const { plan, labels } = experiment;
  const total = (key: keyof (typeof plan.validation.splits)[number]): number =>
    sum(plan.validation.splits.map((split) => split[key])) / plan.validation.repeats;
  const single = hasOneTestSet(plan);
  const draws = await Promise.all(
    ranked.map(async (result) => (single ? resampled(entryOf(result), experiment) : bySplit(result, experiment))),
  );
  const lead = (a: FinishedResult, b: FinishedResult): number =>
    (a.metrics.averagePrecision ?? 0) - (b.metrics.averagePrecision ?? 0);
  const pOf = (a: FinishedResult, b: FinishedResult): number | null => {
    if (labels.length === 1 && total('testPositives') < LEAST_POSITIVES) return null;
    const [first, second] = [a, b].map((result) => draws[ranked.indexOf(result)]);
    const differences = first.flatMap((value, i) => (value === null || second[i] === null ? [] : [value - second[i]]));
    return single
      ? bootstrapP(lead(a, b), differences)
      : correctedT(differences, total('testRows') / total('trainRows'));
  };
  const significant = (p: number | null): boolean => p !== null && p < SIGNIFICANT;

  const corrected = holm(others.map((other) => pOf(leader, other)));
  const against = others.map((other, i) => ({
    id: other.id,
    difference: lead(leader, other),
    p: corrected[i],
    beaten: significant(corrected[i]),
    accuracyTest: twoProportionZ(leader.metrics.accuracy ?? NaN, other.metrics.accuracy ?? NaN, total('testRows')),
  }));
  const comparison = {
    leader: leader.id,
    test: single ? ('paired-bootstrap' as const) : ('corrected-t' as const),
    against,
  };

  // One of these two is the leader, so their test is among the corrected ones.
  const [balanced, plain] = [true, false].map((balances) => ranked.find((result) => result.balances === balances));
  if (!balanced || !plain) return comparison;
  const clear = against.some(({ id, beaten }) => beaten && (id === balanced.id || id === plain.id));
  const verdict = !clear ? 'unclear' : balanced === leader ? 'helped' : 'hurt';
  return {
    ...comparison,
    balancing: { balanced: balanced.id, plain: plain.id, difference: lead(balanced, plain), verdict },
  };
}

/** One figure for each distinct test set. Repeats on the same rows are no new evidence, so they are averaged. */
function bySplit({ splits }: FinishedResult, { plan }: Experiment): Draws {
  const figures = splits.map(({ metrics }) => metrics.averagePrecision);
  if (plan.redealt) return figures;
  const folds = [...new Set(plan.splits.map(({ fold }) => fold))];
  return folds.map((fold) => meanOf(figures.filter((_, s) => plan.splits[s].fold === fold)));
}

/** One figure for each bootstrap resample of the only test set. */
async function resampled({ trials }: Entry, experiment: Experiment): Promise<Draws> {
  const { plan, columns, labels, rows, options, runners } = experiment;
  const { test } = rowsOfSplit(plan.splits[0]);
  const { units } = trainingOn({ columns, labels: labels[0] }, test, options.seed, rows.kinship);
  const byClass = await Promise.all(
    trials[0].classes.flatMap(({ scores }, c) =>
      scores ? [runners(0)(bootstrapTask, { labels: gather(labels[c], test), scores, units, seed: options.seed })] : [],
    ),
  );
  return byClass[0].map((_, draw) => meanOf(byClass.map((draws) => draws[draw]).filter(Number.isFinite)));
}
