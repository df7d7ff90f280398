import { InputError } from '../data/errors';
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
