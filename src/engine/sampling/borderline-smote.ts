import { wholeNumber } from '../data/options';
import type { Sampler } from './sampler';
import { drawSmote, neighboursOption, planSmote, type SmotePlan } from './smote';

export const borderlineSmote: Sampler<{ neighbours: number; borderNeighbours: number }, SmotePlan> = {
  id: 'borderline-smote',
  name: 'Borderline-SMOTE',
  description: 'SMOTE from only those rare rows that lie on the border with the common class.',
  options: {
    neighbours: neighboursOption,
    borderNeighbours: wholeNumber(10, 2, 100, 'How many nearby rows decide whether a rare row is on the border.'),
  },
  direction: 'over',
  plan: (training, { neighbours, borderNeighbours }, run) => planSmote(training, run, neighbours, borderNeighbours),
  // A row with nothing but negatives around it is taken for noise.
  draw: drawSmote((negativeShare) => Number(negativeShare >= 0.5 && negativeShare < 1)),
};
