import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Section } from '../support/command';
import { code, table } from '../support/markdown';
import { runOurs, TARGET, TWO_THREADS } from '../support/ours';
import { inScratchFolder } from '../support/scratch';
import { tablePath } from '../support/tables';

const SETS = ['ai4i', 'telco', 'hotel'];

/** What a service waits for: the library's `predict` on one row. */
export const oneRow: Section = (run) => {
  const rows = run.sets(run.methods(['predict']).length > 0 ? SETS : []).map((set) =>
    inScratchFolder((folder) => {
      const model = join(folder, 'model.json');
      runOurs('train', tablePath(run, set, 'train'), { ...TARGET, exclude: ['fold'], out: model, ...TWO_THREADS });
      const args = [join(__dirname, '..', 'support', 'timed-rows.mjs'), model, tablePath(run, set, 'test')];
      return [set, Number(execFileSync(process.execPath, args, { encoding: 'utf8' })).toFixed(2)];
    }),
  );
  return rows.length === 0 ? '' : table([`${code('predict')} on one row under ${code('auto')}`, 'Median ms'], rows);
};
