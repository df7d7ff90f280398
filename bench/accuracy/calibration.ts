import type { Run, Section } from '../support/command';
import { code, table } from '../support/markdown';
import { mean } from '../support/means';
import { figure, resultOf } from '../support/ours';
import { setsIn } from '../support/tables';
import { ALL_METHODS, reportOf } from './scores';

/** A set is named if its level is further than this from 1, because a range alone does not say where. */
const NOTABLE_BIAS = 0.2;

/** The mean probability and the Brier score, each as a multiple of what always predicting the prevalence gives. */
function relativeFigures(run: Run, set: string, method: string): { set: string; level: number; brier: number } {
  const report = reportOf(run, set, method);
  const { meanProbability, metrics } = resultOf(report, method);
  const prevalence = report.dataset.positives / report.dataset.rows;
  return {
    set,
    level: meanProbability / prevalence,
    brier: figure(metrics, 'brier') / (prevalence * (1 - prevalence)),
  };
}

export const calibration: Section = (run) => {
  const sets = setsIn(run, 'uci');
  if (sets.length === 0) return '';
  const rows = run.methods(ALL_METHODS).map((method) => {
    const figures = sets.map((set) => relativeFigures(run, set, method));
    const levels = figures.map(({ level }) => level);
    const outliers = [
      ...figures
        .filter(({ level }) => Math.abs(level - 1) > NOTABLE_BIAS)
        .map(({ set, level }) => `${set} level ${level.toFixed(2)}`),
      ...figures.filter(({ brier }) => brier > 1).map(({ set, brier }) => `${set} Brier ${brier.toFixed(4)}`),
    ];
    return [
      code(method),
      outliers.join(', ') || 'none',
      `${Math.min(...levels).toFixed(2)}–${Math.max(...levels).toFixed(2)}`,
      mean(figures.map(({ brier }) => brier)).toFixed(3),
    ];
  });
  return table(['Method', 'Outliers', 'Level', 'Mean Brier'], rows, 2);
};
