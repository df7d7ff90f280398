import { formatFigure } from '../../src/diagnostics/wording';
import { table } from './markdown';
import { columnMeans } from './means';

export type ScoreColumn = readonly [title: string, score: (set: string) => number];

/** A row for each set, then the means. */
export function scoreTable(sets: readonly string[], columns: readonly ScoreColumn[]): string {
  if (sets.length === 0 || columns.length === 0) return '';
  const scores = sets.map((set) => columns.map(([, score]) => score(set)));
  const rows = sets.map((set, i) => [set, ...scores[i].map(formatFigure)]);
  const means = ['Mean', ...columnMeans(scores).map(formatFigure)].map((cell) => `**${cell}**`);
  return table(['Set', ...columns.map(([title]) => title)], [...rows, means]);
}
