// Which training rows a model that learned from only some of them may score as held out.
import type { TrainSet } from '../dataset/train-set';

/** For each row of the dataset, 1 if its group has a row in one of the subsets. */
export function rowsSeen({ data, rows, groups }: TrainSet, subsets: readonly Int32Array[]): Uint8Array {
  const seen = new Uint8Array(data.labels.length);
  for (const subset of subsets) for (let i = 0; i < subset.length; i++) seen[subset[i]] = 1;
  const groupSeen = new Uint8Array(groups.count);
  for (let i = 0; i < rows.length; i++) groupSeen[groups.of[i]] |= seen[rows[i]];
  for (let i = 0; i < rows.length; i++) seen[rows[i]] = groupSeen[groups.of[i]];
  return seen;
}
