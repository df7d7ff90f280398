import type { Cut } from './cut';
import type { GroveBuilder } from './grove';
import { information } from './impurity';

/** The normal deviate of C4.5's default confidence, 25%. */
const Z = 0.6744897501960817;
const CONFIDENCE = 0.25;

/**
 * C4.5's choice among columns: the highest gain ratio of those with at least average gain. Each gain first pays
 * for the number of cuts that it was picked from (Quinlan, 1996), or many-valued columns would win by chance.
 */
export function bestByGainRatio(cuts: readonly Cut[], count: number, nodeFit: number, weight: number): Cut | undefined {
  const gainOf = (cut: Cut): number => cut.fit - nodeFit - Math.log(cut.alternatives);
  const useful = cuts.slice(0, count).filter((cut) => gainOf(cut) > 1e-9);
  const average = useful.reduce((sum, cut) => sum + gainOf(cut), 0) / useful.length;
  let best: Cut | undefined;
  let bestRatio = 0;
  for (const cut of useful) {
    const ratio = gainOf(cut) / information(cut.leftWeight, weight);
    if (gainOf(cut) < average - 1e-9 || ratio <= bestRatio) continue;
    best = cut;
    bestRatio = ratio;
  }
  return best;
}

/** Turns into a leaf each subtree of the last tree whose leaves are not expected to err less than one leaf would. */
export function pruneByExpectedErrors({ left, sum, weight, nodeCount }: GroveBuilder, root: number): void {
  const errors = new Float64Array(nodeCount - root);
  for (let node = nodeCount - 1; node >= root; node--) {
    const asLeaf = expectedErrors(weight[node], Math.min(sum[node], weight[node] - sum[node]));
    const asSubtree = left[node] === 0 ? Infinity : errors[left[node] - root] + errors[left[node] + 1 - root];
    if (asLeaf <= asSubtree + 0.1) left[node] = 0;
    errors[node - root] = left[node] === 0 ? asLeaf : asSubtree;
  }
}

/** The upper confidence limit on the errors of a leaf that got `errors` of its `rows` wrong. */
export function expectedErrors(rows: number, errors: number): number {
  if (errors === 0) return rows * (1 - CONFIDENCE ** (1 / rows));
  const rate = (errors + 0.5) / rows;
  const margin = Z * Math.sqrt((rate * (1 - rate)) / rows + (Z * Z) / (4 * rows * rows));
  return (rows * (rate + (Z * Z) / (2 * rows) + margin)) / (1 + (Z * Z) / rows);
}
