import { joined, rowsOfClass } from '../data/dataset';
import type { Sampler } from './sampler';
import { spreadOver } from './sources';

export const randomOver: Sampler<object, null> = {
  id: 'random-over',
  name: 'Random oversampling',
  description: 'Repeats rare rows.',
  options: {},
  direction: 'over',
  plan: () => Promise.resolve({ plan: null, notes: [] }),
  draw({ data }, _plan, bag, wanted, random) {
    const positives = rowsOfClass(data.labels, bag, 1);
    return { rows: joined(bag, spreadOver(positives, wanted.positives - positives.length, random)) };
  },
};
