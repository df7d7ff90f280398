// `auto`: a stacked ensemble of five pipelines, each of which is the best on a different kind of table.
import { firstOfEachCode, note } from '../../diagnostics/diagnostic';
import { countClasses } from '../dataset/dataset';
import { rowsWithin } from '../dataset/resample';
import type { TrainSet } from '../dataset/train-set';
import { encodingOf, widthOf } from '../features/encoder';
import { configure, type Configured } from '../hyperparameters';
import { blendScores, fitBlend, smoothedLogOdds, type Blend } from '../learners/blend';
import { fitNetwork, type NetworkModel } from '../learners/network';
import { extraTreeParams } from '../learners/trees/params';
import { gather, indices } from '../math/arrays';
import { Random } from '../math/random';
import type { Fit } from '../validation/estimator';
import { heldOutScores, innerValidation } from '../validation/inner-validation';
import { fitBagging } from './bagging';
import { boosting } from './boosting';
import { extraTrees } from './forests';
import type { Method } from './method';
import { pipelineOf, type Steps } from './pipeline';

/** The epsilon that keeps log-odds finite. It is larger for a share of votes, which is coarse and often exactly 0. */
const EPSILON = { votes: 0.02, probabilities: 1e-5 };
/** An undersampled tree draws this many negatives for each positive, and at least this many in all. */
const UNDERSAMPLED = { perPositive: 6, least: 200 };

/** These trees see few negatives, so they can still rank the rows that the other trees all score as 0. */
const undersampledTrees = memberMethod('thinned', (trainSet, _options, executor) => {
  const { positives } = countClasses(trainSet.data.labels, trainSet.rows);
  const maxNegatives = Math.max(UNDERSAMPLED.least, UNDERSAMPLED.perPositive * positives);
  const params = extraTreeParams(trainSet);
  return fitBagging(trainSet, { id: 'thinned', members: 100, params, bootstrap: true, maxNegatives }, executor);
});

/** One network depends heavily on its random start, so the final one is averaged with those of the inner folds. */
const networks = memberMethod('networks', async (trainSet, _options, executor) => {
  const encoding = await encodingOf(trainSet, executor, 'standard');
  const maxRows = Math.ceil(executor.budget.networkCells / Math.max(1, widthOf(encoding)));
  const fitOn = ({ data, rows, seed }: TrainSet) => executor.run(fitNetwork, { data, rows, encoding, seed }, maxRows);
  const inner: Promise<NetworkModel>[] = [];
  const fitInner = async (part: TrainSet): Promise<Fit> => ({ model: await inner[inner.push(fitOn(part)) - 1] });
  const [heldOut, final] = await Promise.all([innerValidation(trainSet, fitInner, executor), fitOn(trainSet)]);
  const voters = [...(await Promise.all(inner)), final];
  return {
    model: {
      kind: 'blend',
      bias: 0,
      members: voters.map((model) => ({ model, weight: 1 / voters.length, softening: EPSILON.probabilities })),
    },
    heldOut: () => Promise.resolve(heldOut),
    notes: trainSet.rows.length > maxRows ? [note('network-capped', { rows: maxRows })] : [],
  };
});

function memberMethod(id: string, fit: Method['fit']): Configured<Method> {
  return configure({ id, name: id, description: '', options: {}, cost: 1, fit });
}

/** A prior weight is the member's share of the blend until held-out rows show that it deserves another. */
const member = (name: string, priorWeight: number, epsilon: number, steps: Steps) => ({
  name,
  priorWeight,
  epsilon,
  pipeline: pipelineOf(steps),
});

const members = [
  member(extraTrees.name, 0.4, EPSILON.votes, { method: configure(extraTrees, { members: 200 }) }),
  member('Rotated trees', 0.2, EPSILON.votes, { transformers: ['rotation'], method: undersampledTrees }),
  member(boosting.name, 0.2, EPSILON.probabilities, { method: configure(boosting) }),
  member('Rotated boosting', 0.1, EPSILON.probabilities, { transformers: ['rotation'], method: configure(boosting) }),
  member('Neural network', 0.1, EPSILON.probabilities, { method: networks }),
];

export const auto: Method<object> = {
  id: 'auto',
  name: 'Auto',
  description:
    'A blend of five members (two forests, two boosters and a neural network), weighted on held-out training rows.',
  options: {},
  cost: 5,
  tasks: [fitNetwork, weighMembers],
  async fit(trainSet, _options, executor) {
    const fits = await Promise.all(members.map(({ pipeline }) => pipeline.fit(trainSet, executor)));
    const scores = await Promise.all(
      members.map(({ pipeline }, m) => heldOutScores(pipeline, trainSet, fits[m], executor)),
    );
    const { bias, weights, shares, heldOut } = await executor.run(
      weighMembers,
      trainSet,
      scores,
      executor.budget.blendRows,
    );
    const parts = members.map(({ epsilon }, m) => ({ model: fits[m].model, weight: weights[m], softening: epsilon }));
    return {
      model: { kind: 'blend', bias, members: parts.filter(({ weight }) => weight > 0) },
      heldOut: () => Promise.resolve(heldOut),
      notes: firstOfEachCode(fits.flatMap(({ notes }) => notes ?? [])),
      details: { kind: 'blend', members: members.map(({ name }, m) => ({ name, weight: shares[m] })) },
    };
  },
};

/** @param scores Each member's held-out scores. */
function weighMembers(trainSet: TrainSet, scores: Float64Array[], maxRows: number): Blend & { heldOut: Float64Array } {
  const labels = gather(trainSet.data.labels, trainSet.rows);
  const scored = indices(labels.length).filter((i) => scores.every((own) => !Number.isNaN(own[i])));
  const sample = rowsWithin(labels, scored, maxRows, new Random(trainSet.seed, 'blend'));
  const [all, sampled] = [countClasses(labels, scored), countClasses(labels, sample)];
  const blend = fitBlend({
    members: members.map(({ epsilon }, m) => gather(scores[m], sample).map((score) => smoothedLogOdds(score, epsilon))),
    priorWeights: members.map(({ priorWeight }) => priorWeight),
    labels: gather(labels, sample),
    classWeights: [all.negatives / sampled.negatives, all.positives / sampled.positives],
  });
  const parts = members.map(({ epsilon }, m) => ({ scores: scores[m], weight: blend.weights[m], softening: epsilon }));
  return { ...blend, heldOut: blendScores(blend.bias, parts, labels.length) };
}
