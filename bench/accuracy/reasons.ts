import { join } from 'node:path';
import type { Section } from '../support/command';
import { seconds, table } from '../support/markdown';
import { runOurs, TARGET, TWO_THREADS } from '../support/ours';
import { inScratchFolder } from '../support/scratch';
import { tablePath } from '../support/tables';

const LISTED = 300;

/** What reasons add to the CPU time of an evaluation that saves the same list without them. */
export const reasonsTime: Section = (run) => {
  if (run.methods(['auto']).length === 0) return '';
  const rows = run.sets(['telco']).map((set) =>
    inScratchFolder((folder) => {
      const options = { ...TARGET, ...TWO_THREADS, foldColumn: 'fold', methods: ['auto'], top: LISTED };
      const [plain, explained] = [undefined, 3].map((reasons, i) => {
        const scores = join(folder, `list-${i}.csv`);
        return runOurs('evaluate', tablePath(run, set), { ...options, scores, reasons }).cpuSeconds;
      });
      return [set, seconds(plain), seconds(explained - plain), ((explained - plain) / plain).toFixed(2)];
    }),
  );
  if (rows.length === 0) return '';
  return table(['Table', 'Evaluating `auto`, CPU s', `Reasons for ${LISTED} rows, CPU s`, 'Ratio'], rows);
};
