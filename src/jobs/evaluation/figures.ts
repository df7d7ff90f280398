// The figures that need a method's predictions from all folds together.
import { calibrationLine } from '../../engine/metrics/calibration-line';
import { estimateMetrics, intervalsOf } from '../../engine/metrics/intervals';
import type { FinishedResult } from '../../protocol/report/result';
import type { Predictions, TestedRows } from './predictions';
import type { Run } from './run';

/** Adds the intervals and, with two classes, the calibration line. */
export async function withPooledFigures(
  result: FinishedResult,
  { classes, positive }: Predictions,
  { groupOf }: TestedRows,
  { plan, executor }: Run,
): Promise<FinishedResult> {
  const overFolds = { ...result, folds: plan.splits.length / plan.repeats };
  const intervals = intervalsOf(await executor.run(estimateMetrics, classes, groupOf), overFolds);
  if (result.task !== 'binary') return { ...result, intervals };
  const line = calibrationLine(positive);
  return { ...result, intervals, ...(line && { calibrationLine: line }) };
}
