import { gather, rowsOfClass, type ClassCounts } from '../data/dataset';
import { wholeNumber } from '../data/options';
import type { Random } from '../data/random';
import type { Resample } from '../data/resample';
import { sharedCopy } from '../data/shared-memory';
import type { Runner } from '../data/task';
import type { Training } from '../data/training';
import { interpolate } from './interpolate';
import { neighbourhoodsOf, type Neighbourhoods } from './neighbourhood';
import type { Sampler } from './sampler';

export interface SmotePlan {
  readonly positives: Int32Array;
  readonly neighbours: number;
  /** The positives around each positive. */
  readonly partners: Neighbourhoods;
  /** For the variants that favour some rows: the rows of either class around each positive, and how many to heed. */
  readonly surroundings?: Neighbourhoods & { readonly heeded: number };
}

export const neighboursOption = wholeNumber(5, 1, 100, 'How many nearby rare rows a new row may lean towards.');

export const smote: Sampler<{ neighbours: number }, SmotePlan> = {
  id: 'smote',
  name: 'SMOTE',
  description: 'Makes new rare rows between real ones that lie near each other.',
  options: { neighbours: neighboursOption },
  direction: 'over',
  plan: (training, { neighbours }, run) => planSmote(training, run, neighbours),
  draw: drawSmote(),
};

/** A bootstrap leaves out over a third of the rows, so a list must be longer for `k` of it to be in the bag. */
const withSpares = (k: number): number => 2 * k + 6;

export async function planSmote(
  training: Training,
  run: Runner,
  neighbours: number,
  heeded?: number,
): Promise<{ plan: SmotePlan; notes: string[] }> {
  const positives = sharedCopy(rowsOfClass(training.data.labels, training.rows, 1));
  const search = (candidates: Int32Array, k: number) =>
    neighbourhoodsOf(training, { rows: positives, candidates, k: withSpares(k), overlapping: true }, run);
  const [partners, surroundings] = await Promise.all([
    search(positives, neighbours),
    heeded ? search(training.rows, heeded).then((found) => ({ ...found, heeded })) : undefined,
  ]);
  const notes = [...new Set([...partners.notes, ...(surroundings?.notes ?? [])])];
  return { plan: { positives, neighbours, partners, surroundings }, notes };
}

/** @param emphasis A positive's weight, given the share of negatives around it. If all are 0, all count equally. */
export function drawSmote(emphasis?: (negativeShare: number) => number) {
  return ({ data }: Training, plan: SmotePlan, bag: Int32Array, wanted: ClassCounts, random: Random): Resample => {
    const { positives, surroundings } = plan;
    const timesInBag = new Int32Array(data.labels.length);
    for (let i = 0; i < bag.length; i++) timesInBag[bag[i]]++;
    let weights = new Float64Array(gather(timesInBag, positives));
    const count = wanted.positives - weights.reduce((sum, times) => sum + times, 0);

    if (emphasis && surroundings) {
      const { k, near, usable } = nearestInBag(surroundings, positives, surroundings.heeded, timesInBag);
      const favoured = weights.map((times, i) => {
        const around = near.subarray(i * k, i * k + usable[i]);
        return times * emphasis(shareOfOthers(data.labels, around, 1));
      });
      if (favoured.some((weight) => weight > 0)) weights = favoured;
    }
    const partners = nearestInBag(plan.partners, positives, plan.neighbours, timesInBag);
    return { rows: bag, synthetic: interpolate(data, { rows: positives, weights, ...partners }, count, random) };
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
