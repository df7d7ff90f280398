import * as v from 'valibot';
import { gather, indices, type Column } from '../data/dataset';
import { Distances } from '../data/distance';
import { encodeRows, encodingSchema, forEachPoint, widthOf } from '../data/encoding';
import { pickPoints } from '../data/points';
import { Random } from '../data/random';
import { decay } from './decay';
import { boundedFloats, boundedNumber, rowsWithin, scoreOfLogOdds, type Lesson } from './learner';
import { solveSvm } from './smo';

export const MAX_SVM_ROWS = 4000;
/** Puts the margins at scores of 0.12 and 0.88, near where Platt scaling usually finds them. */
const LOG_ODDS_PER_MARGIN = 2;

export interface SvmOptions {
  /** The cost of a training error. */
  readonly C: number;
  /** The kernel is exp(−gamma × squared distance). 0 means one over the number of columns that vary. */
  readonly gamma: number;
  readonly maxRows: number;
}

export const svmSchema = v.pipe(
  v.object({
    kind: v.literal('svm'),
    encoding: encodingSchema,
    gamma: v.pipe(boundedNumber, v.minValue(0)),
    /** The support vectors' coordinates, row-major. */
    vectors: boundedFloats,
    weights: boundedFloats,
    bias: boundedNumber,
  }),
  v.check((svm) => svm.vectors.length === svm.weights.length * widthOf(svm.encoding), 'Support vectors are missing.'),
);
export type SvmModel = v.InferOutput<typeof svmSchema>;

export function fitSvm({ data, rows, encoding, seed }: Lesson, options: SvmOptions): SvmModel {
  const kept = rowsWithin(data.labels, rows, options.maxRows, new Random(seed, 'svm rows'));
  const costs = Float64Array.from(kept, (row) => (data.labels[row] ? options.C : -options.C));
  const gamma = options.gamma || 1 / Math.max(1, encoding.features.filter(Boolean).length);
  const points = encodeRows(encoding, data.columns, kept);
  const { weights, bias } = solveSvm(points, costs, gamma);
  const support = indices(kept.length).filter((i) => weights[i] !== 0);
  const vectors = pickPoints(points, support).values;
  return { kind: 'svm', encoding, gamma, vectors, weights: gather(weights, support), bias };
}

export function scoreSvm(model: SvmModel, columns: readonly Column[], rows: Int32Array): Float64Array {
  const { encoding, gamma, vectors, weights, bias } = model;
  const distances = new Distances({ count: weights.length, width: widthOf(encoding), values: vectors });
  const scores = new Float64Array(rows.length);
  forEachPoint(encoding, columns, rows, (points, point, position) => {
    const margin = bias + kernelSum(distances.from(points, point), weights, gamma);
    scores[position] = scoreOfLogOdds(LOG_ODDS_PER_MARGIN * margin);
  });
  return scores;
}

function kernelSum(squared: Float64Array, weights: Float64Array, gamma: number): number {
  let sum = 0;
  for (let i = 0; i < weights.length; i++) sum += weights[i] * decay(gamma * Math.abs(squared[i]));
  return sum;
}
