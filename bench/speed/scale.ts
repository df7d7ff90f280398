import type { Section } from '../support/command';
import { code, megabytes, seconds, table, times } from '../support/markdown';
import { evaluateFile, evaluateSet } from '../support/ours';
import { runPeer } from '../support/peers';
import { tablePath } from '../support/tables';
import { COST_HEADER, costCells } from './pair';

export const defaultRun: Section = (run) => {
  if (run.methods(['default']).length === 0) return '';
  const rows = run.sets(['large']).map((set) => {
    const peer = runPeer(run, 'speed', set, 'random-forest', 'folds');
    const ours = evaluateSet(run, set, 'folds', {});
    return [set, ...costCells(peer, ours)];
  });
  return table(['Table', ...COST_HEADER], rows);
};

export const growth: Section = (run) => {
  if (run.sets(['large-x10']).length === 0) return '';
  const rows = run.methods(['random-forest', 'balanced-forest', 'boosting']).map((method) => {
    const [small, big] = ['large', 'large-x10'].map((set) =>
      evaluateFile(tablePath(run, set), { methods: [method], holdout: 0.2, exclude: ['fold'] }),
    );
    const [time, memory] = [big.seconds / small.seconds, big.peakBytes / small.peakBytes];
    return [
      code(method),
      `${seconds(small.seconds)} → ${seconds(big.seconds)}`,
      times(time),
      `${megabytes(small.peakBytes)} → ${megabytes(big.peakBytes)}`,
      times(memory),
    ];
  });
  return table(['Method', 'Seconds', 'Growth', 'MB', 'Growth'], rows);
};
