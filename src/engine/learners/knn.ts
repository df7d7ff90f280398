// The k-nearest-neighbours classifier.
import * as v from 'valibot';
import { rowsOfClass, type Column } from '../dataset/dataset';
import { countsWithin } from '../dataset/resample';
import { encodedBlocks, encoder, widthOf } from '../features/encoder';
import { boundedFloats } from '../math/bounded';
import { Distances } from '../math/distances';
import { neighboursAmong, type Neighbours } from '../math/neighbours';
import { Random } from '../math/random';
import type { FitInput } from './learner';

export interface KnnOptions {
  readonly neighbours: number;
  readonly maxRows: number;
}

export const MAX_NEIGHBOURS = 1000;
/** Keeps the tie-breaking vote strictly between 0 and 1 when a distance is 0. */
const EPSILON = 1e-6;

const count = (most: number) => v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(most));
const classPoints = v.object({ count: count(1e6), width: v.number(), values: boundedFloats });

export const knnSchema = v.pipe(
  v.object({
    kind: v.literal('knn'),
    encoding: encoder.schema,
    neighbours: count(MAX_NEIGHBOURS),
    positives: classPoints,
    negatives: classPoints,
  }),
  v.check(
    ({ encoding, positives, negatives }) =>
      [positives, negatives].every(
        ({ count, width, values }) => width === widthOf(encoding) && values.length === count * width,
      ),
    'Reference rows are missing.',
  ),
);
export type KnnModel = v.InferOutput<typeof knnSchema>;

export function fitKnn({ data, rows, encoding, seed }: FitInput, { neighbours, maxRows }: KnnOptions): KnnModel {
  const [negatives, positives] = ([0, 1] as const).map((label) => rowsOfClass(data.labels, rows, label));
  const kept = countsWithin({ positives: positives.length, negatives: negatives.length }, maxRows);
  const pointsOf = (own: Int32Array, size: number) =>
    encoder.apply(encoding, data.columns, new Random(seed, 'knn rows').sample(own, size));
  return {
    kind: 'knn',
    encoding,
    neighbours,
    positives: pointsOf(positives, kept.positives),
    negatives: pointsOf(negatives, kept.negatives),
  };
}

/** Whether `predictKnns` can take these two together, as it can EKR's members. */
export function differInNegativesOnly(a: KnnModel, b: KnnModel): boolean {
  const rest = ({ encoding, neighbours, positives }: KnnModel) =>
    JSON.stringify([encoding, neighbours, positives.count]);
  return rest(a) === rest(b) && a.positives.values.every((value, i) => value === b.positives.values[i]);
}

/** The scores of each of several models that differ in their negatives only. The positives are searched once. */
export function predictKnns(models: readonly KnnModel[], columns: readonly Column[], rows: Int32Array): Float64Array[] {
  const [{ encoding, neighbours }] = models;
  const classes = [models[0].positives, ...models.map(({ negatives }) => negatives)].map((own) => new Distances(own));
  const scores = models.map(() => new Float64Array(rows.length));
  for (const [points, start] of encodedBlocks(encoding, columns, rows)) {
    const [positives, ...negatives] = classes.map((own) => ({
      ...neighboursAmong(points, own, neighbours),
      classSize: own.count,
    }));
    negatives.forEach((own, m) => {
      for (let i = 0; i < points.count; i++) scores[m][start + i] = shareOfVotes(positives, own, i, neighbours);
    });
  }
  return scores;
}

interface ClassNeighbours extends Neighbours {
  readonly classSize: number;
}

/**
 * The positive share of the neighbours' votes, with one more vote split between the classes by how near each one's
 * nearest row is. That vote orders rows with equal counts and never overturns a majority.
 */
function shareOfVotes(positives: ClassNeighbours, negatives: ClassNeighbours, query: number, wanted: number): number {
  const voters = Math.min(wanted, positives.k + negatives.k);
  const p = query * positives.k;
  const n = query * negatives.k;
  let yes = 0;
  for (let no = 0; yes + no < voters;) {
    if (no === negatives.k || (yes < positives.k && precedes(positives, p + yes, negatives, n + no))) yes++;
    else no++;
  }
  const toPositive = Math.sqrt(positives.squaredDistances[p]) + EPSILON;
  const toNegative = Math.sqrt(negatives.squaredDistances[n]) + EPSILON;
  return (yes + toNegative / (toPositive + toNegative)) / (voters + 1);
}

/**
 * Whether neighbour `i` of `a` comes before neighbour `j` of `b`. Each class is stored in random order, so breaking
 * ties by relative position picks from the classes in proportion to their sizes.
 */
function precedes(a: ClassNeighbours, i: number, b: ClassNeighbours, j: number): boolean {
  const gap = a.squaredDistances[i] - b.squaredDistances[j];
  return gap === 0 ? (a.indices[i] + 0.5) / a.classSize < (b.indices[j] + 0.5) / b.classSize : gap < 0;
}
