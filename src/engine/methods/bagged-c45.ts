// UnderBagging (Barandela, Valdovinos and Sánchez, 2003) and SMOTEBagging (Wang and Yao, 2009).
import { oneOf } from '../hyperparameters';
import { c45Params, type TreeParams } from '../learners/trees/params';
import { smote } from '../sampling/smote';
import { fitBagging, maxRowsOption, membersOption } from './bagging';
import type { Method } from './method';

export const underBagging: Method<{ members: number }> = {
  id: 'under-bagging',
  name: 'UnderBagging',
  description: 'C4.5 trees, each on a bootstrap with as many common rows as rare ones.',
  options: { members: membersOption() },
  balances: true,
  cost: 0.3,
  fit(trainSet, { members }, executor) {
    return fitBagging(
      trainSet,
      { id: this.id, members, params: c45Params, bootstrap: true, undersample: true },
      executor,
    );
  },
};

const BAG_CAP = { rows: 20_000, perPositive: 1 };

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
    maxRows: maxRowsOption(BAG_CAP),
    criterion: oneOf(
      ['gain', 'gain-ratio'],
      'How C4.5 chooses a split. Among synthetic rows, plain gain ranks better.',
    ),
  },
  balances: true,
  cost: 2,
  fit(trainSet, { members, maxRows, criterion, ...options }, executor) {
    const params: TreeParams = criterion === 'gain' ? { ...c45Params, criterion: 'entropy' } : c45Params;
    const oversampling = { sampler: smote, options };
    const bagging = { id: this.id, members, params, bootstrap: true, oversampling, cap: BAG_CAP, maxRows };
    return fitBagging(trainSet, bagging, executor);
  },
};
