import { countClasses } from '../data/dataset';
import { Random } from '../data/random';
import { defineTask } from '../data/task';
import type { Training } from '../data/training';
import { binnedTraining, type Binned } from '../learners/trees/binned';
import { rusBoost as boost } from '../learners/trees/rus-boosting';
import { membersOption } from './ensemble-options';
import type { Method } from './method';

const boostTask = defineTask('rus-boost', ([{ data, rows, seed }, table, rounds]: [Training, Binned, number]) =>
  boost(table, data.labels, rows, rounds, new Random(seed, 'rus-boost')),
);

export const rusBoost: Method<{ members: number }> = {
  id: 'rus-boost',
  name: 'RUSBoost',
  description: 'AdaBoost over C4.5 trees, each on a random undersample.',
  options: { members: membersOption(50) },
  unbalanced: 'random-forest',
  cost: 0.8,
  async fit(training, { members }, run) {
    const table = await binnedTraining(training, run);
    const { grove, totalSay, restarts } = await run(boostTask, [training, table, members]);
    const { positives, negatives } = countClasses(training.data.labels, training.rows);
    const each = Math.min(positives, negatives);
    return {
      model: { kind: 'trees', bins: table.bins, groves: [grove], offset: 0, scale: 1 / totalSay, link: 'identity' },
      balance: { positives: each, negatives: each, synthetic: 0 },
      notes: restarts ? ['Some rounds found no tree better than chance, so boosting restarted its row weights.'] : [],
    };
  },
};
