// The KDE ensemble: bagged trees, each balanced with rows drawn from a kernel density estimate.
import { cartParams } from '../learners/trees/params';
import { bandwidthOption, kde, type Bandwidth } from '../sampling/kde';
import { fitBagging, maxRowsOption, membersOption } from './bagging';
import type { Method } from './method';

/** A tree with thousands of synthetic rows for a few hundred real ones learns the kernel's shape, and ranks no better. */
const BAG_CAP = { rows: 1000, perPositive: 1.5, allPositivesUpTo: 400 };

/** Under this setting no bag is cut on any table in the paper. */
export const AS_IN_THE_KDE_PAPER = { maxRows: 20_000 };

export const kdeEnsemble: Method<{ members: number; bandwidth: Bandwidth; maxRows: number }> = {
  id: 'kde-ensemble',
  name: 'KDE ensemble',
  description: 'Voting trees, each on a bootstrap balanced with rare rows drawn from a kernel density estimate.',
  options: {
    members: membersOption(),
    bandwidth: { ...bandwidthOption, default: 'diagonal' },
    maxRows: maxRowsOption(BAG_CAP),
  },
  balances: true,
  cost: 2,
  fit(trainSet, { members, bandwidth, maxRows }, executor) {
    const params = { ...cartParams, leaf: 'vote' } as const;
    const oversampling = { sampler: kde, options: { bandwidth } };
    return fitBagging(
      trainSet,
      { id: this.id, members, params, bootstrap: true, oversampling, cap: BAG_CAP, maxRows },
      executor,
    );
  },
};
