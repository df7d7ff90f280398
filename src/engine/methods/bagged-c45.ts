import { c45 } from '../learners/trees/growth';
import { randomUnder } from '../sampling/random-under';
import { smote } from '../sampling/smote';
import { fitBagging } from './bagging';
import { maxRowsOption, membersOption } from './ensemble-options';
import type { Method } from './method';

export const underBagging: Method<{ members: number }> = {
  id: 'under-bagging',
  name: 'UnderBagging',
  description: 'C4.5 trees, each on a bootstrap with as many common rows as rare ones.',
  options: { members: membersOption() },
  unbalanced: 'random-forest',
  cost: 0.3,
  fit(training, { members }, run) {
    const balancing = { sampler: randomUnder, options: {} };
    return fitBagging(training, { id: this.id, members, growth: c45, bootstrap: true, balancing }, run);
  },
};

export const smoteBagging: Method<{ members: number; neighbours: number; maxRows: number }> = {
  id: 'smote-bagging',
  name: 'SMOTEBagging',
  description: 'C4.5 trees, each on a bootstrap balanced by SMOTE.',
  options: { members: membersOption(), ...smote.options, maxRows: maxRowsOption },
  unbalanced: 'random-forest',
  cost: 2,
  fit(training, { members, maxRows, ...options }, run) {
    const balancing = { sampler: smote, options };
    const bagging = { id: this.id, members, growth: c45, bootstrap: true, balancing, maxNegatives: maxRows };
    return fitBagging(training, bagging, run);
  },
};
