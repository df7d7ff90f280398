// A decision tree with soft thresholds, as C4.5 offers them (Quinlan, 1993).
import * as v from 'valibot';
import type { Column } from '../../dataset/dataset';
import { binner, MISSING_BIN, writeBins, type ColumnBins } from '../../features/binner';
import { gather, indices } from '../../math/arrays';
import { boundedFloats, LARGEST } from '../../math/bounded';
import { medianOf } from '../../math/sorting';
import { treeEnsembleSchema, type TreeModel } from './ensemble';
import { goesRight, loadRule, thresholdOf } from './rules';

/** A row this many mean deviations from a threshold sends a quarter of its weight to the far side. */
const SOFTNESS = 0.3;
/** A smaller share of a row is not divided further, which bounds the work in a large tree. */
export const MIN_SOFT_SHARE = 0.01;
const UNUSED: ColumnBins = { kind: 'numeric', edges: new Float64Array(0) };

/**
 * One tree with soft thresholds: a row near a numeric threshold goes down both sides, and its score is the weighted
 * mean of the leaves reached. A handful of hard trees gives only a handful of different scores; these rank every row.
 */
export const softTreeSchema = v.pipe(
  v.object({
    kind: v.literal('soft-tree'),
    bins: binner.schema,
    grove: treeEnsembleSchema,
    /** Per column, the distance from a threshold at which a quarter of a row goes to the far side. */
    widths: boundedFloats,
  }),
  v.check(
    ({ bins, grove: { left, column, leafValues }, widths }) =>
      widths.length === bins.length &&
      widths.every((width) => width >= 0) &&
      left.length > 0 &&
      leafValues.every((leaf) => leaf >= 0 && leaf <= 1) &&
      left.every((child, node) => child === 0 || (column[node] >= 0 && column[node] < bins.length)),
    'A tree is damaged.',
  ),
);
export type SoftTreeModel = v.InferOutput<typeof softTreeSchema>;

/** Gives a fitted tree soft thresholds. `columns` must hold only the rows that the tree learned from. */
export function soften({ bins, groves: [tree] }: TreeModel, columns: readonly Column[]): SoftTreeModel {
  const used = new Set(tree.column.filter((_, node) => tree.left[node] !== 0));
  const widths = Float64Array.from(bins, ({ kind }, c) =>
    used.has(c) && kind === 'numeric' ? Math.min(LARGEST, SOFTNESS * meanDeviation(columns[c].values)) : 0,
  );
  return { kind: 'soft-tree', bins: bins.map((own, c) => (used.has(c) ? own : UNUSED)), grove: tree, widths };
}

/** The mean absolute deviation from the median. Unlike the standard deviation, it is not dominated by a long tail. */
function meanDeviation(values: Float64Array): number {
  const present = new Float64Array(values.length);
  let count = 0;
  for (let i = 0; i < values.length; i++) if (!Number.isNaN(values[i])) present[count++] = values[i];
  const median = medianOf(present.subarray(0, count));
  let sum = 0;
  for (let i = 0; i < count; i++) sum += Math.abs(present[i] - median);
  return sum / count;
}

/** The rows that reach a node, each with the share of its weight that gets there. */
interface NodeRows {
  readonly node: number;
  readonly count: number;
  /** Positions among the rows to score. */
  readonly positions: Int32Array;
  readonly shares: Float64Array;
}

export function predictSoftTree(model: SoftTreeModel, columns: readonly Column[], rows: Int32Array): Float64Array {
  const { left, column, rule, leafValues } = model.grove;
  const count = rows.length;
  const scores = new Float64Array(count);
  const cells: Float64Array[] = [];
  const pending: NodeRows[] = [{ node: 0, count, positions: indices(count), shares: new Float64Array(count).fill(1) }];
  for (let at = pending.pop(); at; at = pending.pop()) {
    const c = column[at.node];
    if (left[at.node] === 0) addLeaf(at, leafValues[rule[at.node]], scores);
    else if (at.count > 0) pending.push(...divide(model, at, (cells[c] ??= cellsOf(model.bins[c], columns[c], rows))));
  }
  return scores;
}

/** Numbers as they are, and categories as their bins. */
function cellsOf(bins: ColumnBins, { values }: Column, rows: Int32Array): Float64Array {
  if (bins.kind === 'numeric') return gather(values, rows);
  const codes = new Uint8Array(rows.length);
  writeBins(bins, values, rows, codes, indices(rows.length));
  return new Float64Array(codes);
}

function addLeaf({ count, positions, shares }: NodeRows, value: number, scores: Float64Array): void {
  for (let i = 0; i < count; i++) scores[positions[i]] += shares[i] * value;
}

/** Divides a node's rows between its children. The left child reuses the parent's arrays. */
function divide({ bins, grove: tree, widths }: SoftTreeModel, at: NodeRows, cells: Float64Array): [NodeRows, NodeRows] {
  const { node, count, positions, shares } = at;
  const rule = tree.rule[node];
  const ruleOffset = loadRule(rule, tree.subsets);
  const own = bins[tree.column[node]];
  const width = widths[tree.column[node]] + Number.MIN_VALUE;
  const numeric = own.kind === 'numeric';
  const threshold = numeric ? thresholdOf(rule, own.edges) : NaN;
  const rightPositions = new Int32Array(count);
  const rightShares = new Float64Array(count);
  let lefts = 0;
  let rights = 0;
  for (let i = 0; i < count; i++) {
    const position = positions[i];
    const share = shares[i];
    const past = cells[position] - threshold;
    let toRight: number;
    if (Number.isNaN(past)) toRight = goesRight(ruleOffset, numeric ? MISSING_BIN : cells[position]);
    else {
      const toFarSide = share < MIN_SOFT_SHARE ? 0 : width / (width + Math.abs(past)) / 2;
      toRight = past > 0 ? 1 - toFarSide : toFarSide;
    }
    if (toRight < 1) {
      positions[lefts] = position;
      shares[lefts++] = share * (1 - toRight);
    }
    if (toRight > 0) {
      rightPositions[rights] = position;
      rightShares[rights++] = share * toRight;
    }
  }
  return [
    { node: tree.left[node], count: lefts, positions, shares },
    { node: tree.left[node] + 1, count: rights, positions: rightPositions, shares: rightShares },
  ];
}
