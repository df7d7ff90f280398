import { Combination, doubles, LANES } from '../data/combination';
import type { Points } from '../data/points';
import { sigmoid } from '../data/sigmoid';

export const HIDDEN = 4 * LANES;
/** A row predicted this closely teaches too little to be worth its backward pass. */
const LEARNT = 0.003;

/** The forward pass. `weights` are laid out as in the saved model. */
export class Network {
  readonly weights: number[];
  /** The activations of the point last scored. */
  readonly hidden = new Float64Array(HIDDEN);
  private readonly inputs: Combination;

  constructor(
    weights: Float64Array,
    readonly width: number,
  ) {
    this.weights = doubles(weights.length);
    weights.forEach((weight, i) => (this.weights[i] = weight));
    this.inputs = new Combination(width + 1, HIDDEN, LANES);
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

/** The backward pass on the log loss, a batch at a time, and Adam. */
export class Trainer {
  private readonly gradient: Float64Array;
  private readonly velocity: Float64Array;
  private readonly variance: Float64Array;
  /** For each row of the batch so far: its inputs, and the loss's slope at each hidden unit. */
  private readonly inputs: Float64Array;
  private readonly slopes: number[];
  private readonly oneInput: Combination;
  private rows = 0;

  constructor(
    private readonly network: Network,
    batchSize: number,
  ) {
    [this.gradient, this.velocity, this.variance] = [0, 1, 2].map(() => new Float64Array(network.weights.length));
    this.inputs = new Float64Array(batchSize * network.width);
    this.slopes = doubles(batchSize * HIDDEN);
    this.oneInput = new Combination(batchSize, HIDDEN, LANES);
  }

  learnFrom(points: Points, point: number, label: number): void {
    const { network, gradient, inputs, slopes } = this;
    const { weights, hidden, width } = network;
    const error = sigmoid(network.logOddsOf(points, point)) - label;
    if (Math.abs(error) <= LEARNT) return;
    const row = this.rows++;
    for (let input = 0; input < width; input++) inputs[row * width + input] = points.values[point * width + input];
    gradient[weights.length - 1] += error;
    for (let unit = 0, biases = width * HIDDEN; unit < HIDDEN; unit++) {
      const slope = +(hidden[unit] > 0) * error * weights[biases + HIDDEN + unit];
      slopes[row * HIDDEN + unit] = slope;
      gradient[biases + unit] += slope;
      gradient[biases + HIDDEN + unit] += error * hidden[unit];
    }
  }

  /** Moves the weights against the batch's gradient, and starts the next batch. */
  step(rate: number, penalty: number): void {
    this.findInputGradients();
    const { gradient, velocity, variance } = this;
    const { weights } = this.network;
    for (let i = 0; i < weights.length; i++) {
      const slope = gradient[i] + penalty * weights[i];
      gradient[i] = 0;
      velocity[i] += 0.1 * (slope - velocity[i]);
      variance[i] += 0.01 * (slope * slope - variance[i]);
      weights[i] -= (rate * velocity[i]) / (Math.sqrt(variance[i]) + 1e-3);
    }
    this.rows = 0;
  }

  private findInputGradients(): void {
    const { gradient, inputs, slopes, oneInput, rows } = this;
    const { width } = this.network;
    for (let input = 0; input < width; input++) {
      oneInput.load(inputs, input, rows, width);
      oneInput.multiply(slopes, HIDDEN, gradient, input * HIDDEN, 0);
    }
  }
}
