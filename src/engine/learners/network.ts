// A multilayer perceptron with one hidden layer, trained by Adam (Kingma and Ba, 2015).
import * as v from 'valibot';
import { rowsOfClass, type Column } from '../dataset/dataset';
import { rowsWithin } from '../dataset/resample';
import { encoder, forEachPoint, widthOf } from '../features/encoder';
import { gather, indices } from '../math/arrays';
import { boundedFloats } from '../math/bounded';
import type { Points } from '../math/distances';
import { sigmoid } from '../math/exponentials';
import { doubles, LANES, MatrixVectorProduct } from '../math/linear-algebra';
import { Random } from '../math/random';
import { scoreOfLogOdds, type FitInput } from './learner';

/** Every batch holds this many rows of each class, so that a step never goes without a rare row. */
const BATCH = { negatives: 24, positives: 8 };
/** Training ends after two passes over the rows, or sooner if the positives are few. */
const STEPS = { least: 200, most: 3000, perRow: 1 / 16, perPositive: 2 };
const LEARNING_RATE = 0.03;
/** The L2 penalty is this divided by the number of positives, so that fewer positives give a smoother network. */
const PENALTY = 1;

export const HIDDEN = 4 * LANES;
/** A row whose error is at most this skips the backward pass, since its gradient is negligible. */
const NEGLIGIBLE_ERROR = 0.003;

const sizeFor = (width: number): number => (width + 2) * HIDDEN + 1;

/**
 * One hidden layer of ReLUs. It learns sums and differences of columns, which trees can only approximate in steps.
 * `weights` holds `HIDDEN` weights for each input, then the hidden biases, the output weights and the output bias.
 */
export const networkSchema = v.pipe(
  v.object({ kind: v.literal('network'), encoding: encoder.schema, weights: boundedFloats }),
  v.check(({ encoding, weights }) => weights.length === sizeFor(widthOf(encoding)), 'Network weights are missing.'),
);
export type NetworkModel = v.InferOutput<typeof networkSchema>;

export function fitNetwork({ data, rows, encoding, seed }: FitInput, maxRows: number): NetworkModel {
  const random = new Random(seed, 'network');
  const width = widthOf(encoding);
  const kept = rowsWithin(data.labels, rows, maxRows, random);
  const points = encoder.apply(encoding, data.columns, kept);
  const labels = gather(data.labels, kept);
  const [negatives, positives] = ([0, 1] as const).map((label) => rowsOfClass(labels, indices(kept.length), label));

  const network = new Network(initialWeights(width, encoding.features.filter(Boolean).length, random), width);
  const trainer = new Trainer(network, BATCH.positives + BATCH.negatives);
  const wanted = Math.min(STEPS.most, STEPS.perRow * rows.length, STEPS.perPositive * positives.length);
  const steps = Math.max(STEPS.least, Math.round(wanted));
  for (let step = 1; step <= steps; step++) {
    for (let i = 0; i < BATCH.positives + BATCH.negatives; i++) {
      const from = i < BATCH.positives ? positives : negatives;
      const point = from[random.below(from.length)];
      trainer.learnFrom(points, point, labels[point]);
    }
    const rate = (LEARNING_RATE * (1 - step / (steps + 1)) * Math.sqrt(1 - 0.99 ** step)) / (1 - 0.9 ** step);
    trainer.step(rate, PENALTY / positives.length);
  }
  return { kind: 'network', encoding, weights: new Float64Array(network.weights) };
}

