// Testing whether the leader really beats the other methods, and whether balancing helped.
import { classCountOf, oneVsRest, scoredClasses } from '../../engine/dataset/dataset';
import { trainSetOf } from '../../engine/dataset/train-set';
import { gather } from '../../engine/math/arrays';
import { meanOf, sum } from '../../engine/math/statistics';
import {
  bootstrapAveragePrecision,
  bootstrapP,
  correctedT,
  holm,
  SIGNIFICANT,
  twoProportionZ,
} from '../../engine/metrics/significance';
import { hasOneTestSet } from '../../engine/validation/plan';
import { sidesOf } from '../../engine/validation/splitters';
import type { Report } from '../../protocol/report/report';
import type { FinishedResult } from '../../protocol/report/result';
import { validationOf, type Run, type Validated } from './run';

/** With fewer test positives than this, average precision takes too few distinct values for a significance test. */
const LEAST_POSITIVES = 5;

type Draws = (number | null)[];

/**
 * Tests the leader's average precision against each other method's.
 * @param ranked Best first.
 */
export async function compareMethods(
  ranked: readonly FinishedResult[],
  validatedOf: (result: FinishedResult) => Validated,
  run: Run,
): Promise<Report['comparison']> {
  const [leader, ...others] = ranked;
  if (others.length === 0 || leader.metrics.averagePrecision === null) return undefined;
  const { plan } = run;
  const { splits } = validationOf(run);
  const total = (key: keyof (typeof splits)[number]): number => sum(splits.map((split) => split[key])) / plan.repeats;
  const single = hasOneTestSet(plan);
  const draws = await Promise.all(
    ranked.map(async (result) => (single ? resampled(validatedOf(result), run) : bySplit(result, run))),
  );
  const lead = (a: FinishedResult, b: FinishedResult): number =>
    (a.metrics.averagePrecision ?? 0) - (b.metrics.averagePrecision ?? 0);
  const pOf = (a: FinishedResult, b: FinishedResult): number | null => {
    if (leader.task === 'binary' && total('testPositives') < LEAST_POSITIVES) return null;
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

  // Each balanced method is compared with the same learner unbalanced, so that the difference is due to balancing
  // alone.
  const pairs = ranked.flatMap((balanced) => {
    const plain = ranked.find(({ id }) => id === validatedOf(balanced).estimator.unbalanced);
    return plain ? [{ balanced, plain }] : [];
  });
  if (pairs.length === 0) return comparison;
  const [{ balanced, plain }] = pairs;
  const [p] = holm(pairs.map((pair) => pOf(pair.balanced, pair.plain)));
  const difference = lead(balanced, plain);
  const verdict = !significant(p) ? 'unclear' : difference > 0 ? 'helped' : 'hurt';
  return { ...comparison, balancing: { balanced: balanced.id, plain: plain.id, difference, verdict } };
}

/**
 * The average precision on each distinct test set. Repeats that test the same rows are not independent, so they are
 * averaged.
 */
function bySplit({ splits }: FinishedResult, { plan }: Run): Draws {
  const figures = splits.map(({ metrics }) => metrics.averagePrecision);
  if (plan.shuffled) return figures;
  const folds = [...new Set(plan.splits.map(({ fold }) => fold))];
  return folds.map((fold) => meanOf(figures.filter((_, s) => plan.splits[s].fold === fold)));
}

/** The average precision on each bootstrap resample of the only test set. */
async function resampled({ folds }: Validated, run: Run): Promise<Draws> {
  const {
    plan,
    data,
    options: { seed },
    executor,
  } = run;
  const { test } = sidesOf(plan.splits[0]);
  const datasets = scoredClasses(classCountOf(data)).map((c) => oneVsRest(data, c));
  const { groups } = trainSetOf(datasets[0], test, seed);
  const byClass = await Promise.all(
    folds[0].classes.map(({ outOfFold }, c) =>
      executor.run(bootstrapAveragePrecision, {
        labels: gather(datasets[c].labels, test),
        scores: outOfFold!.scores,
        groups,
        seed,
      }),
    ),
  );
  return byClass[0].map((_, draw) => meanOf(byClass.map((draws) => draws[draw]).filter(Number.isFinite)));
}
