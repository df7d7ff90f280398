import { countClasses, gather, indices, joined, rowsOfClass, type Column } from '../data/dataset';
import { Random } from '../data/random';
import { balanceOf, materialise, type Resample } from '../data/resample';
import { sampleLimits } from '../data/sample-limits';
import { sharedBytes } from '../data/shared-memory';
import { defineTask, type Runner } from '../data/task';
import { withCommas } from '../data/text';
import { trainingOf, type Training } from '../data/training';
import { withPositives } from '../sampling/random-under';
import { drawTask } from '../sampling/registry';
import type { Sampler } from '../sampling/sampler';
import type { Fit, Recipe } from './method';

/** The limit on an oversampled table's cells gives way where it would leave fewer. */
const MIN_ROWS_PER_CLASS = 2000;
/** Fits on tables this large take turns, so that the folds' copies are not all in memory at once. */
const LARGE_CELLS = 1e6;

const lastInLine = new WeakMap<readonly Column[], Promise<unknown>>();

/**
 * `SAMPLER+METHOD`. The method's own held-out scores would be of made-up rows, or of rows whose offspring it learned
 * from, so the fit offers none: inner validation then repeats the sampler and the method together.
 */
export function resampled(sampler: Sampler, options: unknown, method: Recipe): Recipe {
  return {
    id: `${sampler.id}+${method.id}`,
    name: `${sampler.name} + ${method.name}`,
    description: `${sampler.description} ${method.description}`,
    unbalanced: method.id,
    cost: method.cost * (sampler.direction === 'over' ? 5 : 0.5),
    fit(training, run) {
      const fit = (): Promise<Fit> => fitResampled(sampler, options, method, training, run);
      const { columns } = training.data;
      if (training.rows.length * columns.length < LARGE_CELLS) return fit();
      const turn = (lastInLine.get(columns) ?? Promise.resolve()).then(fit, fit);
      lastInLine.set(columns, turn);
      return turn;
    },
  };
}

async function fitResampled(sampler: Sampler, options: unknown, method: Recipe, training: Training, run: Runner) {
  const { draw, notes } = await planBalancing(sampler, options, training, run);
  const resample = await draw();
  const {
    model,
    threshold,
    details,
    notes: own = [],
  } = await method.fit(await run(layOut, { training, resample }), run);
  const balance = balanceOf(training.data.labels, resample);
  // The example is drawn again on demand, so that a finished fit holds no copy of the table.
  return { model, threshold, details, balance, example: draw, notes: [...notes, ...own] };
}

/** Samplers take the positives for the smaller class. Where they are not, the labels are swapped for the sampler. */
async function planBalancing(sampler: Sampler, options: unknown, given: Training, run: Runner) {
  const { positives, negatives } = countClasses(given.data.labels, given.rows);
  const swapped = positives > negatives;
  const training = swapped ? withLabelsSwapped(given) : given;
  const [few, many] = swapped ? [negatives, positives] : [positives, negatives];
  const room = Math.max(
    few,
    MIN_ROWS_PER_CLASS,
    Math.floor(sampleLimits.oversampledCells / 2 / given.data.columns.length),
  );
  const size = sampler.direction === 'over' ? Math.min(many, room) : few;
  const capped = sampler.direction === 'over' && size < many;

  const { plan, notes } = await sampler.plan(training, options, run);
  const draw = async (): Promise<Resample> => {
    const bag = capped ? withFewerNegatives(training, size) : training.rows;
    const wanted = { positives: size, negatives: size };
    const { rows, synthetic } = await run(drawTask, { id: sampler.id, training, plan, bag, wanted });
    return { rows, synthetic: synthetic && { ...synthetic, label: swapped ? 0 : 1 } };
  };
  const note = `To bound memory, the larger class was cut to a random ${withCommas(size)} rows before balancing.`;
  return { draw, notes: capped ? [...notes, note] : notes };
}

function withLabelsSwapped({ data, rows, seed, units }: Training): Training {
  const labels = sharedBytes(data.labels.length);
  for (const row of rows) labels[row] = 1 - data.labels[row];
  return trainingOf({ ...data, labels }, rows, seed, units.of);
}

function withFewerNegatives({ data: { labels }, rows, seed }: Training, count: number): Int32Array {
  return withPositives(labels, rows, new Random(seed, 'cut').sample(rowsOfClass(labels, rows, 0), count)).rows;
}

/** A made-up or repeated row joins its source's unit, so that the method's own validation never splits the two. */
const layOut = defineTask(
  'lay out a resample',
  ({ training: { data, rows, units, seed }, resample }: { training: Training; resample: Resample }): Training => {
    const unitOfRow = new Int32Array(data.labels.length);
    rows.forEach((row, position) => (unitOfRow[row] = units.of[position]));
    const origins = joined(resample.rows, resample.synthetic?.sources ?? new Int32Array());
    return trainingOf(materialise(data, resample), indices(origins.length), seed, gather(unitOfRow, origins));
  },
);
