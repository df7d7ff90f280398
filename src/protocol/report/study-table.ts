import { formatP, listOf, someOf } from '../../diagnostics/wording';
import { meanOf, sum } from '../../engine/math/statistics';
import { metricCatalog, type MetricId } from '../../engine/metrics/catalog';
import { criticalDifference, friedmanTest, ranksOf, wilcoxonTest } from '../../engine/metrics/ranks';
import { holm } from '../../engine/metrics/significance';
import type { Study } from './report';

export interface StudyTable {
  readonly metric: MetricId;
  /** Means, wins and ranks are over the `rankedSets`. Methods that tie for the best score share the win. */
  readonly methods: { id: string; name: string; mean: number | null; wins: number; meanRank: number | null }[];
  /** One for each of the study's sets, in order. `scores` and `best` follow `methods`. `leaks` names its suspect columns. */
  readonly rows: { name: string; error?: string; scores: (number | null)[]; best: boolean[]; leaks: string[] }[];
  /** The number of sets on which every method has a score, ignoring methods that have no score on any set. */
  readonly rankedSets: number;
  readonly friedman: ReturnType<typeof friedmanTest>;
  /** The method with the best mean rank against each other: Wilcoxon's signed-rank test, after Holm's correction. */
  readonly pairs: { leader: string; other: string; p: number }[];
  /** Nemenyi's critical difference in mean rank, at the 5% level. */
  readonly criticalDifference: number | null;
}

/** Data sets × methods for one metric, and the tests over it. */
export function studyTable(study: Study, metric: MetricId): StudyTable {
  const names = new Map(study.sets.flatMap(({ report }) => report?.methods ?? []).map(({ id, name }) => [id, name]));
  const ids = [...new Set([...(study.options.methods ?? []), ...names.keys()])];
  const sign = metricCatalog[metric].lowerIsBetter ? -1 : 1;
  const rank = (scores: (number | null)[]): number[] =>
    ranksOf(scores.map((score) => (score === null ? -Number.MAX_VALUE : sign * score)));

  const rows = study.sets.map(({ name, error, report }) => {
    const scores = ids.map((id) => {
      const result = report?.methods.find((method) => method.id === id);
      return result?.status === 'done' ? result.metrics[metric] : null;
    });
    const ranks = rank(scores);
    const leaks = report?.dataset.giveAways.map((column) => column.name) ?? [];
    return {
      name,
      error,
      scores,
      leaks,
      best: ranks.map((own, m) => scores[m] !== null && own === Math.min(...ranks)),
    };
  });

  const scored = [...ids.keys()].filter((m) => rows.some(({ scores }) => scores[m] !== null));
  const complete = rows.filter(({ scores }) => scored.length > 0 && scored.every((m) => scores[m] !== null));
  const ranksBySet = complete.map(({ scores }) => rank(scored.map((m) => scores[m])));
  const rankSums = scored.map((_, i) => sum(ranksBySet.map((ranks) => ranks[i])));
  const leader = scored[rankSums.indexOf(Math.min(...rankSums))];
  const others = complete.length > 1 ? scored.filter((m) => m !== leader) : [];
  const nameAt = (m: number): string => names.get(ids[m]) ?? ids[m];
  const pairs = holm(
    others.map((m) => wilcoxonTest(complete.map(({ scores }) => scores[leader]! - scores[m]!))),
    (scored.length * others.length) / 2,
  );
  return {
    metric,
    methods: ids.map((id, m) => ({
      id,
      name: nameAt(m),
      mean: meanOf(complete.map(({ scores }) => scores[m])),
      wins: sum(complete.map(({ best }) => (best[m] ? 1 / best.filter(Boolean).length : 0))),
      meanRank: meanOf(ranksBySet.map((ranks) => ranks[scored.indexOf(m)] ?? null)),
    })),
    rows,
    rankedSets: complete.length,
    friedman: friedmanTest(ranksBySet),
    pairs: others.map((m, i) => ({ leader: nameAt(leader), other: nameAt(m), p: pairs[i]! })),
    criticalDifference: criticalDifference(scored.length, complete.length),
  };
}

/** A shared win is a fraction. */
export const formatWins = (wins: number): string => String(Number(wins.toFixed(1)));

export function describePairs({ pairs }: StudyTable): string | null {
  if (pairs.length === 0) return null;
  const results = pairs.map(({ other, p }) => `${other} (${formatP(p)})`);
  return `Wilcoxon’s test, with Holm’s correction: ${pairs[0].leader} against ${listOf(results)}.`;
}

export function describeLeaks({ rows }: StudyTable): string | null {
  const sets = rows.filter(({ leaks }) => leaks.length > 0).map(({ name, leaks }) => `${name} (${someOf(leaks)})`);
  return sets.length > 0
    ? `A column seems to give the target away in ${listOf(sets)}, so those scores may flatter.`
    : null;
}
