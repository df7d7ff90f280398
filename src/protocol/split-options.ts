// What a run's options say about how its rows are split.
import type { SplitRole } from '../diagnostics/messages/checks';
import { papersObjective } from '../engine/metrics/objective';
import { withoutConflicts } from './option-changes';
import type { EvaluateOptions } from './run-options';

export const shufflesRows = ({ test, foldColumn, timeColumn }: EvaluateOptions): boolean =>
  (test ?? foldColumn ?? timeColumn) === undefined;

/** Whether the user chose the split. The checks may then offer another, but they never switch to it. */
export const namesSplit = (options: EvaluateOptions): boolean =>
  !shufflesRows(options) ||
  options.shuffle === true ||
  (options.groupColumn ?? options.folds ?? options.holdout) !== undefined;

/** Options under which the checks leave the split alone, and the threshold is chosen as in the papers unless one is named. */
export function asInThePapers<Options extends EvaluateOptions>(options: Options): Options {
  return { ...options, optimize: options.optimize ?? papersObjective, ...(!namesSplit(options) && { shuffle: true }) };
}

/** The change of options that splits by a column. */
export const splittingBy = (column: string, role: SplitRole): EvaluateOptions =>
  withoutConflicts(role === 'time' ? { timeColumn: column } : { groupColumn: column });
