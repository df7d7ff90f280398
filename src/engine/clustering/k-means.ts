// k-means: Lloyd's algorithm with Elkan's bounds (2003), started by k-means++ (Arthur and Vassilvitskii, 2007).
import type { Column } from '../dataset/dataset';
import { forEachPoint, type Encoding } from '../features/encoder';
import { distanceBetween, Distances, pickPoints, type Points } from '../math/distances';
import type { Random } from '../math/random';
import { nthLeast } from '../math/sorting';

const MAX_ROUNDS = 100;
/** The search ends with the first round in which no more than this share of the points changes cluster. */
const TOLERANCE = 0.005;

/** Candidates tried for each starting centre. */
const LOCAL_TRIALS = 3;
/** Squared distances below this are rounding error. */
const SAME_POINT = 1e-12;

export interface Clusters {
  /** Every centre has at least one point. */
  readonly centres: Points;
  readonly clusterOf: Int32Array;
}

/** A cluster's rows, each with its squared distance from the centre. */
export interface Cluster {
  readonly rows: Int32Array;
  readonly distances: Float64Array;
}

/** Lloyd's algorithm from the points at `starts`. */
export function kMeans(points: Points, starts: Int32Array): Clusters {
  const search = new Lloyd(points, pickPoints(points, starts));
  for (let round = 0; round < MAX_ROUNDS; round++) {
    search.moveCentres();
    if (search.reassign() <= TOLERANCE * points.count) break;
  }
  return search.result();
}

/** Elkan's bounds skip a point's distance to a centre unless that centre may have become the nearest. */
class Lloyd {
  private readonly clusterOf: Int32Array;
  /** An upper bound on each point's distance from its own centre. */
  private readonly upperBounds: Float64Array;
  /** A lower bound on each point's distance from each centre, at `point * k + centre`. */
  private readonly lowerBounds: Float64Array;
  /** How far each centre last moved. */
  private readonly shifts: Float64Array;
  private readonly sums: Float64Array;
  private readonly sizes: Int32Array;

  constructor(
    private readonly points: Points,
    private readonly centres: Points,
  ) {
    const k = centres.count;
    this.clusterOf = new Int32Array(points.count);
    this.upperBounds = new Float64Array(points.count);
    this.lowerBounds = new Float64Array(points.count * k);
    this.shifts = new Float64Array(k);
    this.sums = new Float64Array(centres.values.length);
    this.sizes = new Int32Array(k);
    const distances = new Distances(centres);
    for (let i = 0; i < points.count; i++) this.assign(i, distances.from(points, i));
  }

  private assign(point: number, squared: Float64Array): void {
    const k = this.centres.count;
    const nearest = argMin(squared, k);
    for (let c = 0; c < k; c++) this.lowerBounds[point * k + c] = Math.sqrt(Math.abs(squared[c]));
    this.upperBounds[point] = this.lowerBounds[point * k + nearest];
    this.clusterOf[point] = nearest;
    this.count(point, nearest, 1);
  }

  /** @returns How many points changed cluster. */
  reassign(): number {
    const { clusterOf } = this;
    let changed = 0;
    for (let i = 0; i < clusterOf.length; i++) {
      const nearest = this.nearestCentre(i);
      if (nearest === clusterOf[i]) continue;
      this.count(i, clusterOf[i], -1);
      this.count(i, nearest, 1);
      clusterOf[i] = nearest;
      changed++;
    }
    return changed;
  }

  private nearestCentre(point: number): number {
    const { points, centres, lowerBounds, shifts } = this;
    const first = point * centres.count;
    const own = this.clusterOf[point];
    let nearest = own;
    let upperBound = this.upperBounds[point] + shifts[own];
    let exact = false;
    for (let c = 0; c < shifts.length; c++) {
      if ((lowerBounds[first + c] -= shifts[c]) >= upperBound || c === own) continue;
      if (!exact) {
        upperBound = lowerBounds[first + own] = distanceBetween(points, point, centres, own);
        exact = true;
        if (lowerBounds[first + c] >= upperBound) continue;
      }
      lowerBounds[first + c] = distanceBetween(points, point, centres, c);
      if (lowerBounds[first + c] >= upperBound) continue;
      upperBound = lowerBounds[first + c];
      nearest = c;
    }
    this.upperBounds[point] = upperBound;
    return nearest;
  }

