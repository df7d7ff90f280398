// C4.5's gain-ratio criterion and error-based pruning (Quinlan, 1993).
import { BIN_COUNT } from '../../features/binner';
import type { TreeEnsembleBuilder } from './builder';
import { information, type Split } from './split-finder';

/** The normal deviate of C4.5's default confidence, 25%. */
const Z = 0.6744897501960817;
const CONFIDENCE = 0.25;
const NO_GAIN = 1e-9;
const logs = Float64Array.from({ length: BIN_COUNT }, (_, x) => Math.log(x));

/**
 * Chooses the split with the highest gain ratio among those with at least average gain. Each gain is first penalised
 * for the number of splits that it was picked from (Quinlan, 1996), or many-valued columns would win by chance.
 */
export function bestByGainRatio(
  splits: readonly Split[],
  count: number,
  parentGain: number,
  weight: number,
): Split | undefined {
  let total = 0;
  let useful = 0;
  for (let i = 0; i < count; i++) {
    const gain = netGain(splits[i], parentGain);
    if (gain <= NO_GAIN) continue;
    total += gain;
    useful++;
  }
  let best: Split | undefined;
  let bestRatio = 0;
  for (let i = 0; i < count; i++) {
    const gain = netGain(splits[i], parentGain);
    if (gain <= NO_GAIN || gain < total / useful - NO_GAIN) continue;
    const ratio = gain / information(splits[i].leftWeight, weight);
    if (ratio <= bestRatio) continue;
    best = splits[i];
    bestRatio = ratio;
  }
  return best;
}

function netGain({ gain, alternatives }: Split, parentGain: number): number {
  return gain - parentGain - logs[alternatives];
}

/** Prunes the last tree from the bottom up. A subtree becomes a leaf unless it is expected to make fewer errors. */
export function pruneByExpectedErrors({ left, sum, weight, nodeCount }: TreeEnsembleBuilder, root: number): void {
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
