import { sampleLimits } from '../../budget';
import { countClasses, gather, indices } from '../../dataset/dataset';
import type { TrainSet } from '../../dataset/train-set';
import { defineTask } from '../../executor';
import { blendScores, fitBlend, smoothedLogOdds } from '../../learners/blend';
import { rowsWithin } from '../../learners/learner';
import { Random } from '../../math/random';
import { heldOutScores } from '../../validation/inner-validation';
import type { Method } from '../method';
import { members } from './members';

export const auto: Method<object> = {
  id: 'auto',
  name: 'Auto',
  description: 'A blend of extra trees, boosting and a small neural network, weighted on held-out training rows.',
  options: {},
  cost: 5,
  async fit(trainSet, _options, run) {
    const fits = await Promise.all(members.map((member) => member.fit(trainSet, run)));
    const scores = await Promise.all(members.map((member, m) => heldOutScores(member, trainSet, fits[m], run)));
    const { bias, weights, shares, heldOut } = await run(weighMembers, { trainSet, scores });
    const parts = members.map(({ softening }, m) => ({ model: fits[m].model, weight: weights[m], softening }));
    return {
      model: { kind: 'blend', bias, members: parts.filter(({ weight }) => weight > 0) },
      heldOut: () => Promise.resolve(heldOut),
      notes: [...new Set(fits.flatMap(({ notes }) => notes ?? []))],
      details: { kind: 'blend', members: members.map(({ name }, m) => ({ name, weight: shares[m] })) },
    };
  },
};

const weighMembers = defineTask(
  'weigh members',
  ({ trainSet, scores }: { trainSet: TrainSet; scores: Float64Array[] }) => {
    const labels = gather(trainSet.data.labels, trainSet.rows);
    const scored = indices(labels.length).filter((i) => scores.every((member) => !Number.isNaN(member[i])));
    const sample = rowsWithin(labels, scored, sampleLimits.blendRows, new Random(trainSet.seed, 'blend'));
    const [all, sampled] = [countClasses(labels, scored), countClasses(labels, sample)];
    const blend = fitBlend({
      members: members.map(({ softening }, m) =>
        gather(scores[m], sample).map((score) => smoothedLogOdds(score, softening)),
      ),
      trusts: members.map(({ trust }) => trust),
      labels: gather(labels, sample),
      weights: [all.negatives / sampled.negatives, all.positives / sampled.positives],
    });
    const parts = members.map(({ softening }, m) => ({ scores: scores[m], weight: blend.weights[m], softening }));
    return { ...blend, heldOut: blendScores(blend.bias, parts, labels.length) };
  },
);
