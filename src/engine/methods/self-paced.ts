import { countClasses } from '../data/dataset';
import { Random } from '../data/random';
import { defineTask } from '../data/task';
import type { Training } from '../data/training';
import { binnedTraining, type Binned } from '../learners/trees/binned';
import { growSelfPaced } from '../learners/trees/self-pacing';
import { averageOfTrees } from '../learners/trees/tree-model';
import { membersOption } from './ensemble-options';
import type { Method } from './method';

const growTask = defineTask('self-paced', ([{ data, rows, seed }, table, members]: [Training, Binned, number]) =>
  growSelfPaced(table, data.labels, rows, members, new Random(seed, 'self-paced')),
);

export const selfPaced: Method<{ members: number }> = {
  id: 'self-paced',
  name: 'Self-paced ensemble',
  description: 'Trees on undersamples that move from typical common rows to those that the ensemble finds hard.',
  options: { members: membersOption() },
  unbalanced: 'random-forest',
  cost: 1.2,
  async fit(training, { members }, run) {
    const table = await binnedTraining(training, run);
    const { positives, negatives } = countClasses(training.data.labels, training.rows);
    return {
      model: averageOfTrees(table.bins, [await run(growTask, [training, table, members])]),
      balance: { positives, negatives: Math.min(positives, negatives), synthetic: 0 },
    };
  },
};
