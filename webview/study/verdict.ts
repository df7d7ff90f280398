import { listOf } from '../../src/diagnostics/wording';
import { metricCatalog } from '../../src/engine/metrics/catalog';
import type { Study } from '../../src/protocol/report/report';
import { formatWins, type StudyTable } from '../../src/protocol/report/study-table';
import { countOf, formatP } from '../format';

/** The methods that have a mean rank, best first. */
export function rankedMethods({ methods }: StudyTable): { name: string; rank: number; wins: number }[] {
  return methods
    .flatMap(({ name, meanRank, wins }) => (meanRank === null ? [] : { name, rank: meanRank, wins }))
    .sort((a, b) => a.rank - b.rank);
}

/** The study in plain sentences. The first is the answer. */
export function studyVerdict(table: StudyTable, status: Study['status']): string[] {
  const [leader, ...others] = rankedMethods(table);
  if (!leader) return [status === 'running' ? 'No data set has finished yet.' : 'No data set has a score to rank.'];
  const sets = countOf(table.rankedSets, 'data set');
  if (others.length === 0) return [`${leader.name} was scored on ${sets}.`];

  const tied = others.filter(({ rank }) => rank === leader.rank);
  const standing = `first${status === 'running' ? ' so far' : ''}`;
  const rank = `a mean rank of ${leader.rank.toFixed(2)}`;
  const outcome =
    tied.length > 0
      ? `${listOf([leader, ...tied].map(({ name }) => name))} tie for ${standing}, with ${rank} over ${sets}.`
      : `${leader.name} ranks ${standing}, with ${rank} and ${formatWins(leader.wins)} ${leader.wins === 1 ? 'win' : 'wins'} in ${sets}.`;

  const answer = `${metricCatalog[table.metric].name}: ${outcome}`;

  const { friedman, criticalDifference } = table;
  if (!friedman || criticalDifference === null) return [answer, 'There is too little here to test the ranks.'];
  const test = `Friedman χ² = ${friedman.statistic.toFixed(2)}, df = ${friedman.df}, ${formatP(friedman.p)}`;
  if (friedman.p >= 0.05) return [answer, `No clear winner: the differences in rank could be chance (${test}).`];
  const close = others.filter((other) => other.rank - leader.rank < criticalDifference).map(({ name }) => name);
  const lead = close.length > 0 ? `could be chance against ${listOf(close)}` : 'is clear against every other method';
  return [answer, `The methods really differ (${test}).`, `By Nemenyi’s test, the lead ${lead}.`];
}
