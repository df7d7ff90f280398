import { extraTree, forestTree } from '../learners/trees/growth';
import { randomUnder } from '../sampling/random-under';
import { fitBagging } from './bagging';
import { maxRowsOption, membersOption } from './ensemble-options';
import type { Method } from './method';

type Forest = Method<{ members: number; maxRows: number }>;
const options = { members: membersOption(), maxRows: maxRowsOption(300_000) };

export const randomForest: Forest = {
  id: 'random-forest',
  name: 'Random forest',
  description: 'Gini trees on bootstraps and random columns, with no balancing.',
  options,
  cost: 1,
  fit(training, { members, maxRows }, run) {
    const growth = forestTree(training.data.columns.length);
    return fitBagging(training, { id: this.id, members, growth, bootstrap: true, maxNegatives: maxRows }, run);
  },
};

export const extraTrees: Forest = {
  id: 'extra-trees',
  name: 'Extra trees',
  description: 'Entropy trees with cuts drawn at random, with no balancing.',
  options,
  cost: 1,
  fit(training, { members, maxRows }, run) {
    const growth = extraTree(training.data.columns.length);
    return fitBagging(training, { id: this.id, members, growth, bootstrap: false, maxNegatives: maxRows }, run);
  },
};

export const balancedForest: Method<{ members: number }> = {
  id: 'balanced-forest',
  name: 'Balanced forest',
  description: 'A random forest whose bootstraps hold as many common rows as rare ones.',
  options: { members: membersOption() },
  unbalanced: 'random-forest',
  cost: 0.25,
  fit(training, { members }, run) {
    const growth = forestTree(training.data.columns.length);
    const balancing = { sampler: randomUnder, options: {} };
    return fitBagging(training, { id: this.id, members, growth, bootstrap: true, balancing }, run);
  },
};
