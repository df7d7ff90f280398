// The KDE ensemble: bagged trees, each balanced with rows drawn from a kernel density estimate.
import { cartParams } from '../learners/trees/params';
import { bandwidthOption, kde, type Bandwidth } from '../sampling/kde';
import { fitBagging, maxRowsOption, membersOption } from './bagging';
import type { Method } from './method';

export const kdeEnsemble: Method<{ members: number; bandwidth: Bandwidth; maxRows: number }> = {
  id: 'kde-ensemble',
  name: 'KDE ensemble',
  description: 'Voting trees, each on a bootstrap balanced with rare rows drawn from a kernel density estimate.',
  options: {
    members: membersOption(),
    bandwidth: { ...bandwidthOption, default: 'diagonal' },
    maxRows: maxRowsOption(20_000),
  },
  balances: true,
  cost: 2,
  fit(trainSet, { members, bandwidth, maxRows }, executor) {
    const params = { ...cartParams, leaf: 'vote' } as const;
    const oversampling = { sampler: kde, options: { bandwidth } };
    return fitBagging(
      trainSet,
      { id: this.id, members, params, bootstrap: true, oversampling, maxNegatives: maxRows },
      executor,
    );
  },
};
