import { countClasses, type ColumnKind } from '../../src/engine/dataset/dataset';
import { trainSetOf, type TrainSet } from '../../src/engine/dataset/train-set';
import { inlineExecutor } from '../../src/engine/executor';
import { checkOptions, type Settings } from '../../src/engine/hyperparameters';
import { indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { samplerNamed } from '../../src/engine/sampling/registry';

export function trainSetFrom(labels: number[], ...columns: [ColumnKind, number[]][]) {
  const data = {
    labels: Uint8Array.from(labels),
    columns: columns.map(([kind, values], c) => ({
      name: `x${c}`,
      kind,
      values: Float64Array.from(values),
      levels: kind === 'categorical' ? ['a', 'b', 'c', 'd'] : [],
    })),
  };
  return trainSetOf(data, indices(labels.length), 1);
}

/** 14 positives, then 46 negatives, overlapping and without ties. The recorded answers are for this table. */
export function waves() {
  const labels = Array.from({ length: 60 }, (_, i) => Number(i < 14));
  return trainSetFrom(
    labels,
    ['continuous', labels.map((y, i) => Math.sin(i * i * 1.3) + 1.1 * y)],
    ['continuous', labels.map((y, i) => 10 * Math.cos(i * i * 0.7) + 8 * y)],
  );
}

/** Adds `change` positives to the bag, or takes that many negatives from it. */
export async function sample(id: string, trainSet: TrainSet, change: number, set: Settings = {}, bag = trainSet.rows) {
  const sampler = samplerNamed(id);
  const { plan, notes } = await sampler.plan(trainSet, checkOptions(id, sampler.options, set), inlineExecutor);
  const { positives, negatives } = countClasses(trainSet.data.labels, bag);
  const wanted =
    sampler.direction === 'over'
      ? { positives: positives + change, negatives }
      : { positives, negatives: Math.max(1, negatives - change) };
  const resample = sampler.draw(trainSet, structuredClone(plan), bag, wanted, new Random(7));
  const made = resample.synthetic?.sources.length ?? 0;
  const cells = trainSet.data.columns.map((_, c) => [
    ...(resample.synthetic?.values.subarray(c * made, (c + 1) * made) ?? []),
  ]);
  return { resample, wanted, plan, notes, cells, sources: [...(resample.synthetic?.sources ?? [])] };
}
