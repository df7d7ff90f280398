import { cart } from '../learners/trees/growth';
import type { Bandwidth } from '../sampling/bandwidth';
import { kde } from '../sampling/kde';
import { fitBagging } from './bagging';
import { maxRowsOption, membersOption } from './ensemble-options';
import type { Method } from './method';

export const kdeEnsemble: Method<{ members: number; bandwidth: Bandwidth; maxRows: number }> = {
  id: 'kde-ensemble',
  name: 'KDE ensemble',
  description: 'Voting trees, each on a bootstrap balanced with rare rows drawn from a kernel density estimate.',
  options: { members: membersOption(), ...kde.options, maxRows: maxRowsOption(20_000) },
  unbalanced: 'random-forest',
  cost: 2,
  fit(training, { members, bandwidth, maxRows }, run) {
    const growth = { ...cart, leaf: 'vote' } as const;
    const balancing = { sampler: kde, options: { bandwidth } };
    return fitBagging(
      training,
      { id: this.id, members, growth, bootstrap: true, balancing, maxNegatives: maxRows },
      run,
    );
  },
};
