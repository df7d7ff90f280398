import { metricCatalog } from '../../engine/evaluation/metric-catalog';
import { countOf, formatFigure, formatP } from './figures';
import type { Study } from './report';
import type { StudyTable } from './study-table';
import type { TextTable } from './text';

/** A study's table with its summary rows. @param show Writes a score, which may be the best of its row. */
export function studyCells(
  { methods, rows }: StudyTable,
  text: (name: string) => string,
  show: (score: number | null, best: boolean) => string,
): TextTable {
  return [
    ['Data set', ...methods.map(({ name }) => text(name))],
    ...rows.map(({ name, scores, best }) => [text(name), ...scores.map((score, m) => show(score, best[m]))]),
    ['Mean', ...methods.map(({ mean }) => show(mean, false))],
    ['Wins', ...methods.map(({ wins }) => String(wins))],
    ['Mean rank', ...methods.map(({ meanRank }) => meanRank?.toFixed(2) ?? show(null, false))],
  ];
}

/** A study's tests in plain sentences. */
export function studyFindings({ metric, rankedSets, friedman, criticalDifference }: StudyTable): string[] {
  return [
    `${metricCatalog[metric].name}. Means, wins and ranks are over ${countOf(rankedSets, 'data set')}.`,
    friedman &&
      `Friedman test: chi-square ${friedman.statistic.toFixed(2)} on ${countOf(friedman.df, 'degree')} of freedom, ${formatP(friedman.p)}.`,
    criticalDifference === null
      ? null
      : `Nemenyi critical difference at 5%: ${formatFigure(criticalDifference)} ranks.`,
  ].filter((sentence) => sentence !== null);
}

/** Why a study's table has gaps. */
export function studyFailures({ sets }: Study): string[] {
  return sets.flatMap(({ name, error, report }) => [
    ...(error === undefined ? [] : [`${name}: ${error}`]),
    ...(report?.methods ?? []).flatMap((m) => (m.status === 'failed' ? [`${name}: ${m.name} failed: ${m.error}`] : [])),
  ]);
}
