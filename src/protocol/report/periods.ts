import { meanOf } from '../../engine/math/statistics';
import type { Report } from './report';
import type { FinishedResult } from './result';

/** A method's average precision in each period of a split by time, averaged over the repeats. Other splits have none. */
export function periodScores(
  { validation: { splits, repeats } }: Report,
  result: FinishedResult,
): { period: string; score: number | null; noSkill: number | null }[] {
  const count = splits.length / repeats;
  return splits.slice(0, count).flatMap(({ period, testPositives, testRows }, position) => {
    if (period === undefined) return [];
    const scores = result.splits
      .filter((_, s) => s % count === position)
      .map(({ metrics }) => metrics.averagePrecision);
    return [{ period, score: meanOf(scores), noSkill: result.task === 'binary' ? testPositives / testRows : null }];
  });
}
