// A support vector machine with an RBF kernel, solved by sequential minimal optimisation as in LIBSVM.
import * as v from 'valibot';
import type { Column } from '../dataset/dataset';
import { rowsWithin } from '../dataset/resample';
import { encoder, forEachPoint, widthOf } from '../features/encoder';
import { gather, indices } from '../math/arrays';
import { boundedFloats, boundedNumber } from '../math/bounded';
import { Distances, pickPoints, type Points } from '../math/distances';
import { expOfNegative } from '../math/exponentials';
import { Random } from '../math/random';
import { scoreOfLogOdds, type FitInput } from './learner';

export const MAX_SVM_ROWS = 4000;
/** Puts the margins at scores of 0.12 and 0.88, near where Platt scaling usually finds them. */
const LOG_ODDS_PER_MARGIN = 2;

/** The gap between the most violating pair at which the dual counts as solved, as in LIBSVM. */
const TOLERANCE = 1e-3;
/** Stands in for the zero curvature between two equal points. */
const MIN_CURVATURE = 1e-12;
/** This limit is reached only with a huge C on overlapping classes, long after the boundary has settled. */
const MAX_STEPS_PER_POINT = 100;
const CACHE_BYTES = 64 * 2 ** 20;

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
    encoding: encoder.schema,
    gamma: v.pipe(boundedNumber, v.minValue(0)),
    /** The support vectors' coordinates, row-major. */
    vectors: boundedFloats,
    weights: boundedFloats,
    bias: boundedNumber,
  }),
  v.check((svm) => svm.vectors.length === svm.weights.length * widthOf(svm.encoding), 'Support vectors are missing.'),
);
export type SvmModel = v.InferOutput<typeof svmSchema>;

export function fitSvm({ data, rows, encoding, seed }: FitInput, options: SvmOptions): SvmModel {
  const kept = rowsWithin(data.labels, rows, options.maxRows, new Random(seed, 'svm rows'));
  const costs = Float64Array.from(kept, (row) => (data.labels[row] ? options.C : -options.C));
  const gamma = options.gamma || 1 / Math.max(1, encoding.features.filter(Boolean).length);
  const points = encoder.apply(encoding, data.columns, kept);
  const { weights, bias } = solveSvm(points, costs, gamma);
  const support = indices(kept.length).filter((i) => weights[i] !== 0);
  const vectors = pickPoints(points, support).values;
  return { kind: 'svm', encoding, gamma, vectors, weights: gather(weights, support), bias };
}

export function predictSvm(model: SvmModel, columns: readonly Column[], rows: Int32Array): Float64Array {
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
  for (let i = 0; i < weights.length; i++) sum += weights[i] * expOfNegative(gamma * Math.abs(squared[i]));
  return sum;
}

/** The dual in signed form: each weight lies between its bounds, one of which is 0, and the weights sum to 0. */
interface Dual {
  readonly weights: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  /** The point's label (±1) less its decision value without the bias. */
  readonly gradient: Float64Array;
}

/**
 * Sequential minimal optimisation with the second-order choice of pairs of Fan, Chen and Lin (2005).
 * @param costs Each point's cost of error, negated for the negative class.
 * @returns The decision function: `bias` plus the sum of each point's weight times its kernel value.
 */
