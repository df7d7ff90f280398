// Testing whether the leader really beats the other methods, and whether balancing helped.
import { classCountOf, oneVsRest, scoredClasses } from '../../engine/dataset/dataset';
import { trainSetOf } from '../../engine/dataset/train-set';
import { gather } from '../../engine/math/arrays';
import { meanOf, sum } from '../../engine/math/statistics';
import {
  holm,
  jackknifeVariance,
  meanLeaveOneOut,
  pairedTest,
  SIGNIFICANT,
  twoProportionZ,
} from '../../engine/metrics/significance';
import { sidesOf } from '../../engine/validation/splitters';
import { isGuessing } from '../../protocol/report/headline';
import type { Report } from '../../protocol/report/report';
import type { FinishedResult } from '../../protocol/report/result';
import type { Run, Validated } from './run';

/** With fewer test positives than this, average precision takes too few distinct values for a significance test. */
const LEAST_POSITIVES = 5;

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
  const pOf = await pairTester(ranked, validatedOf, run);
  const lead = (a: FinishedResult, b: FinishedResult): number =>
    (a.metrics.averagePrecision ?? 0) - (b.metrics.averagePrecision ?? 0);
  const isClear = (p: number | null, better: FinishedResult): boolean =>
    p !== null && p < SIGNIFICANT && !isGuessing(better, plan.noSkill);

  // The leader was picked on these same scores, so any pair of methods could have been the one tested.
  const corrected = holm(
    others.map((other) => pOf(leader, other)),
    (ranked.length * others.length) / 2,
  );
  const testRows = sum(plan.splits.flatMap(({ testCounts }) => testCounts)) / plan.repeats;
  const against = others.map((other, i) => ({
    id: other.id,
    difference: lead(leader, other),
    p: corrected[i],
    beaten: isClear(corrected[i], leader),
    accuracyTest: twoProportionZ(leader.metrics.accuracy ?? NaN, other.metrics.accuracy ?? NaN, testRows),
  }));
  const comparison = { leader: leader.id, test: 'jackknife' as const, against };

  const [pair] = ranked.flatMap((balanced) => {
    const plain = ranked.find(({ id }) => id === validatedOf(balanced).estimator.unbalanced);
    return plain ? [{ balanced, plain }] : [];
  });
  if (!pair) return comparison;
  const { balanced, plain } = pair;
  const difference = lead(balanced, plain);
  const clear = isClear(pOf(balanced, plain), difference > 0 ? balanced : plain);
  const verdict = !clear ? 'unclear' : difference > 0 ? 'helped' : 'hurt';
  return { ...comparison, balancing: { balanced: balanced.id, plain: plain.id, difference, verdict } };
}

/** Prepares the test of any two methods. Repeats test the same rows again, so only the first gives the variance. */
async function pairTester(
  results: readonly FinishedResult[],
  validatedOf: (result: FinishedResult) => Validated,
  { plan: { splits }, data, options, executor }: Run,
): Promise<(a: FinishedResult, b: FinishedResult) => number | null> {
  const classes = scoredClasses(classCountOf(data));
  const datasets = classes.map((c) => oneVsRest(data, c));
  const firstRepeat = [...splits.keys()].filter((s) => splits[s].repeat === splits[0].repeat);
  const positives = sum(firstRepeat.flatMap((s) => classes.map((c) => splits[s].testCounts[c])));
  if (positives < LEAST_POSITIVES) return () => null;

  const folds = await Promise.all(
    firstRepeat.map(async (s) => {
      const { fold, testCounts } = splits[s];
      const { test } = sidesOf(splits[s]);
      const scored = [...classes.keys()].filter(
        (i) => testCounts[classes[i]] > 0 && testCounts[classes[i]] < test.length,
      );
      if (scored.length === 0) return [];
      const labels = scored.map((i) => gather(datasets[i].labels, test));
      const byMethod = await Promise.all(
        results.map(async (result) => {
          const scores = scored.map((i) => validatedOf(result).folds[s].classes[i].outOfFold!.scores);
          const repeats = result.splits.filter((_, other) => splits[other].fold === fold);
          const score = meanOf(repeats.map(({ metrics }) => metrics.averagePrecision)) ?? 0;
          return { score, changes: await executor.run(meanLeaveOneOut, scores, labels) };
        }),
      );
      return [{ byMethod, groups: trainSetOf(datasets[0], test, options.seed).groups }];
    }),
  );
  return (a, b) =>
    pairedTest(
      folds.flat().map(({ byMethod, groups }) => {
        const [first, second] = [a, b].map((result) => byMethod[results.indexOf(result)]);
        return {
          difference: first.score - second.score,
          variance: jackknifeVariance(first.changes, second.changes, groups),
        };
      }),
      positives,
    );
}
