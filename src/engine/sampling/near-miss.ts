// NearMiss-1 undersampling (Mani and Zhang, 2003).
import { rowsOfClass } from '../dataset/dataset';
import { wholeNumber } from '../hyperparameters';
import { sharedFloats } from '../math/arrays';
import { neighbourhoodsOf } from './neighbourhood';
import { withPositives } from './random-sampling';
import type { Sampler } from './sampler';

/** Its plan is each negative's mean distance to its nearest positives, indexed by dataset row. */
export const nearMiss: Sampler<{ neighbours: number }, Float64Array> = {
  id: 'near-miss',
  name: 'NearMiss',
  description: 'Keeps the common rows that lie nearest to rare ones.',
  options: { neighbours: wholeNumber(3, 1, 100, 'How many of the nearest rare rows a distance is averaged over.') },
  direction: 'under',

  async plan(trainSet, { neighbours }, executor) {
    const { labels } = trainSet.data;
    const rows = rowsOfClass(labels, trainSet.rows, 0);
    const search = { rows, candidates: rowsOfClass(labels, trainSet.rows, 1), k: neighbours, overlapping: false };
    const { meanDistances, notes } = await neighbourhoodsOf(trainSet, search, executor);
    const distanceOf = sharedFloats(labels.length);
    rows.forEach((row, i) => (distanceOf[row] = meanDistances[i]));
    return { plan: distanceOf, notes };
  },

  draw({ data }, distanceOf, bag, wanted, random) {
    // Categorical columns make ties common. Shuffling keeps them from favouring the top of the file.
    const negatives = random.shuffled(rowsOfClass(data.labels, bag, 0));
    const cutoff = Float64Array.from(negatives, (row) => distanceOf[row]).sort()[wanted.negatives - 1];
    const nearest = negatives.filter((row) => distanceOf[row] <= cutoff).sort((a, b) => distanceOf[a] - distanceOf[b]);
    return withPositives(data.labels, bag, nearest.subarray(0, wanted.negatives));
  },
};
