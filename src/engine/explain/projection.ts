// A two-dimensional PCA picture of what balancing kept, dropped and made.
import type { Column } from '../dataset/dataset';
import { materialise, originsOf, type Resample, type SyntheticRows } from '../dataset/resample';
import type { TrainSet } from '../dataset/train-set';
import { encoder } from '../features/encoder';
import { gather, indices } from '../math/arrays';
import type { Points } from '../math/distances';
import { principalAxes, project } from '../math/pca';
import { Random } from '../math/random';

/** The most points shown of each kind: rare rows, common rows kept, common rows dropped, and synthetic rows. */
const POINTS_PER_STRATUM = 170;
const MAX_COLUMNS = 200;
/** PCA takes time cubic in the coordinates, so it is given only those that vary most. */
const MAX_COORDINATES = 64;

export interface ProjectedRow {
  x: number;
  y: number;
  positive: boolean;
  role: 'kept' | 'dropped' | 'synthetic';
  cluster?: number;
}

/** A sample of what balancing kept, dropped and made, on the first two principal components of its real rows. */
export function projectBalancing(
  { data, rows, seed }: TrainSet,
  example: Resample & { clusters?: { rows: Int32Array; clusterOf: Int32Array } },
): ProjectedRow[] {
  const random = new Random(seed, 'projection');
  const isKept = new Uint8Array(data.labels.length);
  for (const row of example.rows) isKept[row] = 1;
  const real = sampleStrata(rows, (row) => (data.labels[row] ? 2 : isKept[row]), random);
  const drawable = indices(data.columns.length).filter((c) => !data.columns[c].corpus);
  const shown = random.sample(drawable, MAX_COLUMNS).sort();
  const synthetic = example.synthetic && sampleSynthetic(example.synthetic, shown, random);
  const columns = Array.from(shown, (c): Column => data.columns[c]);
  const sample = materialise({ ...data, columns }, { rows: real, synthetic });

  // Clusters are shown in the min-max space where they were found. Other pictures use standard scaling, which outliers
  // do not distort.
  const encoding = encoder.fit({ ...data, columns }, real, example.clusters ? 'unit' : 'standard');
  const points = encoder.apply(encoding, sample.columns, indices(sample.labels.length));
  const variances = centre(points, real.length);
  const widest = indices(points.width)
    .sort((a, b) => variances[b] - variances[a])
    .subarray(0, MAX_COORDINATES);
  const axes = principalAxes({ ...points, count: real.length }, widest).reverse();
  const [xs, ys] = [axes.at(0), axes.at(1)].map((axis) => {
    const along = new Float64Array(points.count);
    return axis ? project(points, axis, along) : along;
  });
  const origins = originsOf({ rows: real, synthetic });
  const clusterOfRow = new Int32Array(data.labels.length).fill(-1);
  example.clusters?.clusterOf.forEach((cluster, i) => (clusterOfRow[example.clusters!.rows[i]] = cluster));
  return Array.from(origins, (row, i) => ({
    x: rounded(xs[i]),
    y: rounded(ys[i]),
    positive: sample.labels[i] === 1,
    role: i >= real.length ? 'synthetic' : isKept[row] ? 'kept' : 'dropped',
    ...(clusterOfRow[row] >= 0 && { cluster: clusterOfRow[row] }),
  }));
}

/** Adding 0 turns −0 into 0, so that the value is the same after a round trip through JSON. */
const rounded = (value: number): number => Math.round(value * 1000) / 1000 + 0;

/** A reservoir sample of each of three strata, in one pass. */
function sampleStrata(rows: Int32Array, stratumOf: (row: number) => number, random: Random): Int32Array {
  const reservoirs: number[][] = [[], [], []];
  const seen = [0, 0, 0];
  for (let i = 0; i < rows.length; i++) {
    const stratum = stratumOf(rows[i]);
    const slot = seen[stratum] < POINTS_PER_STRATUM ? seen[stratum] : random.below(seen[stratum] + 1);
    if (slot < POINTS_PER_STRATUM) reservoirs[stratum][slot] = rows[i];
    seen[stratum]++;
  }
  return Int32Array.from(reservoirs.flat());
}

function sampleSynthetic({ label, sources, values }: SyntheticRows, columns: Int32Array, random: Random) {
  const picked = random.sample(indices(sources.length), POINTS_PER_STRATUM);
  const cells = new Float64Array(picked.length * columns.length);
  columns.forEach((c, i) => cells.set(gather(values.subarray(c * sources.length), picked), i * picked.length));
  return { label, sources: gather(sources, picked), values: cells };
}

/** Moves the origin to the mean of the first `fitted` points, and returns their variance in each coordinate. */
function centre({ count, width, values }: Points, fitted: number): Float64Array {
  return new Float64Array(width).map((_, d) => {
    let sum = 0;
    let squares = 0;
    for (let i = 0; i < fitted; i++) sum += values[i * width + d];
    for (let i = 0; i < count; i++) values[i * width + d] -= sum / fitted;
    for (let i = 0; i < fitted; i++) squares += values[i * width + d] ** 2;
    return squares / fitted;
  });
}
