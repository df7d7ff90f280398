import { join } from 'node:path';
import type { Run, Section } from '../support/command';
import { code, paragraphs, table, times } from '../support/markdown';
import { geometricMean } from '../support/means';
import { runOurs, TARGET, TWO_THREADS } from '../support/ours';
import { runPeer } from '../support/peers';
import { inScratchFolder } from '../support/scratch';
import { tablePath } from '../support/tables';
import { warmSeconds } from '../support/warm';
import { COST_HEADER, costCells, SPEED_SETS, speedUp, warmSpeedUp } from './pair';

/** Each prepares what its job needs, and returns the call that is timed. */
const JOBS: Record<string, (run: Run, set: string, folder: string) => Parameters<typeof runOurs>> = {
  balance(run, set, folder) {
    const out = join(folder, 'balanced.csv');
    return ['balance', tablePath(run, set), { ...TARGET, sampler: 'smote', out, force: true, ...TWO_THREADS }];
  },
  predict(run, set, folder) {
    const model = join(folder, 'model.json');
    const training = { ...TARGET, exclude: ['fold'], method: 'random-forest', out: model };
    runOurs('train', tablePath(run, set, 'test'), { ...training, ...TWO_THREADS });
    const out = join(folder, 'predicted.csv');
    return ['predict', model, tablePath(run, set), { out, force: true, ...TWO_THREADS }];
  },
};

function jobTable(run: Run, job: string): string {
  const measured = run.sets(SPEED_SETS).map((set) => {
    const peer = runPeer(run, 'speed', set, job, 'folds');
    console.error(`ours  ${set} ${job}`);
    return inScratchFolder((folder) => {
      const [name, ...args] = JOBS[job](run, set, folder);
      return { set, peer, ours: runOurs(name, ...args), warm: warmSeconds(name, ...args) };
    });
  });
  if (measured.length === 0) return '';
  const rows = measured.map((costs) => [costs.set, ...costCells(costs)]);
  const coldRatio = geometricMean(measured.map(speedUp));
  const warmRatio = geometricMean(measured.map(warmSpeedUp));
  return paragraphs(
    table([code(job), ...COST_HEADER], rows),
    `Geometric mean ${times(coldRatio)} from a fresh process, and ${times(warmRatio)} warm.`,
  );
}

export const files: Section = (run) => paragraphs(...run.methods(Object.keys(JOBS)).map((job) => jobTable(run, job)));
