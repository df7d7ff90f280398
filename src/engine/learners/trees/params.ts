// The parameters that make one grower give CART, C4.5, random-forest, extra or boosted trees.

/** The parts that make one kind of tree. Plain data, so that it can go to a worker. */
export interface TreeParams {
  /** `variance` is Gini impurity when tallying classes, and the second-order gain when tallying gradients. */
  readonly criterion: 'variance' | 'entropy' | 'gain-ratio';
  /**
   * Each column offers a cut drawn at random, unless its best cut is better by this much for each bit of choice
   * that found it. So 0 always takes the best cut, and Infinity the random one.
   */
  readonly splitPenalty: number;
  /** How many columns, constant ones aside, each node tries. */
  readonly columnsTried: number;
  readonly minLeafWeight: number;
  readonly maxDepth: number;
  /** Added to every weight under the `variance` criterion. */
  readonly l2: number;
  /** C4.5's error-based pruning. */
  readonly prune: boolean;
  readonly leaf: 'mean' | 'laplace' | 'vote';
}

/** An unpruned Gini tree over all columns. */
export const cartParams: TreeParams = {
  criterion: 'variance',
  splitPenalty: 0,
  columnsTried: Infinity,
  minLeafWeight: 1,
  maxDepth: Infinity,
  l2: 0,
  prune: false,
  leaf: 'mean',
};

export const c45Params: TreeParams = {
  ...cartParams,
  criterion: 'gain-ratio',
  minLeafWeight: 2,
  prune: true,
  leaf: 'laplace',
};

export function forestTreeParams(columnCount: number): TreeParams {
  return { ...cartParams, columnsTried: Math.max(1, Math.floor(Math.sqrt(columnCount))) };
}

export function extraTreeParams(columnCount: number): TreeParams {
  return { ...forestTreeParams(columnCount), criterion: 'entropy', splitPenalty: Infinity };
}

export function boostedTreeParams(columnCount: number, maxDepth: number): TreeParams {
  const columnsTried = Math.ceil(4 * Math.sqrt(columnCount));
  return { ...cartParams, splitPenalty: 3, columnsTried, maxDepth, minLeafWeight: 0.01, l2: 6 };
}

export function leafValue({ leaf, l2 }: TreeParams, sum: number, weight: number): number {
  if (leaf === 'laplace') return (sum + 1) / (weight + 2);
  return leaf === 'vote' ? (Math.sign(2 * sum - weight) + 1) / 2 : sum / (weight + l2);
}
