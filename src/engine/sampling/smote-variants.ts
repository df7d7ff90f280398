// Borderline-SMOTE (Han, Wang and Mao, 2005) and ADASYN (He, Bai, Garcia and Li, 2008).
import type { Dataset } from '../dataset/dataset';
import type { SyntheticRows } from '../dataset/resample';
import type { Encoding } from '../features/encoder';
import { wholeNumber } from '../hyperparameters';
import { concat } from '../math/arrays';
import type { Random } from '../math/random';
import { searchAround } from './neighbourhood';
import type { Sampler } from './sampler';
import { drawSmote, interpolate, neighboursOption, planSmote, shareOfOthers, type SmotePlan } from './smote';

export const borderlineSmote: Sampler<{ neighbours: number; borderNeighbours: number }, SmotePlan> = {
  id: 'borderline-smote',
  name: 'Borderline-SMOTE',
  description: 'SMOTE from only those rare rows that lie on the border with the common class.',
  options: {
    neighbours: neighboursOption,
    borderNeighbours: wholeNumber(10, 2, 100, 'How many nearby rows decide whether a rare row is on the border.'),
  },
  direction: 'over',
  plan: (trainSet, { neighbours, borderNeighbours }, executor) =>
    planSmote(trainSet, executor, neighbours, borderNeighbours),
  // A row with nothing but negatives around it is taken for noise.
  draw: drawSmote((negativeShare) => Number(negativeShare >= 0.5 && negativeShare < 1)),
};

export const adasyn: Sampler<{ neighbours: number }, SmotePlan> = {
  id: 'adasyn',
  name: 'ADASYN',
  description: 'SMOTE that makes more rows where common rows crowd the rare ones.',
  options: { neighbours: neighboursOption },
  direction: 'over',
  plan: (trainSet, { neighbours }, executor) => planSmote(trainSet, executor, neighbours, neighbours),
  draw: drawSmote((negativeShare) => negativeShare),
};

/**
 * Makes `count` synthetic rows from `rows` by ADASYN, favouring those with many neighbours in `against`. `rows` must be
 * distinct and of one class, which may be the negative one. Each is compared with every row of both sets, so the caller
 * must bound their sizes.
 */
export function growByAdasyn(
  data: Dataset,
  encoding: Encoding,
  { rows, against }: { rows: Int32Array; against: Int32Array },
  count: number,
  random: Random,
): SyntheticRows {
  const search = { encoding, columns: data.columns, rows, k: neighboursOption.default, overlapping: true };
  const { k, near } = searchAround({ ...search, candidates: concat(rows, against) });
  const weights = Float64Array.from(rows, (row, i) =>
    shareOfOthers(data.labels, near.subarray(i * k, (i + 1) * k), data.labels[row]),
  );
  return interpolate(data, { rows, weights, ...searchAround({ ...search, candidates: rows }) }, count, random);
}
