// The registry of samplers.
import { InputError } from '../../diagnostics/diagnostic';
import type { ClassCounts } from '../dataset/dataset';
import type { Resample } from '../dataset/resample';
import type { TrainSet } from '../dataset/train-set';
import { Random } from '../math/random';
import { kde } from './kde';
import { nearMiss } from './near-miss';
import { randomOver, randomUnder } from './random-sampling';
import type { Sampler } from './sampler';
import { smote } from './smote';
import { adasyn, borderlineSmote } from './smote-variants';

/** Every sampler. Quick picks, command-line help and validation all come from this list. */
export const samplers: readonly Sampler[] = [kde, smote, borderlineSmote, adasyn, randomOver, randomUnder, nearMiss];

export function samplerNamed(id: string): Sampler {
  const sampler = samplers.find((candidate) => candidate.id === id);
  if (sampler) return sampler;
  throw new InputError('unknown-sampler', { name: id, names: samplers.map((known) => known.id) });
}

/** One draw on a worker, which finds the sampler by its id. */
export function drawResample(
  id: string,
  trainSet: TrainSet,
  plan: unknown,
  bag: Int32Array,
  wanted: ClassCounts,
): Resample {
  return samplerNamed(id).draw(trainSet, plan, bag, wanted, new Random(trainSet.seed, id));
}
