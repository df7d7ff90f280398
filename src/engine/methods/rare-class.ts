// Methods and samplers are written for a positive class that is the smaller one. This makes that true of any table.
import { oneVsRest } from '../dataset/dataset';
import type { Resample } from '../dataset/resample';
import { cached, trainSetOf, type TrainSet } from '../dataset/train-set';
import type { Fit } from '../validation/estimator';

/** Fits with the two classes swapped, and gives the result in terms of the classes as they were. */
export async function fitSwapped(trainSet: TrainSet, fit: (swapped: TrainSet) => Promise<Fit>): Promise<Fit> {
  const { data, rows, seed, groups } = trainSet;
  const swapped = await cached(trainSet, 'swapped classes', () =>
    Promise.resolve(trainSetOf(oneVsRest(data, 0), rows, seed, groups.of)),
  );
  const { model, heldOut, threshold, balance, example, notes, details } = await fit(swapped);
  return {
    model: { kind: 'complement', model },
    heldOut: heldOut && (async () => (await heldOut()).map((score) => 1 - score)),
    threshold: threshold === undefined ? undefined : 1 - threshold,
    balance: balance && { ...balance, positives: balance.negatives, negatives: balance.positives },
    example: example && (async () => withSwappedLabel(await example())),
    notes,
    details,
  };
}

function withSwappedLabel<R extends Resample>(resample: R): R {
  const { synthetic } = resample;
  return { ...resample, synthetic: synthetic && { ...synthetic, label: synthetic.label === 1 ? 0 : 1 } };
}
