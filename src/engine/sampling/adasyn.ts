import { joined, type Dataset } from '../data/dataset';
import type { Encoding } from '../data/encoding';
import type { Random } from '../data/random';
import type { SyntheticRows } from '../data/resample';
import { interpolate } from './interpolate';
import { searchAround } from './neighbourhood';
import type { Sampler } from './sampler';
import { drawSmote, neighboursOption, planSmote, shareOfOthers, type SmotePlan } from './smote';

export const adasyn: Sampler<{ neighbours: number }, SmotePlan> = {
  id: 'adasyn',
  name: 'ADASYN',
  description: 'SMOTE that makes more rows where common rows crowd the rare ones.',
  options: { neighbours: neighboursOption },
  direction: 'over',
  plan: (training, { neighbours }, run) => planSmote(training, run, neighbours, neighbours),
  draw: drawSmote((negativeShare) => negativeShare),
};

/**
 * `count` new rows like `rows`, which are distinct and of either class, most of them where `against` crowds those.
 * It compares each of `rows` with every row of both sets, so the caller bounds their sizes.
 */
export function growByAdasyn(
  data: Dataset,
  encoding: Encoding,
  { rows, against }: { rows: Int32Array; against: Int32Array },
  count: number,
  random: Random,
): SyntheticRows {
  const search = { encoding, columns: data.columns, rows, k: neighboursOption.default, overlapping: true };
  const { k, near } = searchAround({ ...search, candidates: joined(rows, against) });
  const weights = Float64Array.from(rows, (row, i) =>
    shareOfOthers(data.labels, near.subarray(i * k, (i + 1) * k), data.labels[row]),
  );
  return interpolate(data, { rows, weights, ...searchAround({ ...search, candidates: rows }) }, count, random);
}
