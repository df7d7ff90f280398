import { totalConfusion } from '../../src/engine/metrics/confusion';
import { confusionAt, type Curve } from '../../src/engine/metrics/curve';
import type { BinaryResult } from '../../src/protocol/report/result';

const MOST_POINTS = 1000;
const pooled = new WeakMap<BinaryResult, Curve<number[]>>();

/** One curve over all of a method's test rows. Splits can share thresholds because these are calibrated probabilities. */
export function pooledCurve(result: BinaryResult, repeats: number): Curve<number[]> {
  if (!pooled.has(result)) pooled.set(result, pool(result, repeats));
  return pooled.get(result)!;
}

function pool({ splits }: BinaryResult, repeats: number): Curve<number[]> {
  const all = [...new Set(splits.flatMap(({ curve }) => curve.thresholds))].sort((a, b) => b - a);
  const stride = Math.ceil(all.length / MOST_POINTS);
  // The stride is counted from the end, so that the point which flags every row is kept.
  const thresholds = all.filter((_, i) => (all.length - 1 - i) % stride === 0);
  const counts = thresholds.map((threshold) =>
    totalConfusion(
      splits.map(({ curve }) => confusionAt(curve, threshold)),
      repeats,
    ),
  );
  return { thresholds, tp: counts.map(({ tp }) => tp), fp: counts.map(({ fp }) => fp) };
}
