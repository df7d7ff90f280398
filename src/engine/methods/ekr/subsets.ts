// EKR's second step: each cluster is cut or grown to the size of the minority class.
import { innermost, type Cluster } from '../../clustering/k-means';
import { rowsOfClass } from '../../dataset/dataset';
import type { Resample, SyntheticRows } from '../../dataset/resample';
import type { TrainSet } from '../../dataset/train-set';
import type { Budget } from '../../executor';
import type { Encoding } from '../../features/encoder';
import { concat, gather, indices } from '../../math/arrays';
import { Random } from '../../math/random';
import { growByAdasyn } from '../../sampling/smote-variants';

/** A cluster, with the rows that may be learned from. In an inner fold these include only part of the cluster. */
export interface ClusterRows extends Pick<TrainSet, 'data' | 'rows' | 'seed'> {
  readonly encoding: Encoding;
  readonly cluster: Cluster;
  readonly budget: Budget;
  /** Whether the cluster is left as it is, for a learner that balances the classes itself. */
  readonly whole: boolean;
}

interface ClusterSubset extends Resample {
  /** How many rows the cluster had before it was cut or grown. */
  readonly clusterSize: number;
}

/** All the minority rows, and the cluster resampled to the same size. It is null if `rows` has none of the cluster. */
export function clusterSubset({
  data,
  rows,
  seed,
  encoding,
  cluster,
  budget,
  whole,
}: ClusterRows): ClusterSubset | null {
  const minority = rowsOfClass(data.labels, rows, 1);
  const members = restrictCluster(cluster, rows, data.labels.length);
  const clusterSize = members.rows.length;
  if (clusterSize === 0) return null;
  if (whole) return { rows: concat(minority, members.rows), clusterSize };
  const candidates = sampleOf(
    members,
    candidateCount(clusterSize, minority.length, budget),
    new Random(seed, 'cluster rows'),
  );
  const subset = { rows: concat(minority, innermost(candidates, minority.length)), clusterSize };
  if (clusterSize >= minority.length) return subset;

  const random = new Random(seed, 'adasyn');
  const share = adasynShare(clusterSize, minority.length, budget);
  const some = (all: Int32Array): Int32Array => random.sample(all, Math.ceil(share * all.length));
  const sides = { rows: some(members.rows), against: some(minority) };
  return { ...subset, synthetic: growByAdasyn(data, encoding, sides, minority.length - clusterSize, random) };
}

/**
 * How many of a cluster's rows compete to be nearest its centre. Among all those of a huge cluster, the nearest few
 * would all lie in one tiny region that says little about the rest, and the learners' boundaries would fall by chance.
 */
export function candidateCount(clusterSize: number, minoritySize: number, { clusterRows }: Budget): number {
  return clusterSize <= clusterRows ? clusterSize : Math.max(clusterRows / 4, 2 * minoritySize);
}

function sampleOf(cluster: Cluster, count: number, random: Random): Cluster {
  const size = cluster.rows.length;
  return size <= count ? cluster : partOf(cluster, random.sample(indices(size), count).sort());
}

const partOf = ({ rows, distances }: Cluster, positions: Int32Array): Cluster => ({
  rows: gather(rows, positions),
  distances: gather(distances, positions),
});

/** The share of the rows that ADASYN works on. */
export function adasynShare(clusterSize: number, minoritySize: number, budget: Budget): number {
  return Math.min(1, Math.sqrt(budget.adasynPairs / (clusterSize * (clusterSize + minoritySize))));
}

function restrictCluster(cluster: Cluster, rows: Int32Array, rowCount: number): Cluster {
  const present = new Uint8Array(rowCount);
  for (let i = 0; i < rows.length; i++) present[rows[i]] = 1;
  return partOf(cluster, rowsOfClass(gather(present, cluster.rows), indices(cluster.rows.length), 1));
}

/** Every cluster's subset as one, for the picture of what EKR did. */
export function mergedSubsets(
  inputs: readonly ClusterRows[],
): Resample & { clusters: { rows: Int32Array; clusterOf: Int32Array } } {
  const { data, rows } = inputs[0];
  const subsets = inputs.flatMap((input) => clusterSubset(input) ?? []);
  const kept = subsets.map((subset) => rowsOfClass(data.labels, subset.rows, 0));
  const grown = subsets.flatMap(({ synthetic }) => synthetic ?? []);
  return {
    rows: kept.reduce(concat, rowsOfClass(data.labels, rows, 1)),
    synthetic: grown.length ? mergedRows(grown, data.columns.length) : undefined,
    clusters: {
      rows: inputs.map(({ cluster }) => cluster.rows).reduce(concat),
      clusterOf: inputs
        .map(({ cluster }, c) => new Int32Array(cluster.rows.length).fill(c) as Int32Array)
        .reduce(concat),
    },
  };
}

function mergedRows(blocks: readonly SyntheticRows[], columnCount: number): SyntheticRows {
  const sources = blocks.map((block) => block.sources).reduce(concat);
  const values = new Float64Array(sources.length * columnCount);
  for (let c = 0, filled = 0; c < columnCount; c++) {
    for (const block of blocks) {
      const { length } = block.sources;
      values.set(block.values.subarray(c * length, (c + 1) * length), filled);
      filled += length;
    }
  }
  return { label: 0, sources, values };
}
