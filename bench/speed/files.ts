import { join } from 'node:path';
import type { Run, Section } from '../support/command';
import { code, paragraphs, table, times } from '../support/markdown';
import { geometricMean } from '../support/means';
import { runOurs, TARGET, TWO_THREADS, type Cost } from '../support/ours';
import { runPeer } from '../support/peers';
import { inScratchFolder } from '../support/scratch';
import { tablePath } from '../support/tables';
import { COST_HEADER, costCells, SPEED_SETS, speedUp } from './pair';

const JOBS: Record<string, (run: Run, set: string, folder: string) => Cost> = {
  balance(run, set, folder) {
    const out = join(folder, 'balanced.csv');
    return runOurs('balance', tablePath(run, set), { ...TARGET, sampler: 'smote', out, ...TWO_THREADS });
  },
  predict(run, set, folder) {
    const model = join(folder, 'model.json');
    const training = { ...TARGET, exclude: ['fold'], method: 'random-forest', out: model };
    runOurs('train', tablePath(run, set, 'test'), { ...training, ...TWO_THREADS });
    return runOurs('predict', model, tablePath(run, set), { out: join(folder, 'predicted.csv'), ...TWO_THREADS });
  },
};

function jobTable(run: Run, job: string): string {
  const measured = run.sets(SPEED_SETS).map((set) => {
    const peer = runPeer(run, 'speed', set, job, 'folds');
    console.error(`ours  ${set} ${job}`);
    return { set, peer, ours: inScratchFolder((folder) => JOBS[job](run, set, folder)) };
  });
  if (measured.length === 0) return '';
  const rows = measured.map(({ set, peer, ours }) => [set, ...costCells(peer, ours)]);
  const ratio = geometricMean(measured.map(speedUp));
  return paragraphs(table([code(job), ...COST_HEADER], rows), `Geometric mean ${times(ratio)}.`);
}

export const files: Section = (run) => paragraphs(...run.methods(Object.keys(JOBS)).map((job) => jobTable(run, job)));
