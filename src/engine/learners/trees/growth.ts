/** The parts that make one kind of tree. Plain data, so that it can go to a worker. */
export interface Growth {
  /** `variance` is Gini impurity when tallying classes, and the second-order gain when tallying gradients. */
  readonly criterion: 'variance' | 'entropy' | 'gain-ratio';
  /**
   * Each column offers a cut drawn at random, unless its best cut is better by this much for each bit of choice
   * that found it. So 0 always takes the best cut, and Infinity the random one.
   */
  readonly searchToll: number;
  /** How many columns, constant ones aside, each node tries. */
  readonly columnsTried: number;
  readonly minLeafWeight: number;
  readonly maxDepth: number;
  /** Added to every weight under the `variance` criterion. */
  readonly ridge: number;
  /** C4.5's error-based pruning. */
  readonly prune: boolean;
  readonly leaf: 'mean' | 'laplace' | 'vote';
}

/** An unpruned Gini tree over all columns. */
export const cart: Growth = {
  criterion: 'variance',
  searchToll: 0,
  columnsTried: Infinity,
  minLeafWeight: 1,
  maxDepth: Infinity,
  ridge: 0,
  prune: false,
  leaf: 'mean',
};

export const c45: Growth = { ...cart, criterion: 'gain-ratio', minLeafWeight: 2, prune: true, leaf: 'laplace' };

export function forestTree(columnCount: number): Growth {
  return { ...cart, columnsTried: Math.max(1, Math.floor(Math.sqrt(columnCount))) };
}

export function extraTree(columnCount: number): Growth {
  return { ...forestTree(columnCount), criterion: 'entropy', searchToll: Infinity };
}

export function boostedTree(columnCount: number, maxDepth: number): Growth {
  const columnsTried = Math.ceil(4 * Math.sqrt(columnCount));
  return { ...cart, searchToll: 3, columnsTried, maxDepth, minLeafWeight: 0.01, ridge: 6 };
}

export function leafValue({ leaf, ridge }: Growth, sum: number, weight: number): number {
  if (leaf === 'laplace') return (sum + 1) / (weight + 2);
  return leaf === 'vote' ? (Math.sign(2 * sum - weight) + 1) / 2 : sum / (weight + ridge);
}
