import { gather, type Column, type Dataset } from '../dataset/dataset';
import { copyUnits, twinsTask, type Duplicates } from '../dataset/duplicates';
import { trainSetOf, type TrainSet } from '../dataset/train-set';
import type { Runner } from '../executor';

/** Which rows are not independent of each other. No label has a part in it. */
export interface Kinship {
  /** Left out when all rows differ. */
  readonly duplicates?: Duplicates;
  /** For each row, its patient, customer or the like. Groups take the place of copies as the units. */
  readonly groupOf?: Int32Array;
}

/** @param groups Equal for the rows of one group. A row whose group is missing stands alone. */
export async function findKinship(columns: readonly Column[], run: Runner, groups?: Float64Array): Promise<Kinship> {
  if (!groups) return { duplicates: await run(twinsTask, columns) };
  const numberOf = new Map<number, number>();
  const groupOf = new Int32Array(groups.length);
  let count = 0;
  for (let row = 0; row < groups.length; row++) {
    groupOf[row] = numberOf.get(groups[row]) ?? count++;
    if (!Number.isNaN(groups[row])) numberOf.set(groups[row], groupOf[row]);
  }
  return { groupOf };
}

/** A training whose units are its groups, or else its copies, judged from its own rows alone. */
export function trainingOn(data: Dataset, rows: Int32Array, seed: number, { duplicates, groupOf }: Kinship): TrainSet {
  const units = groupOf ? gather(groupOf, rows) : duplicates && copyUnits(duplicates, data.labels, rows).unitOf;
  return trainSetOf(data, rows, seed, units);
}
