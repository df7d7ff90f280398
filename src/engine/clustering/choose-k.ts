// Choosing the number of k-means clusters by the mean silhouette.
import type { Executor } from '../executor';
import { gather, indices } from '../math/arrays';
import { pickPoints, type Points } from '../math/distances';
import { deriveSeed, Random } from '../math/random';
import { kMeans, startingCentres, type Clusters } from './k-means';
import { clusterSizes, silhouettes } from './silhouettes';

const PROFILE_VALUES = 40;

export interface SweepOptions {
  readonly minK: number;
  readonly maxK: number;
  /** How many sweeps from different starts vote on k. */
  readonly kVotes: number;
}

/** The clustering for one k, and how well its clusters are separated. */
interface Candidate {
  readonly centres: Points;
  /** The mean silhouette of the points, or null for a single cluster. */
  readonly silhouette: number | null;
  /** Per cluster, its share of the points and evenly spaced values of its silhouettes in falling order. */
  readonly profiles: { share: number; silhouettes: number[] }[];
}

export interface Sweep {
  /** They are in order of k, and stop short of `maxK` if there are too few distinct points. */
  readonly candidates: readonly Candidate[];
  readonly chosen: Candidate;
}

/**
 * Runs k-means for each k, and chooses the k with the highest mean silhouette.
 * @param points They must be in random order, and should be in shared memory.
 */
export async function sweepK(points: Points, options: SweepOptions, seed: number, executor: Executor): Promise<Sweep> {
  const sweeps = await Promise.all(
    Array.from({ length: options.kVotes }, (_, vote) => sweepOnce(points, options, deriveSeed(seed, vote), executor)),
  );
  const kOf = ({ chosen }: Sweep): number => chosen.centres.count;
  const votes = (sweep: Sweep): number => sweeps.filter((other) => kOf(other) === kOf(sweep)).length;
  const quality = ({ chosen }: Sweep): number => chosen.silhouette ?? 0;
  return sweeps.toSorted((a, b) => votes(b) - votes(a) || quality(b) - quality(a))[0];
}

async function sweepOnce(
  points: Points,
  { minK, maxK }: SweepOptions,
  seed: number,
  executor: Executor,
): Promise<Sweep> {
  const starts = await executor.run(seededStarts, points, maxK, seed);
  const ks = Array.from(indices(starts.length + 1).subarray(Math.min(minK, starts.length)));
  const found = await Promise.all(ks.map((k) => executor.run(kMeans, points, starts.slice(0, k))));
  // A run that ended with an empty cluster is dropped, since it would repeat a smaller k.
  const complete = found.filter(({ centres }, i) => i === 0 || centres.count === ks[i]);
  const candidates = await executor.run(scoreClusterings, points, complete, executor.budget.silhouetteRows);
  const chosen = candidates.reduce((best, next) => ((next.silhouette ?? -1) > (best.silhouette ?? -1) ? next : best));
  return { candidates, chosen };
}

export const seededStarts = (points: Points, k: number, seed: number): Int32Array =>
  startingCentres(points, k, new Random(seed));

/** Measures the silhouettes of each clustering on about `sampleSize` of the points. */
export function scoreClusterings(points: Points, clusterings: readonly Clusters[], sampleSize: number): Candidate[] {
  const sample = coveringSample(points.count, clusterings, sampleSize);
  const sampled = clusterings.map(({ clusterOf }) => gather(clusterOf, sample));
  return silhouettes(pickPoints(points, sample), sampled).map((values, c) => {
    const { centres, clusterOf } = clusterings[c];
    const byCluster = Array.from({ length: centres.count }, (): number[] => []);
    let sum = 0;
    for (let i = 0; i < values.length; i++) {
      byCluster[sampled[c][i]].push(values[i]);
      sum += values[i];
    }
    const profiles = clusterSizes(clusterOf).map((size, cluster) => ({
      share: size / points.count,
      silhouettes: profileOf(byCluster[cluster]),
    }));
    return { centres, silhouette: centres.count > 1 ? sum / values.length : null, profiles };
  });
}

/** Samples two points of every cluster, which a silhouette needs, and fills up with the earliest other points. */
function coveringSample(count: number, clusterings: readonly Clusters[], size: number): Int32Array {
  const needed = new Uint8Array(count);
  for (const { centres, clusterOf } of clusterings) {
    const seen = new Int32Array(centres.count);
    for (let i = 0; i < count; i++) if (seen[clusterOf[i]]++ < 2) needed[i] = 1;
  }
  let room = size - needed.reduce((sum, flag) => sum + flag, 0);
  return indices(count).filter((i) => needed[i] === 1 || room-- > 0);
}

function profileOf(values: readonly number[]): number[] {
  const falling = Float64Array.from(values).sort().reverse();
  const length = Math.min(PROFILE_VALUES, falling.length);
  const stride = (falling.length - 1) / Math.max(1, length - 1);
  return Array.from({ length }, (_, i) => Math.round(falling[Math.round(i * stride)] * 1000) / 1000);
}
