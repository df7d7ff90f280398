import { checkOptions } from '../data/options';
import { boosting } from './boosting';
import { extraTrees } from './forests';
import type { Method } from './method';

export const auto: Method<object> = {
  id: 'auto',
  name: 'Auto',
  description: 'An equal blend of extra trees and gradient boosting.',
  options: {},
  balances: false,
  cost: 5,
  async fit(training, _options, run) {
    const members: Method[] = [extraTrees, boosting];
    const fits = await Promise.all(members.map((m) => m.fit(training, checkOptions(m.id, m.options, {}), run)));
    const [a, b] = await Promise.all(fits.map((fit) => fit.heldOut!()));
    return {
      model: { kind: 'blend', members: fits.map(({ model }) => model), weights: [0.5, 0.5] },
      heldOut: () => Promise.resolve(a.map((score, i) => (score + b[i]) / 2)),
      details: { kind: 'blend', members: members.map(({ name }) => ({ name, weight: 0.5 })) },
    };
  },
};
