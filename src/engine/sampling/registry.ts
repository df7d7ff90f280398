import type { ClassCounts } from '../data/dataset';
import { InputError } from '../data/errors';
import { Random } from '../data/random';
import { defineTask } from '../data/task';
import type { Training } from '../data/training';
import { adasyn } from './adasyn';
import { borderlineSmote } from './borderline-smote';
import { kde } from './kde';
import { nearMiss } from './near-miss';
import { randomOver } from './random-over';
import { randomUnder } from './random-under';
import type { Sampler } from './sampler';
import { smote } from './smote';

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
  (job: { id: string; training: Training; plan: unknown; bag: Int32Array; wanted: ClassCounts }) =>
    samplerNamed(job.id).draw(job.training, job.plan, job.bag, job.wanted, new Random(job.training.seed, job.id)),
);
