// The figures that depend on options which change no score: the back-tested gain and the subgroups.
import { gainCurve } from '../../engine/metrics/gain';
import { actingOptionIn } from '../../protocol/report/gain';
import { isScoreColumn, type FinishedResult } from '../../protocol/report/result';
import type { NamedColumns } from './named-columns';
import type { Predictions, TestedRows } from './predictions';
import type { Run } from './run';
import { withSubgroups } from './subgroups';

/** @param rank The method's place in the leaderboard, from 0. Only the leader and score columns get subgroups. */
export async function withChosenFigures(
  before: FinishedResult,
  rank: number,
  predictions: Predictions,
  tested: TestedRows,
  { values, days, subgroups }: NamedColumns,
  run: Run,
): Promise<FinishedResult> {
  const { options, executor } = run;
  const result = { ...before };
  delete result.gain;
  delete result.subgroups;
  if (actingOptionIn(options))
    result.gain = await executor.run(gainCurve, predictions.positive, tested.groupOf, values, options.top, days);
  const isDivided = subgroups.length > 0 && (rank === 0 || isScoreColumn(result));
  return isDivided ? withSubgroups(result, predictions, subgroups, tested, run) : result;
}
