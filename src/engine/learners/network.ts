import * as v from 'valibot';
import { gather, indices, rowsOfClass, type Column } from '../data/dataset';
import { encodeRows, encodingSchema, forEachPoint, widthOf, type Encoding, type Points } from '../data/encoding';
import { Random } from '../data/random';
import { sigmoid } from '../data/sigmoid';
import { boundedFloats, rowsWithin, scoreOfLogOdds, type Lesson } from './learner';

const HIDDEN = 32;
/** Every batch holds this many rows of each class, so that a step never goes without a rare row. */
const BATCH = { negatives: 24, positives: 8 };
const STEPS = { least: 400, most: 3000 };
const LEARNING_RATE = 0.03;
/** The L2 penalty times the number of positives: the fewer there are, the smoother the network. */
const PENALTY = 1;
/** A row predicted this closely teaches too little to be worth its backward pass. */
const LEARNT = 0.003;
const MAX_CELLS = 2_000_000;

const sizeFor = (width: number): number => (width + 2) * HIDDEN + 1;

/**
 * One hidden layer of rectifiers. It finds what trees approach only in steps: differences and sums of columns.
 * `weights` holds `HIDDEN` for each input, then the hidden biases, the output weights and the output bias.
 */
export const networkSchema = v.pipe(
  v.object({ kind: v.literal('network'), encoding: encodingSchema, weights: boundedFloats }),
  v.check(({ encoding, weights }) => weights.length === sizeFor(widthOf(encoding)), 'Network weights are missing.'),
);
export type NetworkModel = v.InferOutput<typeof networkSchema>;

export const mostNetworkRows = (encoding: Encoding): number => Math.ceil(MAX_CELLS / Math.max(1, widthOf(encoding)));

export function fitNetwork({ data, rows, encoding, seed }: Lesson): NetworkModel {
  const random = new Random(seed, 'network');
  const width = widthOf(encoding);
  const kept = rowsWithin(data.labels, rows, mostNetworkRows(encoding), random);
  const points = encodeRows(encoding, data.columns, kept);
  const labels = gather(data.labels, kept);
  const [negatives, positives] = ([0, 1] as const).map((label) => rowsOfClass(labels, indices(kept.length), label));

  const weights = initialWeights(width, encoding.features.filter(Boolean).length, random);
  const [gradient, velocity, variance] = [0, 1, 2].map(() => new Float64Array(weights.length));
  const hidden = new Float64Array(HIDDEN);
  const steps = Math.min(STEPS.most, Math.max(STEPS.least, 2 * positives.length));
  for (let step = 1; step <= steps; step++) {
    for (let i = 0; i < BATCH.positives + BATCH.negatives; i++) {
      const from = i < BATCH.positives ? positives : negatives;
      const point = from[random.below(from.length)];
      const error = sigmoid(forward(weights, points, point, hidden)) - labels[point];
      if (Math.abs(error) > LEARNT) backward(weights, points, point, hidden, error, gradient);
    }
    const rate = (LEARNING_RATE * (1 - step / (steps + 1)) * Math.sqrt(1 - 0.99 ** step)) / (1 - 0.9 ** step);
    adamStep(weights, gradient, velocity, variance, rate, PENALTY / positives.length);
  }
  return { kind: 'network', encoding, weights };
}

export function scoreNetwork(
  { encoding, weights }: NetworkModel,
  columns: readonly Column[],
  rows: Int32Array,
): Float64Array {
  const scores = new Float64Array(rows.length);
  const hidden = new Float64Array(HIDDEN);
  forEachPoint(encoding, columns, rows, (points, point, position) => {
    scores[position] = scoreOfLogOdds(forward(weights, points, point, hidden));
  });
  return scores;
}

function initialWeights(width: number, columnCount: number, random: Random): Float64Array {
  const weights = new Float64Array(sizeFor(width));
  for (let i = 0; i < width * HIDDEN; i++) weights[i] = random.normal() / (2 * Math.sqrt(columnCount));
  for (let unit = 0; unit < HIDDEN; unit++)
    weights[(width + 1) * HIDDEN + unit] = (-1) ** unit / (2 * Math.sqrt(HIDDEN));
  return weights;
}

/** @returns The log-odds, leaving the activations in `hidden`. */
function forward(weights: Float64Array, { width, values }: Points, point: number, hidden: Float64Array): number {
  for (let unit = 0; unit < HIDDEN; unit++) hidden[unit] = weights[width * HIDDEN + unit];
  for (let input = 0; input < width; input++) {
    const value = values[point * width + input];
    if (value !== 0) addScaled(hidden, 0, value, weights, input * HIDDEN);
  }
  let logOdds = weights[weights.length - 1];
  for (let unit = 0; unit < HIDDEN; unit++) {
    hidden[unit] = (hidden[unit] + Math.abs(hidden[unit])) / 2;
    logOdds += hidden[unit] * weights[(width + 1) * HIDDEN + unit];
  }
  return logOdds;
}

/** Adds one row's gradient to `gradient`, using up `hidden`. */
function backward(
  weights: Float64Array,
  { width, values }: Points,
  point: number,
  hidden: Float64Array,
  error: number,
  gradient: Float64Array,
): void {
  const output = (width + 1) * HIDDEN;
  gradient[weights.length - 1] += error;
  addScaled(gradient, output, error, hidden, 0);
  for (let unit = 0; unit < HIDDEN; unit++) hidden[unit] = +(hidden[unit] > 0) * error * weights[output + unit];
  addScaled(gradient, width * HIDDEN, 1, hidden, 0);
  for (let input = 0; input < width; input++) {
    const value = values[point * width + input];
    if (value !== 0) addScaled(gradient, input * HIDDEN, value, hidden, 0);
  }
}

function addScaled(target: Float64Array, to: number, factor: number, source: Float64Array, from: number): void {
  for (let unit = 0; unit < HIDDEN; unit++) target[(to + unit) | 0] += factor * source[(from + unit) | 0];
}

/** Adam, which also clears the gradient. */
function adamStep(
  weights: Float64Array,
  gradient: Float64Array,
  velocity: Float64Array,
  variance: Float64Array,
  rate: number,
  penalty: number,
): void {
  for (let i = 0; i < weights.length; i++) {
    const slope = gradient[i] + penalty * weights[i];
    gradient[i] = 0;
    velocity[i] += 0.1 * (slope - velocity[i]);
    variance[i] += 0.01 * (slope * slope - variance[i]);
    weights[i] -= (rate * velocity[i]) / (Math.sqrt(variance[i]) + 1e-3);
  }
}
