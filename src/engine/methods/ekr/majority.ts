// EKR's first step: k-means on the majority class.
import { sweepK, type Sweep, type SweepOptions } from '../../clustering/choose-k';
import { assignRows, type Cluster } from '../../clustering/k-means';
import { rowsOfClass, type Dataset } from '../../dataset/dataset';
import { cached, type TrainSet } from '../../dataset/train-set';
import type { Executor } from '../../executor';
import { encoder, encodingOf, type Encoding } from '../../features/encoder';
import { ranges, sharedCopy, sharedFloats, sharedInts } from '../../math/arrays';
import type { Points } from '../../math/distances';
import { deriveSeed, Random } from '../../math/random';

const CELLS_PER_TASK = 2_000_000;

export interface MajorityClusters {
  readonly encoding: Encoding;
  readonly sweep: Sweep;
  /** Every negative training row, by its nearest centre under the chosen k. */
  readonly clusters: readonly Cluster[];
}

/** Clusters the negative training rows, once for all the methods that ask with the same options. */
export function clusterMajority(
  trainSet: TrainSet,
  options: SweepOptions,
  executor: Executor,
): Promise<MajorityClusters> {
  const { data, rows, seed } = trainSet;
  return cached(trainSet, `majority clusters ${options.minK} ${options.maxK} ${options.kVotes}`, async () => {
    const encoding = await encodingOf(trainSet, executor);
    const sample = await executor.run(sampleMajority, trainSet, encoding, executor.budget.kMeansRows);
    const sweep = await sweepK(sample, options, deriveSeed(seed, 'k-means'), executor);
    const { centres } = sweep.chosen;
    const parts = await Promise.all(
      ranges(rows.length, CELLS_PER_TASK / Math.max(1, centres.width)).map(({ start, end }) =>
        executor.run(assignMajority, data, rows.subarray(start, end), encoding, centres),
      ),
    );
    return { encoding, sweep, clusters: parts[0].map((_, c) => joinParts(parts.map((part) => part[c]))) };
  });
}

export function sampleMajority({ data, rows, seed }: TrainSet, encoding: Encoding, size: number): Points {
  const sample = new Random(seed, 'k-means rows').sample(rowsOfClass(data.labels, rows, 0), size);
  const points = encoder.apply(encoding, data.columns, sample);
  return { ...points, values: sharedCopy(points.values) };
}

export function assignMajority(data: Dataset, rows: Int32Array, encoding: Encoding, centres: Points): Cluster[] {
  return assignRows(centres, encoding, data.columns, rowsOfClass(data.labels, rows, 0));
}

function joinParts(parts: readonly Cluster[]): Cluster {
  const size = parts.reduce((sum, { rows }) => sum + rows.length, 0);
  const joined = { rows: sharedInts(size), distances: sharedFloats(size) };
  let filled = 0;
  for (const { rows, distances } of parts) {
    joined.rows.set(rows, filled);
    joined.distances.set(distances, filled);
    filled += rows.length;
  }
  return joined;
}
