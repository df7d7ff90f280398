// The ONNX forms of tree ensembles, and of a tree with soft thresholds.
import { BIN_COUNT, binCountOf, MISSING_BIN, RARE_BIN, type ColumnBins } from '../features/binner';
import type { TreeEnsemble, TreeModel } from '../learners/trees/ensemble';
import { goesRight, loadRule, thresholdOf } from '../learners/trees/rules';
import { MIN_SOFT_SHARE, type SoftTreeModel } from '../learners/trees/soft-tree';
import { sum } from '../math/statistics';
import { levelLookUp } from './features';
import { byteConstant, doubleConstant, type Constant, type Graph, type Tensor } from './graph';

/** ONNX's codes for the test at a node. */
const MODES = { atMost: 0, memberOf: 6 };

/** Numbers as they are, and categories as their bins. */
function treeCells(bins: readonly ColumnBins[], graph: Graph, columns: readonly Tensor[]): Tensor {
  return graph.join(
    bins.map((own, c) =>
      own.kind === 'numeric' ? columns[c] : levelLookUp(graph, columns[c], [...own.binOfLevel], RARE_BIN, MISSING_BIN),
    ),
  );
}

/** For each bin of a node's column, 1 if it goes right. */
function sidesOfBins({ rule, subsets }: TreeEnsemble, node: number, count: number): number[] {
  const offset = loadRule(rule[node], subsets);
  return Array.from({ length: count }, (_, bin) => goesRight(offset, bin));
}

export function treesToOnnx(
  { bins, groves, offset, scale, link }: TreeModel,
  graph: Graph,
  columns: readonly Tensor[],
): Tensor {
  const [roots, features, splits, modes, missingIsTrue, members, leaves] = Array.from(
    { length: 7 },
    (): number[] => [],
  );
  const [whenTrue, whenFalse] = [0, 1].map(() => ({ ids: [] as number[], isLeaf: [] as number[] }));
  let stumps = 0;
  for (const trees of groves) {
    const { left, column, rule, leafValues } = trees;
    // ONNX numbers the splits and the leaves apart.
    let splitCount = features.length;
    const idOf = Int32Array.from(left, (child, node) =>
      child === 0 ? leaves.push(leafValues[rule[node]]) - 1 : splitCount++,
    );
    for (const root of trees.roots) {
      if (left[root] === 0) stumps += leafValues[rule[root]];
      else roots.push(idOf[root]);
    }
    left.forEach((child, node) => {
      if (child === 0) return;
      const own = bins[column[node]];
      const sides = sidesOfBins(trees, node, own.kind === 'numeric' ? 1 : binCountOf(own));
      // A set of categories is listed by its smaller side.
      const trueSide = own.kind === 'numeric' ? 0 : Number(2 * sum(sides) < sides.length);
      // No cell is in bin `BIN_COUNT`. It is there because ONNX allows no empty set, and NaN ends each set.
      if (own.kind !== 'numeric')
        members.push(...[...sides.keys()].filter((bin) => sides[bin] === trueSide), BIN_COUNT, NaN);
      features.push(column[node]);
      modes.push(own.kind === 'numeric' ? MODES.atMost : MODES.memberOf);
      splits.push(own.kind === 'numeric' ? thresholdOf(rule[node], own.edges) : 0);
      missingIsTrue.push(Number(own.kind === 'numeric' && sides[MISSING_BIN] === 0));
      [whenTrue, whenFalse].forEach(({ ids, isLeaf }, branch) => {
        const next = child + (branch ^ trueSide);
        ids.push(idOf[next]);
        isLeaf.push(Number(left[next] === 0));
      });
    });
  }
  const total =
    roots.length === 0
      ? graph.filled(columns[0], 0)
      : graph.op('TreeEnsemble', [treeCells(bins, graph, columns)], {
          n_targets: 1,
          tree_roots: roots,
          nodes_featureids: features,
          nodes_modes: byteConstant(modes),
          nodes_splits: doubleConstant(splits),
          nodes_missing_value_tracks_true: missingIsTrue,
          nodes_truenodeids: whenTrue.ids,
          nodes_trueleafs: whenTrue.isLeaf,
          nodes_falsenodeids: whenFalse.ids,
          nodes_falseleafs: whenFalse.isLeaf,
          leaf_targetids: leaves.map(() => 0),
          leaf_weights: doubleConstant(leaves),
          ...(members.length > 0 && { membership_values: doubleConstant(members) }),
        });
  const score = graph.add(offset, graph.multiply(graph.add(total, stumps), scale));
  return link === 'logistic' ? graph.sigmoid(score) : graph.clip(score, 0, 1);
}

/** It works down the tree a level at a time, with a matrix of the share of each row that reaches each node. */
export function softTreeToOnnx(model: SoftTreeModel, graph: Graph, columns: readonly Tensor[]): Tensor {
  const { left, rule, leafValues } = model.grove;
  const cells = treeCells(model.bins, graph, columns);
  const fromLeaves: Tensor[] = [];
  let shares = graph.filled(columns[0], 1);
  for (let level = [0]; ;) {
    fromLeaves.push(
      graph.times(
        shares,
        level.map((node) => (left[node] === 0 ? leafValues[rule[node]] : 0)),
      ),
    );
    const splitting = [...level.keys()].filter((i) => left[level[i]] !== 0);
    if (splitting.length === 0) return graph.add(...fromLeaves);
    const nodes = splitting.map((i) => level[i]);
    const arriving = graph.pick(shares, splitting);
    const toRight = shareToRight(model, nodes, graph, cells, arriving);
    shares = graph.join([graph.multiply(arriving, graph.subtract(1, toRight)), graph.multiply(arriving, toRight)]);
    level = [...nodes.map((node) => left[node]), ...nodes.map((node) => left[node] + 1)];
  }
}

function shareToRight(
  { bins, grove, widths }: SoftTreeModel,
  nodes: readonly number[],
  graph: Graph,
  allCells: Tensor,
  arriving: Tensor,
): Tensor {
  const perNode = (value: (own: ColumnBins, node: number) => number): Constant =>
    doubleConstant(nodes.map((node) => value(bins[grove.column[node]], node)));
  const cells = graph.pick(
    allCells,
    nodes.map((node) => grove.column[node]),
  );
  const past = graph.subtract(
    cells,
    perNode((own, node) => (own.kind === 'numeric' ? thresholdOf(grove.rule[node], own.edges) : NaN)),
  );
  const width = perNode((_, node) => widths[grove.column[node]] + Number.MIN_VALUE);
  const softened = graph.divide(graph.divide(width, graph.add(width, graph.abs(past))), 2);
  const toFarSide = graph.where(graph.greater(MIN_SOFT_SHARE, arriving), 0, softened);
  const soft = graph.where(graph.greater(past, 0), graph.subtract(1, toFarSide), toFarSide);

  // Categories and missing numbers go one way. All the nodes' sides are in one table, each from its own start.
  const sides: number[] = [];
  const starts = perNode((own, node) => {
    const start = sides.length;
    sides.push(...sidesOfBins(grove, node, own.kind === 'numeric' ? 1 : binCountOf(own)));
    return start;
  });
  const bin = graph.multiply(
    graph.fillMissing(cells, MISSING_BIN),
    perNode(({ kind }) => Number(kind !== 'numeric')),
  );
  return graph.where(graph.op('IsNaN', [past]), graph.lookUp(doubleConstant(sides), graph.add(starts, bin)), soft);
}
