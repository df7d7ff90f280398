import { gather } from '../../engine/dataset/dataset';
import { meanOf, sum } from '../../engine/math/statistics';
import {
  bootstrapP,
  bootstrapTask,
  correctedT,
  holm,
  SIGNIFICANT,
  twoProportionZ,
} from '../../engine/metrics/significance';
import { trainingOn } from '../../engine/validation/kinship';
import { rowsOfSplit } from '../../engine/validation/splitters';
import type { Report } from '../../protocol/report/report';
import type { FinishedResult } from '../../protocol/report/result';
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

  // Only like against like shows what balancing did, rather than which learner is better.
  const pairs = ranked.flatMap((balanced) => {
    const plain = ranked.find(({ id }) => id === entryOf(balanced).estimator.unbalanced);
    return plain ? [{ balanced, plain }] : [];
  });
  if (pairs.length === 0) return comparison;
  const [{ balanced, plain }] = pairs;
  const [p] = holm(pairs.map((pair) => pOf(pair.balanced, pair.plain)));
  const difference = lead(balanced, plain);
  const verdict = !significant(p) ? 'unclear' : difference > 0 ? 'helped' : 'hurt';
  return { ...comparison, balancing: { balanced: balanced.id, plain: plain.id, difference, verdict } };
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
