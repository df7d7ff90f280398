// The parameters that make one grower give CART, C4.5, random-forest, extra or boosted trees.
import type { Subset } from '../../dataset/train-set';

/** They are plain data, so that they can be sent to a worker. */
export interface TreeParams {
  /** `variance` is Gini impurity on class counts, and the second-order gain on gradients. */
  readonly criterion: 'variance' | 'entropy' | 'gain-ratio';
  /**
   * Each column offers a random split, unless its best split gains more by this much for each bit of the search (the
   * log₂ of the number of candidates). So 0 always takes the best split, and Infinity the random one, as extra trees
   * do.
   */
  readonly splitPenalty: number;
  /** How many non-constant columns each node tries, like scikit-learn's `max_features`. */
  readonly columnsTried: number;
  /** Whether every split of a tree is on the column that its root chose. */
  readonly oneColumn: boolean;
  readonly minLeafWeight: number;
  readonly maxDepth: number;
  /** The most leaves that a classification tree may have. Each split shares them out by its children's impurity. */
  readonly maxLeaves: number;
  /** The L2 penalty on leaf values. Under the `variance` criterion it is added to each node's weight. */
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
  oneColumn: false,
  minLeafWeight: 1,
  maxDepth: Infinity,
  maxLeaves: Infinity,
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

/** A full tree grows in step with the noise in its table, so without this ceiling an ensemble's size has no bound. */
const MAX_MEMBER_LEAVES = 8192;
/** A forest's tree may have this many leaves times the square root of the rows, so that leaves grow with the table. */
const LEAVES_PER_ROOT_ROW = 16;

/** The same kind of tree as one of many in an ensemble. */
export function asMember(params: TreeParams): TreeParams {
  return { ...params, maxLeaves: Math.min(params.maxLeaves, MAX_MEMBER_LEAVES) };
}

export function forestTreeParams({ data, rows }: Subset): TreeParams {
  return {
    ...cartParams,
    columnsTried: Math.max(1, Math.floor(Math.sqrt(data.columns.length))),
    maxLeaves: Math.ceil(LEAVES_PER_ROOT_ROW * Math.sqrt(rows.length)),
  };
}

export function extraTreeParams(subset: Subset): TreeParams {
  return { ...forestTreeParams(subset), criterion: 'entropy', splitPenalty: Infinity };
}

/** Totally randomised trees (Geurts et al., 2006). Blind splits need more leaves to part the classes. */
export function randomTreeParams(subset: Subset): TreeParams {
  const params = extraTreeParams(subset);
  return { ...params, columnsTried: 1, maxLeaves: 2 * params.maxLeaves };
}

export function boostedTreeParams(columnCount: number, maxDepth: number): TreeParams {
  const columnsTried = Math.ceil(4 * Math.sqrt(columnCount));
  return { ...cartParams, splitPenalty: 3, columnsTried, maxDepth, minLeafWeight: 0.01, l2: 6 };
}

export function additiveTreeParams(columnCount: number): TreeParams {
  return { ...boostedTreeParams(columnCount, 2), oneColumn: true };
}

export function leafValue({ leaf, l2 }: TreeParams, sum: number, weight: number): number {
  if (leaf === 'laplace') return (sum + 1) / (weight + 2);
  return leaf === 'vote' ? (Math.sign(2 * sum - weight) + 1) / 2 : sum / (weight + l2);
}
