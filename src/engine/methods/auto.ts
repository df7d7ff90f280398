// `auto`: a stacked ensemble of unlike pipelines.
import { firstOfEachCode } from '../../diagnostics/diagnostic';
import { countClasses } from '../dataset/dataset';
import { rowsWithin } from '../dataset/resample';
import type { TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { blendScores, fitBlend, smoothedLogOdds, type Blend } from '../learners/blend';
import { fitNetwork } from '../learners/network';
import { gather, indices } from '../math/arrays';
import { Random } from '../math/random';
import { sum } from '../math/statistics';
import { heldOutScores } from '../validation/inner-validation';
import { autoMembers, type Member } from './auto-members';
import type { Method } from './method';
import { screenColumns } from './screening';

export const auto: Method<object> = {
  id: 'auto',
  name: 'Auto',
  description: 'A blend of forests, boosters, a neural network and a linear model, weighted on held-out training rows.',
  options: {},
  cost: 6,
  tasks: [fitNetwork, screenColumns, weighMembers],
  async fit(trainSet, _options, executor) {
    const fitted = (await Promise.all(autoMembers.map((member) => fitIfSuited(member, trainSet, executor)))).flat();
    const scored = fitted.map(({ member: { priorWeight, epsilon }, scores }) => ({ priorWeight, epsilon, scores }));
    const { bias, weights, shares, heldOut } = await executor.run(
      weighMembers,
      trainSet,
      scored,
      executor.budget.blendRows,
    );
    const parts = fitted.map(({ member, fit }, m) => ({
      model: fit.model,
      weight: weights[m],
      softening: member.epsilon,
    }));
    const shareOf = new Map(fitted.map(({ member }, m) => [member, shares[m]]));
    return {
      model: { kind: 'blend', bias, members: parts.filter(({ weight }) => weight > 0) },
      heldOut: () => Promise.resolve(heldOut),
      notes: firstOfEachCode(fitted.flatMap(({ fit }) => fit.notes ?? [])),
      details: {
        kind: 'blend',
        members: autoMembers.map((member) => ({ name: member.name, weight: shareOf.get(member) ?? 0 })),
      },
    };
  },
};

async function fitIfSuited(member: Member, trainSet: TrainSet, executor: Executor) {
  if (member.suits && !(await member.suits(trainSet, executor))) return [];
  const fit = await member.pipeline.fit(trainSet, executor);
  return [{ member, fit, scores: await heldOutScores(member.pipeline, trainSet, fit, executor) }];
}

/** A member with its held-out scores. */
type Scored = Pick<Member, 'priorWeight' | 'epsilon'> & { readonly scores: Float64Array };

function weighMembers(trainSet: TrainSet, members: Scored[], maxRows: number): Blend & { heldOut: Float64Array } {
  const labels = gather(trainSet.data.labels, trainSet.rows);
  const scored = indices(labels.length).filter((i) => members.every(({ scores }) => !Number.isNaN(scores[i])));
  const sample = rowsWithin(labels, scored, maxRows, new Random(trainSet.seed, 'blend'));
  const [all, sampled] = [countClasses(labels, scored), countClasses(labels, sample)];
  const totalPrior = sum(members.map(({ priorWeight }) => priorWeight));
  const blend = fitBlend({
    members: members.map(({ scores, epsilon }) =>
      gather(scores, sample).map((score) => smoothedLogOdds(score, epsilon)),
    ),
    priorWeights: members.map(({ priorWeight }) => priorWeight / totalPrior),
    labels: gather(labels, sample),
    classWeights: [all.negatives / sampled.negatives, all.positives / sampled.positives],
  });
  const parts = members.map(({ scores, epsilon }, m) => ({ scores, weight: blend.weights[m], softening: epsilon }));
  return { ...blend, heldOut: blendScores(blend.bias, parts, labels.length) };
}
