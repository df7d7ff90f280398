import { InputError } from '../../diagnostics/errors';
import type { ClassCounts } from '../dataset/dataset';
import type { TrainSet } from '../dataset/train-set';
import { defineTask } from '../executor';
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
  throw new InputError(`There is no sampler "${id}". Choose from: ${samplers.map((s) => s.id).join(', ')}.`);
}

/** One draw on a worker, which finds the sampler by its id. */
export const drawTask = defineTask(
  'draw a resample',
  (job: { id: string; trainSet: TrainSet; plan: unknown; bag: Int32Array; wanted: ClassCounts }) =>
    samplerNamed(job.id).draw(job.trainSet, job.plan, job.bag, job.wanted, new Random(job.trainSet.seed, job.id)),
);
