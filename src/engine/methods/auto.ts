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
import type { Fit } from '../validation/estimator';
import { heldOutScores } from '../validation/inner-validation';
import { autoMembers, type Member } from './auto-members';
import type { Method } from './method';
import type { Pipeline } from './pipeline';
import { screenColumns } from './screening';

/** With fewer positives, a trial's held-out scores are too noisy to judge it by, so every member is fitted in full. */
const POSITIVES_FOR_TRIALS = 150;
/** The shares of the blend that earn a member its second and its third size. */
const SHARES_FOR_LARGER_SIZES = [0.2, 0.4];

export const auto: Method<object> = {
  id: 'auto',
  name: 'Auto',
  description: 'A blend of forests, boosters, a neural network and a linear model, weighted on held-out training rows.',
  options: {},
  cost: 6,
  tasks: [fitNetwork, screenColumns, weighMembers],
  async fit(trainSet, _options, executor) {
    const { fitted, blend } = await fitByShare(trainSet, executor);
    const { bias, weights, shares, heldOut } = blend;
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

interface FittedMember {
  readonly member: Member;
  readonly pipeline: Pipeline;
  readonly fit: Fit;
  readonly scores: Float64Array;
}

/** Tries each member at its cheapest, and fits again at a larger size only those that earn a large share. */
async function fitByShare(
  trainSet: TrainSet,
  executor: Executor,
): Promise<{ fitted: FittedMember[]; blend: ScoredBlend }> {
  const fitAt = async (member: Member, pipeline: Pipeline): Promise<FittedMember> => {
    const fit = await pipeline.fit(trainSet, executor);
    return { member, pipeline, fit, scores: await heldOutScores(pipeline, trainSet, fit, executor) };
  };
  const weigh = (fitted: readonly FittedMember[]): Promise<ScoredBlend> => {
    const scored = fitted.map(({ member: { priorWeight, epsilon }, scores }) => ({ priorWeight, epsilon, scores }));
    return executor.run(weighMembers, trainSet, scored, executor.budget.blendRows);
  };
  // Assuming that a member has the whole blend gives it its full size at once, with no trial.
  const assumedShare = countClasses(trainSet.data.labels, trainSet.rows).positives < POSITIVES_FOR_TRIALS ? 1 : 0;
  const fitIfSuited = async (member: Member): Promise<FittedMember[]> =>
    !member.suits || (await member.suits(trainSet, executor))
      ? [await fitAt(member, sizeFor(member, assumedShare))]
      : [];
  const trials = (await Promise.all(autoMembers.map(fitIfSuited))).flat();
  const blend = await weigh(trials);
  const earned = trials.map(({ member }, m) => sizeFor(member, Math.max(assumedShare, blend.shares[m])));
  if (trials.every(({ pipeline }, m) => pipeline === earned[m])) return { fitted: trials, blend };
  const fitted = await Promise.all(
    trials.map(async (trial, m) => (trial.pipeline === earned[m] ? trial : fitAt(trial.member, earned[m]))),
  );
  return { fitted, blend: await weigh(fitted) };
}

/** The version of a member that this share of the blend earns. */
const sizeFor = ({ sizes }: Member, share: number): Pipeline =>
  sizes[Math.min(sizes.length - 1, SHARES_FOR_LARGER_SIZES.filter((least) => share >= least).length)];

/** A member with its held-out scores. */
type Scored = Pick<Member, 'priorWeight' | 'epsilon'> & { readonly scores: Float64Array };
type ScoredBlend = Blend & { readonly heldOut: Float64Array };

function weighMembers(trainSet: TrainSet, members: Scored[], maxRows: number): ScoredBlend {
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
