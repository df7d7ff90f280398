// A decision tree with soft thresholds, as C4.5 offers them (Quinlan, 1993).
import * as v from 'valibot';
import type { Column } from '../../dataset/dataset';
import { binner, MISSING_BIN, writeBins, type ColumnBins } from '../../features/binner';
import { gather, indices } from '../../math/arrays';
import { boundedFloats, LARGEST } from '../../math/bounded';
import { medianOf } from '../../math/sorting';
import { treeEnsembleSchema, type TreeModel } from './ensemble';
import { goesRight, placeOfRule, thresholdOf } from './rules';

/** A row this many mean deviations from a threshold sends a quarter of its weight to the far side. */
const SOFTNESS = 0.3;
/** A smaller share of a row is not divided further, which bounds the work in a large tree. */
const LEAST_SHARE = 0.01;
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
    ({ bins, grove: { left, column, value }, widths }) =>
      widths.length === bins.length &&
      widths.every((width) => width >= 0) &&
      value.length > 0 &&
      value.every((leaf) => leaf >= 0 && leaf <= 1) &&
      left.every((child, node) => child === 0 || (column[node] >= 0 && column[node] < bins.length)),
    'A tree is damaged.',
  ),
);
export type SoftTreeModel = v.InferOutput<typeof softTreeSchema>;

/** @param columns The rows that the tree learned from, and no others. */
export function soften({ bins, groves: [grove] }: TreeModel, columns: readonly Column[]): SoftTreeModel {
  const used = new Set(grove.column.filter((_, node) => grove.left[node] !== 0));
  const widths = Float64Array.from(bins, ({ kind }, c) =>
    used.has(c) && kind === 'numeric' ? Math.min(LARGEST, SOFTNESS * meanDeviation(columns[c].values)) : 0,
  );
  return { kind: 'soft-tree', bins: bins.map((own, c) => (used.has(c) ? own : UNUSED)), grove, widths };
}

/** From the median. Unlike the standard deviation, it is not ruled by a long tail. */
function meanDeviation(values: Float64Array): number {
  const present = new Float64Array(values.length);
  let count = 0;
  for (let i = 0; i < values.length; i++) if (!Number.isNaN(values[i])) present[count++] = values[i];
  const median = medianOf(present.subarray(0, count));
  let sum = 0;
  for (let i = 0; i < count; i++) sum += Math.abs(present[i] - median);
  return sum / count;
}

/** Rows that have reached a node, each with the share of it that has. */
interface Arrivals {
  readonly node: number;
  readonly count: number;
  /** Positions among the rows to score. */
  readonly places: Int32Array;
  readonly shares: Float64Array;
}

export function predictSoftTree(model: SoftTreeModel, columns: readonly Column[], rows: Int32Array): Float64Array {
  const { left, column, value } = model.grove;
  const count = rows.length;
  const scores = new Float64Array(count);
  const cells: Float64Array[] = [];
  const pending: Arrivals[] = [{ node: 0, count, places: indices(count), shares: new Float64Array(count).fill(1) }];
  for (let at = pending.pop(); at; at = pending.pop()) {
    const c = column[at.node];
    if (left[at.node] === 0) addLeaf(at, value[at.node], scores);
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

function addLeaf({ count, places, shares }: Arrivals, value: number, scores: Float64Array): void {
  for (let i = 0; i < count; i++) scores[places[i]] += shares[i] * value;
}

/** What reaches each child. The left one takes over the parent's arrays. */
function divide({ bins, grove, widths }: SoftTreeModel, at: Arrivals, cells: Float64Array): [Arrivals, Arrivals] {
  const { node, count, places, shares } = at;
  const rule = grove.rule[node];
  const rulePlace = placeOfRule(rule, grove.subsets);
  const own = bins[grove.column[node]];
  const width = widths[grove.column[node]] + Number.MIN_VALUE;
  const numeric = own.kind === 'numeric';
  const threshold = numeric ? thresholdOf(rule, own.edges) : NaN;
  const rightPlaces = new Int32Array(count);
  const rightShares = new Float64Array(count);
  let lefts = 0;
  let rights = 0;
  for (let i = 0; i < count; i++) {
    const place = places[i];
    const share = shares[i];
    const past = cells[place] - threshold;
    let toRight: number;
    if (Number.isNaN(past)) toRight = goesRight(rulePlace, numeric ? MISSING_BIN : cells[place]);
    else {
      const toFarSide = share < LEAST_SHARE ? 0 : width / (width + Math.abs(past)) / 2;
      toRight = past > 0 ? 1 - toFarSide : toFarSide;
    }
    if (toRight < 1) {
      places[lefts] = place;
      shares[lefts++] = share * (1 - toRight);
    }
    if (toRight > 0) {
      rightPlaces[rights] = place;
      rightShares[rights++] = share * toRight;
    }
  }
  return [
    { node: grove.left[node], count: lefts, places, shares },
    { node: grove.left[node] + 1, count: rights, places: rightPlaces, shares: rightShares },
  ];
}