export function solveSvm(points: Points, costs: Float64Array, gamma: number): { weights: Float64Array; bias: number } {
  const kernel = new KernelColumns(points, gamma);
  const dual = {
    weights: new Float64Array(points.count),
    lower: costs.map((cost) => Math.min(cost, 0)),
    upper: costs.map((cost) => Math.max(cost, 0)),
    gradient: costs.map(Math.sign),
  };
  const { weights, lower, upper, gradient } = dual;
  let rising = costs.findIndex((cost) => cost > 0);
  for (let steps = 0; rising >= 0 && steps < MAX_STEPS_PER_POINT * points.count; steps++) {
    const risingColumn = kernel.of(rising);
    const falling = bestPartner(dual, gradient[rising], risingColumn);
    if (falling < 0) break;
    const roomToRise = upper[rising] - weights[rising];
    const roomToFall = weights[falling] - lower[falling];
    const step = Math.min(
      roomToRise,
      roomToFall,
      (gradient[rising] - gradient[falling]) / curvature(risingColumn[falling]),
    );
    // A weight that reaches its bound is set to it exactly, or rounding could leave it just inside.
    weights[rising] = step === roomToRise ? upper[rising] : weights[rising] + step;
    weights[falling] = step === roomToFall ? lower[falling] : weights[falling] - step;
    rising = descend(dual, step, risingColumn, kernel.of(falling));
  }
  return { weights, bias: biasOf(dual) };
}

function curvature(kernelValue: number): number {
  return kernelValue < 1 ? 2 - 2 * kernelValue : MIN_CURVATURE;
}

/** The point whose weight can fall with the greatest gain, or −1 if no pair is worth a step. */
function bestPartner({ weights, lower, gradient }: Dual, top: number, column: Float32Array): number {
  let partner = -1;
  let bestGain = 0;
  let widestGap = 0;
  for (let i = 0; i < weights.length; i++) {
    const gap = top - gradient[i];
    if (gap <= 0 || weights[i] <= lower[i]) continue;
    if (gap > widestGap) widestGap = gap;
    const pairCurvature = curvature(column[i]);
    if (gap * gap > bestGain * pairCurvature) {
      bestGain = (gap * gap) / pairCurvature;
      partner = i;
    }
  }
  return widestGap < TOLERANCE ? -1 : partner;
}

/** Updates the gradient for a step. @returns The steepest point whose weight can still rise, or −1. */
function descend({ weights, upper, gradient }: Dual, step: number, rose: Float32Array, fell: Float32Array): number {
  let steepest = -1;
  let top = -Infinity;
  for (let i = 0; i < gradient.length; i++) {
    const slope = (gradient[i] -= step * (rose[i] - fell[i]));
    if (slope > top && weights[i] < upper[i]) {
      top = slope;
      steepest = i;
    }
  }
  return steepest;
}

/** At the optimum the bias lies between the gradients of the points that can rise and those that can fall. */
function biasOf({ weights, lower, upper, gradient }: Dual): number {
  let lowerBound = -Infinity;
  let upperBound = Infinity;
  for (let i = 0; i < weights.length; i++) {
    if (weights[i] < upper[i]) lowerBound = Math.max(lowerBound, gradient[i]);
    if (weights[i] > lower[i]) upperBound = Math.min(upperBound, gradient[i]);
  }
  return (lowerBound + upperBound) / 2;
}

/** Columns of the RBF kernel matrix, computed on demand and kept in an LRU cache. */
class KernelColumns {
  private readonly distances: Distances;
  private readonly cached = new Map<number, Float32Array>();
  private readonly capacity: number;

  constructor(
    private readonly points: Points,
    private readonly gamma: number,
  ) {
    this.distances = new Distances(points);
    this.capacity = Math.max(2, Math.floor(CACHE_BYTES / Float32Array.BYTES_PER_ELEMENT / points.count));
  }

  of(point: number): Float32Array {
    const column = this.cached.get(point) ?? this.compute(point);
    if (this.capacity < this.points.count) this.cached.delete(point);
    this.cached.set(point, column);
    return column;
  }

  private compute(point: number): Float32Array {
    const column = this.cached.size < this.capacity ? new Float32Array(this.points.count) : this.evict();
    const { gamma } = this;
    const squared = this.distances.from(this.points, point);
    for (let i = 0; i < column.length; i++) column[i] = expOfNegative(gamma * Math.abs(squared[i]));
    return column;
  }

  private evict(): Float32Array {
    const [[oldest, column]] = this.cached;
    this.cached.delete(oldest);
    return column;
  }
}
