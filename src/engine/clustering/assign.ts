import type { Column } from '../data/dataset';
import { Distances } from '../data/distance';
import { forEachPoint, type Encoding } from '../data/encoding';
import type { Points } from '../data/points';
import { nthLeast } from '../data/select';
import { nearestOf } from './k-means';

/** A cluster's rows, each with its squared distance from the centre. */
export interface Members {
  readonly rows: Int32Array;
  readonly distances: Float64Array;
}

/** Puts each row in the cluster of its nearest centre. */
export function assignRows(
  centres: Points,
  encoding: Encoding,
  columns: readonly Column[],
  rows: Int32Array,
): Members[] {
  const toCentres = new Distances(centres);
  const clusterOf = new Int32Array(rows.length);
  const gaps = new Float64Array(rows.length);
  const sizes = new Int32Array(centres.count);
  forEachPoint(encoding, columns, rows, (points, point, position) => {
    const squared = toCentres.from(points, point);
    const cluster = nearestOf(squared, centres.count);
    clusterOf[position] = cluster;
    gaps[position] = squared[cluster];
    sizes[cluster]++;
  });
  const clusters = Array.from(sizes, (size) => ({ rows: new Int32Array(size), distances: new Float64Array(size) }));
  for (let i = rows.length - 1; i >= 0; i--) {
    const cluster = clusters[clusterOf[i]];
    const place = --sizes[clusterOf[i]];
    cluster.rows[place] = rows[i];
    cluster.distances[place] = gaps[i];
  }
  return clusters;
}

/** The `count` rows nearest the centre, in the cluster's order. Of equally near rows the earlier are kept. */
export function innermost({ rows, distances }: Members, count: number): Int32Array {
  if (rows.length <= count) return rows;
  const edge = nthLeast(distances.slice(), count - 1);
  let atEdge = count;
  for (let i = 0; i < rows.length; i++) if (distances[i] < edge) atEdge--;
  const kept = new Int32Array(count);
  for (let i = 0, taken = 0; taken < count; i++) {
    if (distances[i] < edge || (distances[i] === edge && atEdge-- > 0)) kept[taken++] = rows[i];
  }
  return kept;
}
