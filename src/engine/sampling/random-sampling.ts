// Random oversampling and random undersampling.
import { rowsOfClass } from '../dataset/dataset';
import type { Resample } from '../dataset/resample';
import { concat } from '../math/arrays';
import { spreadOver, type Sampler } from './sampler';

export const randomOver: Sampler<object, null> = {
  id: 'random-over',
  name: 'Random oversampling',
  description: 'Repeats rare rows.',
  options: {},
  direction: 'over',
  plan: () => Promise.resolve({ plan: null, notes: [] }),
  draw({ data }, _plan, bag, wanted, random) {
    const positives = rowsOfClass(data.labels, bag, 1);
    return { rows: concat(bag, spreadOver(positives, wanted.positives - positives.length, random)) };
  },
};

export const randomUnder: Sampler<object, null> = {
  id: 'random-under',
  name: 'Random undersampling',
  description: 'Keeps a random part of the common rows.',
  options: {},
  direction: 'under',
  plan: () => Promise.resolve({ plan: null, notes: [] }),
  draw({ data }, _plan, bag, wanted, random) {
    const kept = random.sample(rowsOfClass(data.labels, bag, 0), wanted.negatives);
    return withPositives(data.labels, bag, kept);
  },
};

/** The bag's positives and the negatives that an undersampler kept, ascending so that columns are read in order. */
export function withPositives(labels: Uint8Array, bag: Int32Array, negatives: Int32Array): Resample {
  return { rows: concat(rowsOfClass(labels, bag, 1), negatives).sort() };
}
