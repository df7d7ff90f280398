// Gradient boosting (Friedman, 2001) with gradient-based sampling of rows.
import { countClasses, rowsOfClass } from '../../dataset/dataset';
import { binResample, type BinnedTable } from '../../features/binner';
import { concat, gather, indices, type Range } from '../../math/arrays';
import type { Random } from '../../math/random';
import { EarlyStopping } from './early-stopping';
import type { TreeModel } from './ensemble';
import { entryOf, plainEntries } from './entries';
import { Grower } from './grower';
import { GradientHistograms } from './histogram-builders';
import type { TreeParams } from './params';
import { scaleByLeaves, type Nodes } from './partition';

/** The cap on a row's sampling probability, so that even the hardest row is left out of some trees. */
const MAX_PROBABILITY = 0.9;

export interface Boosting {
  readonly params: TreeParams;
  readonly learningRate: number;
  readonly rounds: number;
  /** About how many rows each tree is grown on. */
  readonly rowsPerTree: number;
  /** The share of the negatives that are sampled. They are weighted up to stand for the rest. */
  readonly negativeShare: number;
}

export interface Boosted {
  readonly model: TreeModel;
  /** For each part of the validation rows, the number of trees that is best for the other parts. */
  readonly stops: readonly number[];
}

/** Boosts on the log loss. With parts of `validation` rows, it stops early. */
export function boostTrees(
  source: BinnedTable,
  labels: Uint8Array,
  given: { rows: Int32Array; validation: readonly Int32Array[] },
  { params, learningRate, rounds, rowsPerTree, negativeShare }: Boosting,
  random: Random,
): Boosted {
  const { positives, negatives } = countClasses(labels, given.rows);
  const offset = Math.log(positives / negatives);
  const [train, ...validation] = [given.rows, ...given.validation].map((rows) =>
    thinNegatives(labels, rows, negativeShare, random),
  );
  const all = validation.reduce(concat, train);
  let filled = train.length;
  const parts = validation.map(({ length }) => ({ start: filled, end: (filled += length) }));
  const table = binResample(source, { rows: all });
  const sampler = new GradientSampler(gather(labels, all), train.length, positives / negatives, 1 / negativeShare);

  const grower = new Grower(params, new GradientHistograms(sampler.gradients), table.bins);
  const { trees } = grower;
  const stopping = new EarlyStopping();
  for (let round = 1; round <= rounds; round++) {
    const root = grower.grow(table, sampler.drawByResidual(rowsPerTree, random), random);
    for (let node = root; node < trees.nodeCount; node++) trees.leafValues[node] *= learningRate;
    sampler.addTree(trees, root, table);
    if (parts.length > 0 && stopping.record(parts.map((part) => sampler.validationLoss(part)))) break;
  }
  return {
    model: { kind: 'trees', bins: table.bins, groves: [trees.build()], offset, scale: 1, link: 'logistic' },
    stops: stopping.stops,
  };
}

/** The model as it was after this many rounds. */
export function afterRounds(model: TreeModel, rounds: number): TreeModel {
  return { ...model, groves: model.groves.map((trees) => ({ ...trees, roots: trees.roots.subarray(0, rounds) })) };
}

export function thinNegatives(labels: Uint8Array, rows: Int32Array, share: number, random: Random): Int32Array {
  const negatives = rowsOfClass(labels, rows, 0);
  return concat(rowsOfClass(labels, rows, 1), random.sample(negatives, Math.ceil(share * negatives.length)).sort());
}

/** Keeps every row's predicted odds, and samples each tree's rows by gradient. Validation rows follow training rows. */
export class GradientSampler {
  /** The log loss's residual and hessian, as a pair for each row. Only the rows last drawn are up to date. */
  readonly gradients: Float64Array;
  private readonly odds: Float64Array;
  private readonly everyRow: Int32Array;
  /** The absolute residual of each training row. */
  private readonly residuals: Float64Array;
  private readonly drawn: Int32Array;

  /** @param negativeWeight How many negatives each one stands for. */
  constructor(
    private readonly labels: Uint8Array,
    trainCount: number,
    firstOdds: number,
    private readonly negativeWeight: number,
  ) {
    this.gradients = new Float64Array(2 * trainCount);
    this.odds = new Float64Array(labels.length).fill(firstOdds);
    this.everyRow = plainEntries(indices(labels.length));
    this.residuals = new Float64Array(trainCount);
    this.drawn = new Int32Array(trainCount);
  }

  addTree(nodes: Nodes, root: number, table: BinnedTable): void {
    scaleByLeaves(nodes, root, table, this.everyRow, this.odds);
  }

  /**
   * Draws about `wanted` training rows, each with a probability proportional to its residual. Their gradients are
   * divided by that probability, so that sums stay unbiased. Most rows of a common class soon become easy, and a tree
   * then needs few of them.
   */
  drawByResidual(wanted: number, random: Random): Int32Array {
    return this.drawn.subarray(0, this.draw(wanted / this.updateResiduals(), random));
  }

  private updateResiduals(): number {
    const { labels, odds, residuals, negativeWeight } = this;
    let total = 0;
    for (let row = 0; row < residuals.length; row++) {
      total += residuals[row] = (labels[row] ? 1 : negativeWeight * odds[row]) / (1 + odds[row]);
    }
    return total;
  }

  private draw(rate: number, random: Random): number {
    const { labels, odds, residuals, gradients, drawn } = this;
    let count = 0;
    // In systematic sampling, a row is taken whenever the running sum of the probabilities passes the next mark.
    for (let row = 0, toMark = random.uniform(); row < residuals.length; row++) {
      const probability = rate * residuals[row] < MAX_PROBABILITY ? rate * residuals[row] : MAX_PROBABILITY;
      if ((toMark -= probability) >= 0) continue;
      toMark += 1;
      const residual = residuals[row] / probability;
      gradients[2 * row] = labels[row] ? residual : -residual;
      gradients[2 * row + 1] = (residual * (labels[row] ? odds[row] : 1)) / (1 + odds[row]);
      drawn[count++] = entryOf(row, 1, 0);
    }
    return count;
  }

  validationLoss(rows: Range): number {
    return this.lossOf(1, rows) + this.negativeWeight * this.lossOf(0, rows);
  }

  /**
   * The log loss of one class's validation rows. To save logarithms, terms are multiplied until the product gets large.
   */
  private lossOf(label: number, { start, end }: Range): number {
    const { labels, odds } = this;
    let loss = 0;
    let product = 1;
    for (let row = start; row < end; row++) {
      if (labels[row] !== label) continue;
      product *= 1 + (label ? 1 / odds[row] : odds[row]);
      if (product < 1e100) continue;
      loss += Math.log(product);
      product = 1;
    }
    return loss + Math.log(product);
  }
}
