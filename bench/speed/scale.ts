import type { Section } from '../support/command';
import { code, megabytes, seconds, table, times } from '../support/markdown';
import { evaluateFile } from '../support/ours';
import { tablePath } from '../support/tables';

/** Each table has a copy, `NAME-x10`, with ten times as many of these. */
const GROWN: Record<string, string> = { large: 'rows', wide: 'columns' };

export const growth: Section = (run) => {
  const rows = run.sets(Object.keys(GROWN)).flatMap((set) =>
    run.methods(['auto', 'ekr', 'kde-ensemble', 'random-forest', 'balanced-forest', 'boosting']).map((method) => {
      const [small, big] = [set, `${set}-x10`].map((name) =>
        evaluateFile(tablePath(run, name), { methods: [method], holdout: 0.2, exclude: ['fold'] }),
      );
      const [time, memory] = [big.seconds / small.seconds, big.peakBytes / small.peakBytes];
      return [
        code(method),
        GROWN[set],
        `${seconds(small.seconds)} → ${seconds(big.seconds)}`,
        times(time),
        `${megabytes(small.peakBytes)} → ${megabytes(big.peakBytes)}`,
        times(memory),
      ];
    }),
  );
  return table(['Method', 'Ten times the', 'Seconds', 'Growth', 'MB', 'Growth'], rows, 2);
};
