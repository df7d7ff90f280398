import { countClasses, gather, indices } from '../../data/dataset';
import { Random } from '../../data/random';
import { sampleLimits } from '../../data/sample-limits';
import { defineTask } from '../../data/task';
import type { Training } from '../../data/training';
import { blendScores, fitBlend, softLogOdds } from '../../learners/blending';
import { rowsWithin } from '../../learners/learner';
import { heldOutScores } from '../held-out';
import type { Method } from '../method';
import { members } from './members';

export const auto: Method<object> = {
  id: 'auto',
  name: 'Auto',
  description: 'A blend of extra trees, boosting and a small neural network, weighted on held-out training rows.',
  options: {},
  cost: 5,
  async fit(training, _options, run) {
    const fits = await Promise.all(members.map((member) => member.fit(training, run)));
    const scores = await Promise.all(members.map((member, m) => heldOutScores(member, training, fits[m], run)));
    const { bias, weights, shares, heldOut } = await run(weighMembers, { training, scores });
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
  ({ training, scores }: { training: Training; scores: Float64Array[] }) => {
    const labels = gather(training.data.labels, training.rows);
    const scored = indices(labels.length).filter((i) => scores.every((member) => !Number.isNaN(member[i])));
    const sample = rowsWithin(labels, scored, sampleLimits.blendRows, new Random(training.seed, 'blend'));
    const [all, sampled] = [countClasses(labels, scored), countClasses(labels, sample)];
    const blend = fitBlend({
      members: members.map(({ softening }, m) =>
        gather(scores[m], sample).map((score) => softLogOdds(score, softening)),
      ),
      trusts: members.map(({ trust }) => trust),
      labels: gather(labels, sample),
      weights: [all.negatives / sampled.negatives, all.positives / sampled.positives],
    });
    const parts = members.map(({ softening }, m) => ({ scores: scores[m], weight: blend.weights[m], softening }));
    return { ...blend, heldOut: blendScores(blend.bias, parts, labels.length) };
  },
);