export function predictNetwork(
  { encoding, weights }: NetworkModel,
  columns: readonly Column[],
  rows: Int32Array,
): Float64Array {
  const scores = new Float64Array(rows.length);
  const network = new Network(weights, widthOf(encoding));
  forEachPoint(encoding, columns, rows, (points, point, position) => {
    scores[position] = scoreOfLogOdds(network.logOddsOf(points, point));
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

/** The forward pass. `weights` are laid out as in the saved model. */
class Network {
  readonly weights: number[];
  /** The activations of the point last scored. */
  readonly hidden = new Float64Array(HIDDEN);
  private readonly inputs: MatrixVectorProduct;

  constructor(
    weights: Float64Array,
    readonly width: number,
  ) {
    this.weights = doubles(weights.length);
    weights.forEach((weight, i) => (this.weights[i] = weight));
    this.inputs = new MatrixVectorProduct(width + 1, HIDDEN, LANES);
  }

  logOddsOf({ values }: Points, point: number): number {
    const { weights, hidden, inputs, width } = this;
    inputs.load(values, point * width, width, 1);
    inputs.addRow(width);
    inputs.multiply(weights, HIDDEN, hidden, 0, 0);
    let logOdds = weights[weights.length - 1];
    for (let unit = 0, outputs = (width + 1) * HIDDEN; unit < HIDDEN; unit++) {
      hidden[unit] = (hidden[unit] + Math.abs(hidden[unit])) / 2;
      logOdds += hidden[unit] * weights[outputs + unit];
    }
    return logOdds;
  }
}

/** Backpropagation of the log loss over a mini-batch, followed by an Adam step. */
class Trainer {
  private readonly gradient: Float64Array;
  private readonly firstMoment: Float64Array;
  private readonly secondMoment: Float64Array;
  /** For each row of the batch so far, its inputs and the loss's gradient at each hidden unit. */
  private readonly inputs: Float64Array;
  private readonly deltas: number[];
  private readonly oneInput: MatrixVectorProduct;
  private rows = 0;

  constructor(
    private readonly network: Network,
    batchSize: number,
  ) {
    [this.gradient, this.firstMoment, this.secondMoment] = [0, 1, 2].map(
      () => new Float64Array(network.weights.length),
    );
    this.inputs = new Float64Array(batchSize * network.width);
    this.deltas = doubles(batchSize * HIDDEN);
    this.oneInput = new MatrixVectorProduct(batchSize, HIDDEN, LANES);
  }

  learnFrom(points: Points, point: number, label: number): void {
    const { network, gradient, inputs, deltas } = this;
    const { weights, hidden, width } = network;
    const error = sigmoid(network.logOddsOf(points, point)) - label;
    if (Math.abs(error) <= NEGLIGIBLE_ERROR) return;
    const row = this.rows++;
    for (let input = 0; input < width; input++) inputs[row * width + input] = points.values[point * width + input];
    gradient[weights.length - 1] += error;
    for (let unit = 0, biases = width * HIDDEN; unit < HIDDEN; unit++) {
      const slope = +(hidden[unit] > 0) * error * weights[biases + HIDDEN + unit];
      deltas[row * HIDDEN + unit] = slope;
      gradient[biases + unit] += slope;
      gradient[biases + HIDDEN + unit] += error * hidden[unit];
    }
  }

  /** Moves the weights against the batch's gradient, and starts the next batch. */
  step(rate: number, penalty: number): void {
    this.findInputGradients();
    const { gradient, firstMoment, secondMoment } = this;
    const { weights } = this.network;
    for (let i = 0; i < weights.length; i++) {
      const slope = gradient[i] + penalty * weights[i];
      gradient[i] = 0;
      firstMoment[i] += 0.1 * (slope - firstMoment[i]);
      secondMoment[i] += 0.01 * (slope * slope - secondMoment[i]);
      weights[i] -= (rate * firstMoment[i]) / (Math.sqrt(secondMoment[i]) + 1e-3);
    }
    this.rows = 0;
  }

  private findInputGradients(): void {
    const { gradient, inputs, deltas, oneInput, rows } = this;
    const { width } = this.network;
    for (let input = 0; input < width; input++) {
      oneInput.load(inputs, input, rows, width);
      oneInput.multiply(deltas, HIDDEN, gradient, input * HIDDEN, 0);
    }
  }
}
