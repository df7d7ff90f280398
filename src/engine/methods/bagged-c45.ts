import { oneOf } from '../data/options';
import { c45, type Growth } from '../learners/trees/growth';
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

interface SmoteBaggingOptions {
  members: number;
  neighbours: number;
  maxRows: number;
  criterion: 'gain' | 'gain-ratio';
}

export const smoteBagging: Method<SmoteBaggingOptions> = {
  id: 'smote-bagging',
  name: 'SMOTEBagging',
  description: 'C4.5 trees, each on a bootstrap balanced by SMOTE.',
  options: {
    members: membersOption(),
    ...smote.options,
    maxRows: maxRowsOption(20_000),
    criterion: oneOf(
      ['gain', 'gain-ratio'],
      'How C4.5 chooses a split. Among synthetic rows, plain gain ranks better.',
    ),
  },
  unbalanced: 'random-forest',
  cost: 2,
  fit(training, { members, maxRows, criterion, ...options }, run) {
    const growth: Growth = criterion === 'gain' ? { ...c45, criterion: 'entropy' } : c45;
    const balancing = { sampler: smote, options };
    const bagging = { id: this.id, members, growth, bootstrap: true, balancing, maxNegatives: maxRows };
    return fitBagging(training, bagging, run);
  },
};
