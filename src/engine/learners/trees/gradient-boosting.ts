// Gradient boosting (Friedman, 2001) with gradient-based sampling of rows.
import { countClasses, rowsOfClass } from '../../dataset/dataset';
import { binResample, type BinnedTable } from '../../features/binner';
import { concat, gather, indices } from '../../math/arrays';
import type { Random } from '../../math/random';
import type { TreeModel } from './ensemble';
import { entryOf, plainEntries } from './entries';
import { Grower } from './grower';
import { GradientHistograms } from './histogram-builders';
import type { TreeParams } from './params';
import { scaleByLeaves, type Nodes } from './partition';

/** Boosting stops after this many rounds in which the watched loss did not fall by this share of its first value. */
const PATIENCE = 10;
const LEAST_PROGRESS = 0.001;

export interface Boosting {
  readonly params: TreeParams;
  readonly learningRate: number;
  readonly rounds: number;
  /** About how many rows each tree is grown on. */
  readonly rowsPerTree: number;
  /** The share of the negatives that take part. They stand for the rest. */
  readonly negativeShare: number;
}

/** Gradient boosting on the log loss. It keeps the rounds up to the one that did best on the `validation` rows, if any. */
export function boostTrees(
  source: BinnedTable,
  labels: Uint8Array,
  given: { rows: Int32Array; validation: Int32Array },
  { params, learningRate, rounds, rowsPerTree, negativeShare }: Boosting,
  random: Random,
): TreeModel {
  const { positives, negatives } = countClasses(labels, given.rows);
  const offset = Math.log(positives / negatives);
  const [learned, validation] = [given.rows, given.validation].map((rows) =>
    thinNegatives(labels, rows, negativeShare, random),
  );
  const all = concat(learned, validation);
  const table = binResample(source, { rows: all });
  const odds = new GradientSampler(gather(labels, all), learned.length, positives / negatives, 1 / negativeShare);

  const grower = new Grower(params, new GradientHistograms(odds.gradients), table.bins);
  const { grove } = grower;
  let best = { loss: Infinity, rounds };
  let tolerance = 0;
  for (let round = 1; round <= rounds && round <= best.rounds + PATIENCE; round++) {
    const root = grower.grow(table, odds.drawByResidual(rowsPerTree, random), random);
    for (let node = root; node < grove.nodeCount; node++) grove.value[node] *= learningRate;
    odds.addTree(grove, root, table);
    if (validation.length === 0) continue;
    const loss = odds.validationLoss();
    if (round === 1) tolerance = loss * LEAST_PROGRESS;
    if (loss < best.loss - tolerance) best = { loss, rounds: round };
  }
  grove.keepTrees(best.rounds);
  return { kind: 'trees', bins: table.bins, groves: [grove.build()], offset, scale: 1, link: 'logistic' };
}

function thinNegatives(labels: Uint8Array, rows: Int32Array, share: number, random: Random): Int32Array {
  const negatives = rowsOfClass(labels, rows, 0);
  return concat(rowsOfClass(labels, rows, 1), random.sample(negatives, Math.ceil(share * negatives.length)).sort());
}

/** Even the hardest row is sometimes left out, so that no tree can count on it. */
const MOST_LIKELY = 0.9;

/** What gradient boosting predicts so far for each of its rows: first those learned from, then those watched. */
export class GradientSampler {
  /** For the rows last drawn, the log loss's residual and then its curvature. */
  readonly gradients: Float64Array;
  private readonly odds: Float64Array;
  private readonly everyRow: Int32Array;
  /** The size of each learned row's residual. */
  private readonly errors: Float64Array;
  private readonly drawn: Int32Array;

  /** @param negativeWeight How many negatives each one stands for. */
  constructor(
    private readonly labels: Uint8Array,
    learned: number,
    firstOdds: number,
    private readonly negativeWeight: number,
  ) {
    this.gradients = new Float64Array(2 * learned);
    this.odds = new Float64Array(labels.length).fill(firstOdds);
    this.everyRow = plainEntries(indices(labels.length));
    this.errors = new Float64Array(learned);
    this.drawn = new Int32Array(learned);
  }

  addTree(nodes: Nodes, root: number, table: BinnedTable): void {
    scaleByLeaves(nodes, root, table, this.everyRow, this.odds);
  }

  /**
   * About `wanted` learned rows, each with a chance in proportion to its residual. Their gradients are scaled up, so that
   * sums stay unbiased. Most rows of a common class are soon easy, and a tree then needs few of them.
   */
  drawByResidual(wanted: number, random: Random): Int32Array {
    return this.drawn.subarray(0, this.draw(wanted / this.measureErrors(), random));
  }

  private measureErrors(): number {
    const { labels, odds, errors, negativeWeight } = this;
    let total = 0;
    for (let row = 0; row < errors.length; row++) {
      total += errors[row] = (labels[row] ? 1 : negativeWeight * odds[row]) / (1 + odds[row]);
    }
    return total;
  }

  private draw(rate: number, random: Random): number {
    const { labels, odds, errors, gradients, drawn } = this;
    let count = 0;
    // Systematic sampling: a row is taken whenever the chances add up to the next mark.
    for (let row = 0, toMark = random.uniform(); row < errors.length; row++) {
      const chance = rate * errors[row] < MOST_LIKELY ? rate * errors[row] : MOST_LIKELY;
      if ((toMark -= chance) >= 0) continue;
      toMark += 1;
      const error = errors[row] / chance;
      gradients[2 * row] = labels[row] ? error : -error;
      gradients[2 * row + 1] = (error * (labels[row] ? odds[row] : 1)) / (1 + odds[row]);
      drawn[count++] = entryOf(row, 1, 0);
    }
    return count;
  }

  validationLoss(): number {
    return this.lossOf(1) + this.negativeWeight * this.lossOf(0);
  }

  /** One logarithm serves a run of rows, as long as their product is safe from overflow. */
  private lossOf(label: number): number {
    const { labels, odds } = this;
    let loss = 0;
    let product = 1;
    for (let row = this.errors.length; row < labels.length; row++) {
      if (labels[row] !== label) continue;
      product *= 1 + (label ? 1 / odds[row] : odds[row]);
      if (product < 1e100) continue;
      loss += Math.log(product);
      product = 1;
    }
    return loss + Math.log(product);
  }
}
