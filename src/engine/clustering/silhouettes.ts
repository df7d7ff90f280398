// Silhouette coefficients (Rousseeuw, 1987).
import { gather, indices } from '../math/arrays';
import { Distances, pickPoints, type Points } from '../math/distances';

/**
 * Each point's silhouette under each of several clusterings of the same points. It is 0 for a point alone in its
 * cluster, and when there is only one cluster.
 *
 * Each pair of points is measured only once. Points that share a cluster in every clustering form a "cell". There are
 * few cells, so distances are summed by cell, and each clustering then adds up the sums of its clusters' cells.
 */
export function silhouettes(points: Points, clusterings: readonly Int32Array[]): Float64Array[] {
  const compare = (a: number, b: number): number => {
    for (const clusterOf of clusterings) if (clusterOf[a] !== clusterOf[b]) return clusterOf[a] - clusterOf[b];
    return 0;
  };
  const order = indices(points.count).sort(compare);
  const cellStarts = indices(points.count).filter((i) => i === 0 || compare(order[i - 1], order[i]) !== 0);
  const sums = distanceSums(pickPoints(points, order), cellStarts);
  return clusterings.map((clusterOf) => {
    const sorted = fromSums(sums, cellStarts, gather(clusterOf, order));
    const values = new Float64Array(points.count);
    for (let i = 0; i < order.length; i++) values[order[i]] = sorted[i];
    return values;
  });
}

/** At `cell * count + point`, the summed distance from the point to the cell's points. */
function distanceSums(points: Points, cellStarts: Int32Array): Float64Array {
  const { count } = points;
  const distances = new Distances(points);
  const sums = new Float64Array(cellStarts.length * count);
  for (let point = 0, ownCell = -1; point < count; point++) {
    if (point === cellStarts[ownCell + 1]) ownCell++;
    addEarlierPoints(distances.from(points, point, point), point, ownCell, cellStarts, sums, count);
  }
  return sums;
}

function addEarlierPoints(
  squared: Float64Array,
  point: number,
  ownCell: number,
  cellStarts: Int32Array,
  sums: Float64Array,
  count: number,
): void {
  const own = ownCell * count;
  for (let cell = 0; cell <= ownCell; cell++) {
    const end = cell < ownCell ? cellStarts[cell + 1] : point;
    let sum = 0;
    for (let other = cellStarts[cell]; other < end; other++) {
      const distance = Math.sqrt(Math.abs(squared[other]));
      sum += distance;
      sums[own + other] += distance;
    }
    sums[cell * count + point] += sum;
  }
}

function fromSums(cellSums: Float64Array, cellStarts: Int32Array, clusterOf: Int32Array): Float64Array {
  const count = clusterOf.length;
  const sizes = clusterSizes(clusterOf);
  const sums = new Float64Array(sizes.length * count);
  const values = new Float64Array(count);
  cellStarts.forEach((start, cell) => addRange(cellSums, cell * count, sums, clusterOf[start] * count, count));
  for (let point = 0; point < count; point++) values[point] = silhouetteOf(point, clusterOf[point], sums, sizes, count);
  return values;
}

function addRange(from: Float64Array, fromStart: number, to: Float64Array, toStart: number, count: number): void {
  for (let i = 0; i < count; i++) to[toStart + i] += from[fromStart + i];
}

function silhouetteOf(point: number, own: number, sums: Float64Array, sizes: number[], count: number): number {
  const within = sums[own * count + point] / (sizes[own] - 1);
  let between = Infinity;
  for (let c = 0; c < sizes.length; c++) {
    if (c !== own && sizes[c] > 0) between = Math.min(between, sums[c * count + point] / sizes[c]);
  }
  // A lone point or a single cluster gives NaN here, which becomes 0.
  return (between - within) / Math.max(between, within) || 0;
}

export function clusterSizes(clusterOf: ArrayLike<number>): number[] {
  const sizes: number[] = [];
  for (let i = 0; i < clusterOf.length; i++) {
    while (sizes.length <= clusterOf[i]) sizes.push(0);
    sizes[clusterOf[i]]++;
  }
  return sizes;
}
