import * as v from 'valibot';
import { gather, indices, rowsOfClass, type Column } from '../data/dataset';
import { encodeRows, encodingSchema, forEachPoint, widthOf, type Encoding } from '../data/encoding';
import { Random } from '../data/random';
import { sampleLimits } from '../data/sample-limits';
import { boundedFloats, rowsWithin, scoreOfLogOdds, type Lesson } from './learner';
import { HIDDEN, Network, Trainer } from './network-passes';

/** Every batch holds this many rows of each class, so that a step never goes without a rare row. */
const BATCH = { negatives: 24, positives: 8 };
const STEPS = { least: 400, most: 3000 };
const LEARNING_RATE = 0.03;
/** The L2 penalty times the number of positives: the fewer there are, the smoother the network. */
const PENALTY = 1;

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

export const mostNetworkRows = (encoding: Encoding): number =>
  Math.ceil(sampleLimits.networkCells / Math.max(1, widthOf(encoding)));

export function fitNetwork({ data, rows, encoding, seed }: Lesson): NetworkModel {
  const random = new Random(seed, 'network');
  const width = widthOf(encoding);
  const kept = rowsWithin(data.labels, rows, mostNetworkRows(encoding), random);
  const points = encodeRows(encoding, data.columns, kept);
  const labels = gather(data.labels, kept);
  const [negatives, positives] = ([0, 1] as const).map((label) => rowsOfClass(labels, indices(kept.length), label));

  const network = new Network(initialWeights(width, encoding.features.filter(Boolean).length, random), width);
  const trainer = new Trainer(network, BATCH.positives + BATCH.negatives);
  const steps = Math.min(STEPS.most, Math.max(STEPS.least, 2 * positives.length));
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

export function scoreNetwork(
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
