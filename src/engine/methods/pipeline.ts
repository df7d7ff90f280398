// The Pipeline: transformers, an optional sampler and a method, fitted as one estimator.
import { note } from '../../diagnostics/diagnostic';
import { countClasses, rowsOfClass, type Column } from '../dataset/dataset';
import { balanceOf, materialise, originsOf, rowsWithin, type Resample } from '../dataset/resample';
import { cached, trainSetOf, type TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { transformerNamed, type TransformerId } from '../features/registry';
import { crossFitText, hasText } from '../features/text/text-scores';
import type { Configured } from '../hyperparameters';
import { predictInParallel } from '../learners/model';
import { gather, indices, sharedCopy } from '../math/arrays';
import { Random } from '../math/random';
import { withPositives } from '../sampling/random-sampling';
import { drawResample } from '../sampling/registry';
import type { Sampler } from '../sampling/sampler';
import type { Estimator, Fit } from '../validation/estimator';
import { innerValidation } from '../validation/inner-validation';
import type { Method } from './method';
import { fitSwapped } from './rare-class';
import { rowsSeen } from './seen-rows';

/** An oversampled copy may have this many rows of each class, even if that exceeds its budget. */
const MIN_ROWS_PER_CLASS = 2000;
/** On tables this large, resampled fits take turns, so that the copies for all folds are not in memory at once. */
const LARGE_CELLS = 1e6;
const lastQueuedFit = new WeakMap<readonly Column[], Promise<unknown>>();

/** The steps in the order in which they run. */
export interface Steps {
  readonly transformers?: readonly TransformerId[];
  readonly sampler?: Configured<Sampler>;
  readonly method: Configured<Method>;
}

export interface Pipeline extends Steps, Estimator, Pick<Method, 'id' | 'name' | 'balances' | 'unbalanced'> {}

/** Splits an id such as `smote+logistic` into its steps' ids. It does not check that they exist. */
export function parseId(id: string): { sampler?: string; method: string } {
  const [, sampler, method = id] = /^([^+]*)\+([^+]*)$/.exec(id) ?? [];
  return { sampler, method };
}

export const joinIds = (sampler: string, method: string): string => `${sampler}+${method}`;

/** The ids of all the methods and samplers in some pipelines. */
export const stepIdsOf = (ids: readonly string[]): string[] => [
  ...new Set(ids.map(parseId).flatMap(({ sampler, method }) => (sampler === undefined ? [method] : [sampler, method]))),
];

export function pipelineOf(steps: Steps): Pipeline {
  const [method, sampler] = [steps.method.step, steps.sampler?.step];
  const fit: Estimator['fit'] = (trainSet, executor) => fitSteps(steps, trainSet, executor);
  const { id, name, balances, unbalanced, cost } = method;
  if (!sampler) return { ...steps, id, name, balances, unbalanced, cost, fit };
  const costFactor = sampler.direction === 'over' ? 5 : 0.5;
  return {
    ...steps,
    id: joinIds(sampler.id, id),
    name: `${sampler.name} + ${name}`,
    balances: true,
    unbalanced: id,
    cost: cost * costFactor,
    fit,
  };
}

/** Fits the first step, and then the rest on its output. Pipelines that begin alike share those fits. */
function fitSteps(steps: Steps, trainSet: TrainSet, executor: Executor): Promise<Fit> {
  const { transformers = [], sampler, method } = steps;
  const { positives, negatives } = countClasses(trainSet.data.labels, trainSet.rows);
  if (positives > negatives) return fitSwapped(trainSet, (swapped) => fitSteps(steps, swapped, executor));
  if (hasText(trainSet.data.columns)) return fitOnTextScores(steps, trainSet, executor);
  if (transformers.length > 0) {
    const rest = { transformers: transformers.slice(1), sampler, method };
    return fitTransformed(transformers[0], (transformed) => fitSteps(rest, transformed, executor), trainSet, executor);
  }
  if (sampler) {
    const fitMethod = (balanced: TrainSet) => fitSteps({ method }, balanced, executor);
    return queueIfLarge(trainSet, () => fitResampled(sampler, fitMethod, trainSet, executor));
  }
  const { step, options } = method;
  return cached(
    trainSet,
    `${step.id} ${JSON.stringify(options)}`,
    () => step.fit(trainSet, options, executor),
    'while running',
  );
}

async function fitOnTextScores(steps: Steps, trainSet: TrainSet, executor: Executor): Promise<Fit> {
  const { state, transformed } = await cached(trainSet, 'text', () => executor.run(crossFitText, trainSet));
  const fit = await fitSteps(steps, transformed, executor);
  const refit = (inner: TrainSet) => fitSteps(steps, inner, executor);
  return {
    ...fit,
    model: { kind: 'pipeline', transformer: 'text', state, model: fit.model },
    // The scores are cross-fitted already, so inner folds need not fit the text again.
    heldOut: fit.heldOut ?? (() => innerValidation(transformed, refit, executor)),
  };
}

async function fitTransformed(
  id: TransformerId,
  fitRest: (transformed: TrainSet) => Promise<Fit>,
  trainSet: TrainSet,
  executor: Executor,
): Promise<Fit> {
  const { transformedRows, transformedCells } = executor.budget;
  const maxRows = Math.min(transformedRows, Math.ceil(transformedCells / trainSet.data.columns.length));
  const { state, transformed, taken, unseen } = await cached(trainSet, id, () =>
    executor.run(transformTrainSet, id, trainSet, maxRows),
  );
  const inner = await fitRest(transformed);
  const model = { kind: 'pipeline', transformer: id, state, model: inner.model } as const;
  const innerHeldOut = inner.heldOut;
  const heldOut =
    innerHeldOut &&
    (async (): Promise<Float64Array> => {
      const [ofTaken, ofUnseen] = await Promise.all([
        innerHeldOut(),
        predictInParallel(model, trainSet.data.columns, gather(trainSet.rows, unseen), executor),
      ]);
      const scores = new Float64Array(trainSet.rows.length).fill(NaN);
      ofTaken.forEach((score, i) => (scores[taken[i]] = score));
      ofUnseen.forEach((score, i) => (scores[unseen[i]] = score));
      return scores;
    });
  return {
    model,
    heldOut,
    threshold: inner.threshold,
    notes: taken.length < trainSet.rows.length ? [note('rotation-capped', { rows: taken.length })] : [],
  };
}

/**
 * A transformed copy of at most `maxRows` rows. `taken` holds their positions in the original TrainSet, and `unseen`
 * those of the rows whose whole group was left out, which can serve as held-out rows.
 */
export function transformTrainSet(
  id: TransformerId,
  trainSet: TrainSet,
  maxRows: number,
): { state: unknown; transformed: TrainSet; taken: Int32Array; unseen: Int32Array } {
  const { data, rows, groups, seed } = trainSet;
  const transformer = transformerNamed(id);
  const random = new Random(seed, id);
  const positions = indices(rows.length);
  const taken = rowsWithin(gather(data.labels, rows), positions, maxRows, random);
  const sample = gather(rows, taken);
  const seen = rowsSeen(trainSet, [sample]);
  const state = transformer.fit(data, rows, { sample, random });
  const columns = transformer
    .apply(state, data.columns, sample)
    .map((column) => ({ ...column, values: sharedCopy(column.values) }));
  const copy = { ...materialise({ ...data, columns: [] }, { rows: sample }), columns };
  return {
    state,
    transformed: trainSetOf(copy, indices(sample.length), random.bits(), gather(groups.of, taken)),
    taken,
    // With times, the copy holds the future of the rows that it leaves out.
    unseen: positions.filter((position) => !data.times && !seen[rows[position]]),
  };
}

function queueIfLarge({ data: { columns }, rows }: TrainSet, fit: () => Promise<Fit>): Promise<Fit> {
  if (rows.length * columns.length < LARGE_CELLS) return fit();
  const turn = (lastQueuedFit.get(columns) ?? Promise.resolve()).then(fit, fit);
  lastQueuedFit.set(columns, turn);
  return turn;
}

/**
 * The method's own held-out scores would be for resampled rows, not for the original ones. So this fit offers none, and
 * inner validation repeats the sampler and the method together.
 */
async function fitResampled(
  sampler: Configured<Sampler>,
  fitRest: (balanced: TrainSet) => Promise<Fit>,
  trainSet: TrainSet,
  executor: Executor,
): Promise<Fit> {
  const { draw, notes } = await planResample(sampler, trainSet, executor);
  const resample = await draw();
  const {
    model,
    threshold,
    details,
    notes: own = [],
  } = await fitRest(await executor.run(resampledTrainSet, trainSet, resample));
  const balance = balanceOf(trainSet.data.labels, resample);
  // The example is drawn again on demand, so that a finished fit holds no copy of the table.
  return { model, threshold, details, balance, example: draw, notes: [...notes, ...own] };
}

async function planResample({ step: sampler, options }: Configured<Sampler>, trainSet: TrainSet, executor: Executor) {
  const { positives, negatives } = countClasses(trainSet.data.labels, trainSet.rows);
  const maxPerClass = Math.max(
    positives,
    MIN_ROWS_PER_CLASS,
    Math.floor(executor.budget.oversampledCells / 2 / trainSet.data.columns.length),
  );
  const size = sampler.direction === 'over' ? Math.min(negatives, maxPerClass) : positives;
  const capped = sampler.direction === 'over' && size < negatives;
  const { plan, notes } = await sampler.plan(trainSet, options, executor);
  const draw = (): Promise<Resample> => {
    const bag = capped ? withFewerNegatives(trainSet, size) : trainSet.rows;
    return executor.run(drawResample, sampler.id, trainSet, plan, bag, { positives: size, negatives: size });
  };
  return { draw, notes: capped ? [...notes, note('oversampling-capped', { rows: size })] : notes };
}

function withFewerNegatives({ data: { labels }, rows, seed }: TrainSet, count: number): Int32Array {
  return withPositives(labels, rows, new Random(seed, 'cut').sample(rowsOfClass(labels, rows, 0), count)).rows;
}

/** A synthetic or repeated row joins its source's group, so that the method's own validation never separates them. */
export function resampledTrainSet({ data, rows, groups, seed }: TrainSet, resample: Resample): TrainSet {
  const groupOfRow = new Int32Array(data.labels.length);
  rows.forEach((row, position) => (groupOfRow[row] = groups.of[position]));
  const origins = originsOf(resample);
  return trainSetOf(materialise(data, resample), indices(origins.length), seed, gather(groupOfRow, origins));
}