  private count(point: number, cluster: number, sign: number): void {
    const { sums } = this;
    const { width, values } = this.points;
    for (let d = 0; d < width; d++) sums[cluster * width + d] += sign * values[point * width + d];
    this.sizes[cluster] += sign;
  }

  moveCentres(): void {
    const { sums, sizes, shifts } = this;
    const { count, width, values } = this.centres;
    for (let c = 0; c < count; c++) {
      let squared = 0;
      for (let at = c * width; sizes[c] > 0 && at < (c + 1) * width; at++) {
        const mean = sums[at] / sizes[c];
        squared += (mean - values[at]) * (mean - values[at]);
        values[at] = mean;
      }
      shifts[c] = Math.sqrt(squared);
    }
  }

  /** Centres that lost all their points are dropped. */
  result(): Clusters {
    const kept: number[] = [];
    const renumbered = this.sizes.map((size, c) => (size > 0 ? kept.push(c) - 1 : -1));
    const centres = pickPoints(this.centres, Int32Array.from(kept));
    return { centres, clusterOf: this.clusterOf.map((c) => renumbered[c]) };
  }
}

/** The index of the smallest of the first `count` distances. In a tie it is the first. */
function argMin(squared: Float64Array, count: number): number {
  let nearest = 0;
  for (let c = 1; c < count; c++) if (squared[c] < squared[nearest]) nearest = c;
  return nearest;
}

/**
 * Greedy k-means++: the positions of `k` spread-out points, or of fewer if there are fewer distinct ones. Any prefix of
 * the result is a valid start for a smaller k.
 */
export function startingCentres(points: Points, k: number, random: Random): Int32Array {
  const distances = new Distances(points);
  const chosen: number[] = [];
  const minDistances = new Float64Array(points.count).fill(Infinity);
  const trial = new Float64Array(points.count);
  const best = new Float64Array(points.count);
  for (let total = Infinity; chosen.length < k && total > 0;) {
    let least = Infinity;
    let winner = 0;
    for (let t = 0; t < (chosen.length ? LOCAL_TRIALS : 1); t++) {
      const candidate = chosen.length ? pointAt(minDistances, random.uniform() * total) : random.below(points.count);
      const potential = updateMinDistances(minDistances, distances.from(points, candidate), trial);
      if (potential >= least) continue;
      [least, winner] = [potential, candidate];
      best.set(trial);
    }
    chosen.push(winner);
    minDistances.set(best);
    total = least;
  }
  return Int32Array.from(chosen);
}

/** The point at which the running sum of `minDistances` passes `target`. */
function pointAt(minDistances: Float64Array, target: number): number {
  let point = 0;
  for (let sum = minDistances[0]; sum <= target && point < minDistances.length - 1;) sum += minDistances[++point];
  return point;
}

function updateMinDistances(minDistances: Float64Array, squared: Float64Array, updated: Float64Array): number {
  let total = 0;
  for (let i = 0; i < minDistances.length; i++) {
    updated[i] = squared[i] < SAME_POINT ? 0 : squared[i] < minDistances[i] ? squared[i] : minDistances[i];
    total += updated[i];
  }
  return total;
}

/** Puts each row in the cluster of its nearest centre. */
export function assignRows(
  centres: Points,
  encoding: Encoding,
  columns: readonly Column[],
  rows: Int32Array,
): Cluster[] {
  const toCentres = new Distances(centres);
  const clusterOf = new Int32Array(rows.length);
  const minDistances = new Float64Array(rows.length);
  const sizes = new Int32Array(centres.count);
  forEachPoint(encoding, columns, rows, (points, point, position) => {
    const squared = toCentres.from(points, point);
    const cluster = argMin(squared, centres.count);
    clusterOf[position] = cluster;
    minDistances[position] = squared[cluster];
    sizes[cluster]++;
  });
  const clusters = Array.from(sizes, (size) => ({ rows: new Int32Array(size), distances: new Float64Array(size) }));
  for (let i = rows.length - 1; i >= 0; i--) {
    const cluster = clusters[clusterOf[i]];
    const position = --sizes[clusterOf[i]];
    cluster.rows[position] = rows[i];
    cluster.distances[position] = minDistances[i];
  }
  return clusters;
}

/** The `count` rows nearest the centre, in the cluster's order. Of equally near rows the earlier are kept. */
export function innermost({ rows, distances }: Cluster, count: number): Int32Array {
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
