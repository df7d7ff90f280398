// SMOTE (Chawla, Bowyer, Hall and Kegelmeyer, 2002), and the interpolation that its variants share.
import { firstOfEachCode, type Diagnostic } from '../../diagnostics/diagnostic';
import { rowsOfClass, type ClassCounts, type Column, type Dataset } from '../dataset/dataset';
import type { Resample, SyntheticRows } from '../dataset/resample';
import type { TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { wholeNumber } from '../hyperparameters';
import { gather, indices, sharedCopy } from '../math/arrays';
import type { Random } from '../math/random';
import { neighbourhoodsOf, type Neighbourhoods } from './neighbourhood';
import { keepOrderings, orderingsOf, type Orderings } from './orderings';
import { spreadOver, type Sampler } from './sampler';

export interface SmotePlan {
  readonly positives: Int32Array;
  readonly neighbours: number;
  /** The positives around each positive. */
  readonly partners: Neighbourhoods;
  readonly orderings: Orderings;
  /**
   * For Borderline-SMOTE and ADASYN: each positive's neighbours of either class. The nearest `voters` set its weight.
   */
  readonly surroundings?: Neighbourhoods & { readonly voters: number };
}

export const neighboursOption = wholeNumber(5, 1, 100, 'How many nearby rare rows a new row may lean towards.');

export const smote: Sampler<{ neighbours: number }, SmotePlan> = {
  id: 'smote',
  name: 'SMOTE',
  description: 'Makes new rare rows between real ones that lie near each other.',
  options: { neighbours: neighboursOption },
  direction: 'over',
  plan: (trainSet, { neighbours }, executor) => planSmote(trainSet, executor, neighbours),
  draw: drawSmote(),
};

/** A bootstrap leaves out over a third of the rows, so extra neighbours are found to leave about `k` in any bag. */
const withSpares = (k: number): number => 2 * k + 6;

export async function planSmote(
  trainSet: TrainSet,
  executor: Executor,
  neighbours: number,
  voters?: number,
): Promise<{ plan: SmotePlan; notes: Diagnostic[] }> {
  const positives = sharedCopy(rowsOfClass(trainSet.data.labels, trainSet.rows, 1));
  const search = (candidates: Int32Array, k: number) =>
    neighbourhoodsOf(trainSet, { rows: positives, candidates, k: withSpares(k), overlapping: true }, executor);
  const [orderings, partners, surroundings] = await Promise.all([
    orderingsOf(trainSet, executor),
    search(positives, neighbours),
    voters ? search(trainSet.rows, voters).then((found) => ({ ...found, voters })) : undefined,
  ]);
  const notes = firstOfEachCode([...partners.notes, ...(surroundings?.notes ?? [])]);
  return { plan: { positives, neighbours, partners, orderings, surroundings }, notes };
}

/** @param weightOf A positive's weight, given the share of negatives around it. If all are 0, all count equally. */
export function drawSmote(weightOf?: (negativeShare: number) => number) {
  return ({ data }: TrainSet, plan: SmotePlan, bag: Int32Array, wanted: ClassCounts, random: Random): Resample => {
    const { positives, surroundings } = plan;
    const timesInBag = new Int32Array(data.labels.length);
    for (let i = 0; i < bag.length; i++) timesInBag[bag[i]]++;
    let weights = new Float64Array(gather(timesInBag, positives));
    const count = wanted.positives - weights.reduce((sum, times) => sum + times, 0);

    if (weightOf && surroundings) {
      const { k, near, usable } = nearestInBag(surroundings, positives, surroundings.voters, timesInBag);
      const favoured = weights.map((times, i) => {
        const around = near.subarray(i * k, i * k + usable[i]);
        return times * weightOf(shareOfOthers(data.labels, around, 1));
      });
      if (favoured.some((weight) => weight > 0)) weights = favoured;
    }
    const partners = nearestInBag(plan.partners, positives, plan.neighbours, timesInBag);
    const synthetic = interpolate(data, { rows: positives, weights, ...partners }, count, random);
    // A point between two real rows keeps their orderings, unless rounding or a missing cell holds one column back.
    keepOrderings(plan.orderings, data.columns, synthetic);
    return { rows: bag, synthetic };
  };
}

export function shareOfOthers(labels: Uint8Array, around: Int32Array, label: number): number {
  return around.reduce((others, row) => others + Number(labels[row] !== label), 0) / Math.max(1, around.length);
}

/** Each list cut down to its first `k` rows that are in the bag. */
function nearestInBag(lists: Neighbourhoods, rows: Int32Array, k: number, timesInBag: Int32Array) {
  const near = new Int32Array(rows.length * k);
  const usable = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    if (timesInBag[rows[i]] === 0) continue;
    for (let j = i * lists.k; j < (i + 1) * lists.k && usable[i] < k; j++) {
      if (timesInBag[lists.near[j]] > 0) near[i * k + usable[i]++] = lists.near[j];
    }
  }
  return { k, near, usable };
}

