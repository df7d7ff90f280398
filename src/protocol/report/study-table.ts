import { meanOf } from '../../engine/math/statistics';
import { metricCatalog, type MetricId } from '../../engine/metrics/catalog';
import { criticalDifference, friedmanTest, ranksOf } from '../../engine/metrics/ranks';
import type { Study } from './report';

export interface StudyTable {
  readonly metric: MetricId;
  /** Means, wins and ranks are over the `rankedSets`. Methods that tie for the best score each count a win. */
  readonly methods: { id: string; name: string; mean: number | null; wins: number; meanRank: number | null }[];
  /** One for each of the study's sets, in order. `scores` and `best` follow `methods`. */
  readonly rows: { name: string; error?: string; scores: (number | null)[]; best: boolean[] }[];
  /** The number of sets on which every method has a score, ignoring methods that have no score on any set. */
  readonly rankedSets: number;
  readonly friedman: ReturnType<typeof friedmanTest>;
  /** Nemenyi's critical difference in mean rank, at the 5% level. */
  readonly criticalDifference: number | null;
}

/** Data sets × methods for one metric, and the tests over it. */
export function studyTable(study: Study, metric: MetricId): StudyTable {
  const names = new Map(study.sets.flatMap(({ report }) => report?.methods ?? []).map(({ id, name }) => [id, name]));
  const ids = study.options.methods ?? [...names.keys()];
  const sign = metricCatalog[metric].lowerIsBetter ? -1 : 1;
  const rank = (scores: (number | null)[]): number[] =>
    ranksOf(scores.map((score) => (score === null ? -Number.MAX_VALUE : sign * score)));

  const rows = study.sets.map(({ name, error, report }) => {
    const scores = ids.map((id) => {
      const result = report?.methods.find((method) => method.id === id);
      return result?.status === 'done' ? result.metrics[metric] : null;
    });
    const ranks = rank(scores);
    return { name, error, scores, best: ranks.map((own, m) => scores[m] !== null && own === Math.min(...ranks)) };
  });

  const scored = [...ids.keys()].filter((m) => rows.some(({ scores }) => scores[m] !== null));
  const complete = rows.filter(({ scores }) => scored.length > 0 && scored.every((m) => scores[m] !== null));
  const ranksBySet = complete.map(({ scores }) => rank(scored.map((m) => scores[m])));
  return {
    metric,
    methods: ids.map((id, m) => ({
      id,
      name: names.get(id) ?? id,
      mean: meanOf(complete.map(({ scores }) => scores[m])),
      wins: complete.filter(({ best }) => best[m]).length,
      meanRank: meanOf(ranksBySet.map((ranks) => ranks[scored.indexOf(m)] ?? null)),
    })),
    rows,
    rankedSets: complete.length,
    friedman: friedmanTest(ranksBySet),
    criticalDifference: criticalDifference(scored.length, complete.length),
  };
}
