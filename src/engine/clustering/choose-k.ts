// Choosing the number of k-means clusters by the mean silhouette.
import { sampleLimits } from '../budget';
import { gather, indices } from '../dataset/dataset';
import { defineTask, type Runner } from '../executor';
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
  /** The mean over the points; null for a single cluster. */
  readonly silhouette: number | null;
  /** Per cluster, its share of the points and evenly spaced values of its silhouettes in falling order. */
  readonly profiles: { share: number; silhouettes: number[] }[];
}

export interface Sweep {
  /** By rising k. It stops early where there are too few distinct points. */
  readonly candidates: readonly Candidate[];
  readonly chosen: Candidate;
}

const startsTask = defineTask('start k-means', ({ points, k, seed }: { points: Points; k: number; seed: number }) =>
  startingCentres(points, k, new Random(seed)),
);
const kMeansTask = defineTask('k-means', (input: Parameters<typeof kMeans>) => kMeans(...input));
const judgeTask = defineTask('judge clusters', (input: Parameters<typeof judge>) => judge(...input));

/** Chooses k by the mean silhouette. @param points In random order, and best in shared memory. */
export async function sweepK(points: Points, options: SweepOptions, seed: number, run: Runner): Promise<Sweep> {
  const sweeps = await Promise.all(
    Array.from({ length: options.kVotes }, (_, vote) => sweepOnce(points, options, deriveSeed(seed, vote), run)),
  );
  const kOf = ({ chosen }: Sweep): number => chosen.centres.count;
  const votes = (sweep: Sweep): number => sweeps.filter((other) => kOf(other) === kOf(sweep)).length;
  const quality = ({ chosen }: Sweep): number => chosen.silhouette ?? 0;
  return sweeps.toSorted((a, b) => votes(b) - votes(a) || quality(b) - quality(a))[0];
}

async function sweepOnce(points: Points, { minK, maxK }: SweepOptions, seed: number, run: Runner): Promise<Sweep> {
  const starts = await run(startsTask, { points, k: maxK, seed });
  const ks = Array.from(indices(starts.length + 1).subarray(Math.min(minK, starts.length)));
  const found = await Promise.all(ks.map((k) => run(kMeansTask, [points, starts.slice(0, k)])));
  // One that lost a cluster would stand for a k that is already there.
  const whole = found.filter(({ centres }, i) => i === 0 || centres.count === ks[i]);
  const candidates = await run(judgeTask, [points, whole]);
  const chosen = candidates.reduce((best, next) => ((next.silhouette ?? -1) > (best.silhouette ?? -1) ? next : best));
  return { candidates, chosen };
}

function judge(points: Points, clusterings: readonly Clusters[]): Candidate[] {
  const sample = coveringSample(points.count, clusterings);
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

/** Two points of every cluster, which a silhouette needs, and then the first of the rest. */
function coveringSample(count: number, clusterings: readonly Clusters[]): Int32Array {
  const needed = new Uint8Array(count);
  for (const { centres, clusterOf } of clusterings) {
    const seen = new Int32Array(centres.count);
    for (let i = 0; i < count; i++) if (seen[clusterOf[i]]++ < 2) needed[i] = 1;
  }
  let room = sampleLimits.silhouetteRows - needed.reduce((sum, flag) => sum + flag, 0);
  return indices(count).filter((i) => needed[i] === 1 || room-- > 0);
}

function profileOf(values: readonly number[]): number[] {
  const falling = Float64Array.from(values).sort().reverse();
  const length = Math.min(PROFILE_VALUES, falling.length);
  const stride = (falling.length - 1) / Math.max(1, length - 1);
  return Array.from({ length }, (_, i) => Math.round(falling[Math.round(i * stride)] * 1000) / 1000);
}
