import * as v from 'valibot';
import { gather, type Column } from '../data/dataset';
import { Distances } from '../data/distance';
import { encodeRows, encodingSchema, forEachPoint, widthOf } from '../data/encoding';
import { keepNearest } from '../data/neighbours';
import { Random } from '../data/random';
import { boundedFloats, rowsWithin, type Lesson } from './learner';

export interface KnnOptions {
  readonly neighbours: number;
  readonly maxRows: number;
}

export const MAX_NEIGHBOURS = 1000;
/** Keeps the split vote strictly between 0 and 1 when a distance is 0. */
const SOFTENING = 1e-6;

export const knnSchema = v.pipe(
  v.object({
    kind: v.literal('knn'),
    encoding: encodingSchema,
    neighbours: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_NEIGHBOURS)),
    /** The training rows' coordinates, row-major. */
    references: boundedFloats,
    labels: v.custom<Uint8Array>(
      (input) => input instanceof Uint8Array && input.includes(0) && input.includes(1) && input.every((l) => l <= 1),
      'Expected labels of both classes.',
    ),
  }),
  v.check(
    (knn) => knn.neighbours <= knn.labels.length && knn.references.length === knn.labels.length * widthOf(knn.encoding),
    'Reference rows are missing.',
  ),
);
export type KnnModel = v.InferOutput<typeof knnSchema>;

export function fitKnn({ data, rows, encoding, seed }: Lesson, { neighbours, maxRows }: KnnOptions): KnnModel {
  const random = new Random(seed, 'knn rows');
  // Of equally near rows the earlier votes, which in a file sorted by class would favour one class.
  const kept = random.shuffled(rowsWithin(data.labels, rows, maxRows, random));
  return {
    kind: 'knn',
    encoding,
    neighbours: Math.min(neighbours, kept.length),
    references: encodeRows(encoding, data.columns, kept).values,
    labels: gather(data.labels, kept),
  };
}

/**
 * The positive share of the neighbours' votes, with one more vote split between the classes by how near each one's
 * nearest row is. That vote orders rows with equal counts and never overturns a majority.
 */
export function scoreKnn(model: KnnModel, columns: readonly Column[], rows: Int32Array): Float64Array {
  const { encoding, neighbours: k, references, labels } = model;
  const distances = new Distances({ count: labels.length, width: widthOf(encoding), values: references });
  const nearest = { k, indices: new Int32Array(k), squaredDistances: new Float64Array(k) };
  const scores = new Float64Array(rows.length);
  forEachPoint(encoding, columns, rows, (points, point, position) => {
    const squared = distances.from(points, point);
    keepNearest(squared, labels.length, nearest, 0);
    let votes = 0;
    for (let i = 0; i < k; i++) votes += labels[nearest.indices[i]];
    const first = labels[nearest.indices[0]];
    const rival = votes === first * k ? -1 : nearest.indices.findIndex((index) => labels[index] !== first);
    const near = Math.sqrt(nearest.squaredDistances[0]);
    const far = Math.sqrt(rival < 0 ? nearestOfClass(squared, labels, 1 - first) : nearest.squaredDistances[rival]);
    const lead = (far + SOFTENING) / (near + far + 2 * SOFTENING);
    scores[position] = (votes + (first ? lead : 1 - lead)) / (k + 1);
  });
  return scores;
}

function nearestOfClass(squared: Float64Array, labels: Uint8Array, label: number): number {
  let least = Infinity;
  for (let i = 0; i < labels.length; i++) if (squared[i] < least && labels[i] === label) least = squared[i];
  return Math.max(0, least);
}
