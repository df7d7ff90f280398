// Random forests (Breiman, 2001), extra trees (Geurts, Ernst and Wehenkel, 2006) and the balanced random forest
// (Chen, Liaw and Breiman, 2004).
import { extraTreeParams, forestTreeParams } from '../learners/trees/params';
import { fitBagging, maxRowsOption, membersOption } from './bagging';
import type { Method } from './method';

type Forest = Method<{ members: number; maxRows: number }>;
const BAG_CAP = { rows: 20_000, perPositive: 10 };
const options = { members: membersOption(), maxRows: maxRowsOption(BAG_CAP) };

export const randomForest: Forest = {
  id: 'random-forest',
  name: 'Random forest',
  description: 'Gini trees on bootstraps and random columns, with no balancing.',
  options,
  cost: 1,
  fit(trainSet, { members, maxRows }, executor) {
    const params = forestTreeParams(trainSet);
    return fitBagging(trainSet, { id: this.id, members, params, bootstrap: true, cap: BAG_CAP, maxRows }, executor);
  },
};

export const extraTrees: Forest = {
  id: 'extra-trees',
  name: 'Extra trees',
  description: 'Entropy trees with cuts drawn at random, with no balancing.',
  options,
  cost: 1,
  fit(trainSet, { members, maxRows }, executor) {
    const params = extraTreeParams(trainSet);
    return fitBagging(trainSet, { id: this.id, members, params, bootstrap: false, cap: BAG_CAP, maxRows }, executor);
  },
};

/** `ekr-forest`'s learner. It is not offered by itself. */
export const balancedExtraTrees: Method<{ members: number }> = {
  id: 'balanced-extra-trees',
  name: 'Balanced extra trees',
  description: 'Extra trees that each draw as many common rows as rare ones.',
  options: { members: membersOption() },
  balances: true,
  cost: 0.25,
  fit(trainSet, { members }, executor) {
    const params = extraTreeParams(trainSet);
    return fitBagging(trainSet, { id: this.id, members, params, bootstrap: false, undersample: true }, executor);
  },
};

export const balancedForest: Method<{ members: number }> = {
  id: 'balanced-forest',
  name: 'Balanced forest',
  description: 'A random forest whose bootstraps hold as many common rows as rare ones.',
  options: { members: membersOption() },
  balances: true,
  unbalanced: 'random-forest',
  cost: 0.25,
  fit(trainSet, { members }, executor) {
    const params = forestTreeParams(trainSet);
    return fitBagging(trainSet, { id: this.id, members, params, bootstrap: true, undersample: true }, executor);
  },
};
