import { sampleLimits } from '../budget';
import { countClasses, gather, indices, joined, rowsOfClass, type Column } from '../dataset/dataset';
import { withCommas } from '../dataset/names';
import { balanceOf, materialise, type Resample } from '../dataset/resample';
import { trainSetOf, type TrainSet } from '../dataset/train-set';
import { defineTask, type Runner } from '../executor';
import { sharedBytes } from '../math/arrays';
import { Random } from '../math/random';
import { withPositives } from '../sampling/random-sampling';
import { drawTask } from '../sampling/registry';
import type { Sampler } from '../sampling/sampler';
import type { Estimator, Fit } from './method';

/** The limit on an oversampled table's cells gives way where it would leave fewer. */
const MIN_ROWS_PER_CLASS = 2000;
/** Fits on tables this large take turns, so that the folds' copies are not all in memory at once. */
const LARGE_CELLS = 1e6;

const lastInLine = new WeakMap<readonly Column[], Promise<unknown>>();

/**
 * `SAMPLER+METHOD`. The method's own held-out scores would be of made-up rows, or of rows whose offspring it learned
 * from, so the fit offers none: inner validation then repeats the sampler and the method together.
 */
export function resampled(sampler: Sampler, options: unknown, method: Estimator): Estimator {
  return {
    id: `${sampler.id}+${method.id}`,
    name: `${sampler.name} + ${method.name}`,
    description: `${sampler.description} ${method.description}`,
    unbalanced: method.id,
    cost: method.cost * (sampler.direction === 'over' ? 5 : 0.5),
    fit(trainSet, run) {
      const fit = (): Promise<Fit> => fitResampled(sampler, options, method, trainSet, run);
      const { columns } = trainSet.data;
      if (trainSet.rows.length * columns.length < LARGE_CELLS) return fit();
      const turn = (lastInLine.get(columns) ?? Promise.resolve()).then(fit, fit);
      lastInLine.set(columns, turn);
      return turn;
    },
  };
}

async function fitResampled(sampler: Sampler, options: unknown, method: Estimator, trainSet: TrainSet, run: Runner) {
  const { draw, notes } = await planBalancing(sampler, options, trainSet, run);
  const resample = await draw();
  const {
    model,
    threshold,
    details,
    notes: own = [],
  } = await method.fit(await run(layOut, { trainSet, resample }), run);
  const balance = balanceOf(trainSet.data.labels, resample);
  // The example is drawn again on demand, so that a finished fit holds no copy of the table.
  return { model, threshold, details, balance, example: draw, notes: [...notes, ...own] };
}

/** Samplers take the positives for the smaller class. Where they are not, the labels are swapped for the sampler. */
async function planBalancing(sampler: Sampler, options: unknown, given: TrainSet, run: Runner) {
  const { positives, negatives } = countClasses(given.data.labels, given.rows);
  const swapped = positives > negatives;
  const trainSet = swapped ? withLabelsSwapped(given) : given;
  const [few, many] = swapped ? [negatives, positives] : [positives, negatives];
  const room = Math.max(
    few,
    MIN_ROWS_PER_CLASS,
    Math.floor(sampleLimits.oversampledCells / 2 / given.data.columns.length),
  );
  const size = sampler.direction === 'over' ? Math.min(many, room) : few;
  const capped = sampler.direction === 'over' && size < many;

  const { plan, notes } = await sampler.plan(trainSet, options, run);
  const draw = async (): Promise<Resample> => {
    const bag = capped ? withFewerNegatives(trainSet, size) : trainSet.rows;
    const wanted = { positives: size, negatives: size };
    const { rows, synthetic } = await run(drawTask, { id: sampler.id, trainSet, plan, bag, wanted });
    return { rows, synthetic: synthetic && { ...synthetic, label: swapped ? 0 : 1 } };
  };
  const note = `To bound memory, the larger class was cut to a random ${withCommas(size)} rows before balancing.`;
  return { draw, notes: capped ? [...notes, note] : notes };
}

function withLabelsSwapped({ data, rows, seed, units }: TrainSet): TrainSet {
  const labels = sharedBytes(data.labels.length);
  for (const row of rows) labels[row] = 1 - data.labels[row];
  return trainSetOf({ ...data, labels }, rows, seed, units.of);
}

function withFewerNegatives({ data: { labels }, rows, seed }: TrainSet, count: number): Int32Array {
  return withPositives(labels, rows, new Random(seed, 'cut').sample(rowsOfClass(labels, rows, 0), count)).rows;
}

/** A made-up or repeated row joins its source's unit, so that the method's own validation never splits the two. */
const layOut = defineTask(
  'lay out a resample',
  ({ trainSet: { data, rows, units, seed }, resample }: { trainSet: TrainSet; resample: Resample }): TrainSet => {
    const unitOfRow = new Int32Array(data.labels.length);
    rows.forEach((row, position) => (unitOfRow[row] = units.of[position]));
    const origins = joined(resample.rows, resample.synthetic?.sources ?? new Int32Array());
    return trainSetOf(materialise(data, resample), indices(origins.length), seed, gather(unitOfRow, origins));
  },
);