/** Rows of one class, each with its neighbours in that class. */
interface SourceRows extends Neighbourhoods {
  readonly rows: Int32Array;
  /** Each row's share of the new rows. */
  readonly weights: Float64Array;
  /** How many of each row's neighbours may be used. All by default. */
  readonly usable?: Int32Array;
}

/** Each new row lies `steps` of the way from its source to its partner. */
interface Segments {
  readonly sources: Int32Array;
  readonly partners: Int32Array;
  readonly steps: Float64Array;
  readonly nearerEnds: Int32Array;
}

/** Makes each new row between a source row and one of its neighbours. A row with no neighbour is repeated. */
export function interpolate(data: Dataset, sourceRows: SourceRows, count: number, random: Random): SyntheticRows {
  const segments = drawSegments(sourceRows, count, random);
  const values = new Float64Array(count * data.columns.length);
  data.columns.forEach((column, c) => {
    const cells = values.subarray(c * count, (c + 1) * count);
    if (column.kind === 'categorical') copyCategories(cells, column.values, segments);
    else blendNumbers(cells, column, segments);
  });
  return { label: data.labels[sourceRows.rows[0]] === 1 ? 1 : 0, sources: segments.sources, values };
}

function drawSegments({ rows, weights, k, near, usable }: SourceRows, count: number, random: Random): Segments {
  const positions = spreadOver(indices(rows.length), count, random, weights);
  const sources = gather(rows, positions);
  const partners = new Int32Array(count);
  const steps = new Float64Array(count);
  const nearerEnds = new Int32Array(count);
  for (let i = 0; i < count; i++) {
    const choices = usable ? usable[positions[i]] : k;
    // One random number serves twice: its whole part picks the partner, and its fraction is the step.
    const draw = random.uniform() * choices;
    partners[i] = choices > 0 ? near[positions[i] * k + (draw | 0)] : sources[i];
    steps[i] = draw - (draw | 0);
    nearerEnds[i] = steps[i] < 0.5 ? sources[i] : partners[i];
  }
  return { sources, partners, steps, nearerEnds };
}

function blendNumbers(cells: Float64Array, { values, kind }: Column, { sources, partners, steps }: Segments): void {
  const whole = kind === 'integer';
  for (let i = 0; i < cells.length; i++) {
    const from = values[sources[i]];
    const move = steps[i] * (values[partners[i]] - from);
    // If either end is missing, the source's cell is copied, so a new row is missing exactly where its source is.
    cells[i] = Number.isFinite(move) ? from + (whole ? Math.floor(move + 0.5) : move) : from;
  }
}

/** All of a row's categories come from the same end, so that they form a combination that really occurs. */
function copyCategories(cells: Float64Array, values: Float64Array, { sources, nearerEnds }: Segments): void {
  for (let i = 0; i < cells.length; i++) {
    const own = values[sources[i]];
    const nearer = values[nearerEnds[i]];
    cells[i] = Number.isNaN(own + nearer) ? own : nearer;
  }
}
