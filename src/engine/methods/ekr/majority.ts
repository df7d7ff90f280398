// EKR's first step: k-means on the majority class.
import { sampleLimits } from '../../budget';
import { sweepK, type Sweep, type SweepOptions } from '../../clustering/choose-k';
import { assignRows, type Members } from '../../clustering/k-means';
import { rowsOfClass, type Dataset } from '../../dataset/dataset';
import { once, type TrainSet } from '../../dataset/train-set';
import { defineTask, ranges, type Runner } from '../../executor';
import { encodeRows, encodingOf, type Encoding } from '../../features/encoder';
import { sharedFloats, sharedInts } from '../../math/arrays';
import { inSharedMemory, type Points } from '../../math/distances';
import { deriveSeed, Random } from '../../math/random';

const CELLS_PER_TASK = 2_000_000;

export interface MajorityClusters {
  readonly encoding: Encoding;
  readonly sweep: Sweep;
  /** Every negative training row, by its nearest centre under the chosen k. */
  readonly clusters: readonly Members[];
}

interface Rows {
  readonly data: Dataset;
  readonly rows: Int32Array;
  readonly encoding: Encoding;
}

const sampleTask = defineTask('sample the majority', ({ data, rows, encoding, seed }: Rows & { seed: number }) => {
  const sample = new Random(seed, 'k-means rows').sample(rowsOfClass(data.labels, rows, 0), sampleLimits.kMeansRows);
  return inSharedMemory(encodeRows(encoding, data.columns, sample));
});

const assignTask = defineTask('assign the majority', ({ data, rows, encoding, centres }: Rows & { centres: Points }) =>
  assignRows(centres, encoding, data.columns, rowsOfClass(data.labels, rows, 0)),
);

/** Clusters a training's negative rows, once for all the methods that ask with the same options. */
export function clusterMajority(trainSet: TrainSet, options: SweepOptions, run: Runner): Promise<MajorityClusters> {
  const { data, rows, seed } = trainSet;
  return once(trainSet, `majority clusters ${options.minK} ${options.maxK} ${options.kVotes}`, async () => {
    const encoding = await encodingOf(trainSet, run);
    const sample = await run(sampleTask, { data, rows, encoding, seed });
    const sweep = await sweepK(sample, options, deriveSeed(seed, 'k-means'), run);
    const { centres } = sweep.chosen;
    const parts = await Promise.all(
      ranges(rows.length, CELLS_PER_TASK / Math.max(1, centres.width)).map(({ start, end }) =>
        run(assignTask, { data, rows: rows.subarray(start, end), encoding, centres }),
      ),
    );
    return { encoding, sweep, clusters: parts[0].map((_, c) => joinMembers(parts.map((part) => part[c]))) };
  });
}

function joinMembers(parts: readonly Members[]): Members {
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
