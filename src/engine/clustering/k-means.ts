// k-means: Lloyd's algorithm with Elkan's bounds (2003), started by k-means++ (Arthur and Vassilvitskii, 2007).
import type { Column } from '../dataset/dataset';
import { forEachPoint, type Encoding } from '../features/encoder';
import { distanceBetween, Distances, pickPoints, type Points } from '../math/distances';
import type { Random } from '../math/random';
import { nthLeast } from '../math/sorting';

const MAX_ROUNDS = 100;
/** The search ends with the first round in which no more than this share of the points changes cluster. */
const SETTLED = 0.005;

export interface Clusters {
  /** Each is the nearest centre of at least one point. */
  readonly centres: Points;
  readonly clusterOf: Int32Array;
}

/** Lloyd's algorithm from the points at `starts`. */
export function kMeans(points: Points, starts: Int32Array): Clusters {
  const search = new Lloyd(points, pickPoints(points, starts));
  for (let round = 0; round < MAX_ROUNDS; round++) {
    search.moveCentres();
    if (search.reassign() <= SETTLED * points.count) break;
  }
  return search.result();
}

/** With Elkan's bounds: a point is measured against a centre again only once that one may have become the nearest. */
class Lloyd {
  private readonly clusterOf: Int32Array;
  /** At most each point's distance from its own centre. */
  private readonly ceilings: Float64Array;
  /** At least each point's distance from each centre, point by point. */
  private readonly floors: Float64Array;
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
    this.ceilings = new Float64Array(points.count);
    this.floors = new Float64Array(points.count * k);
    this.shifts = new Float64Array(k);
    this.sums = new Float64Array(centres.values.length);
    this.sizes = new Int32Array(k);
    const distances = new Distances(centres);
    for (let i = 0; i < points.count; i++) this.place(i, distances.from(points, i));
  }

  private place(point: number, squared: Float64Array): void {
    const k = this.centres.count;
    const nearest = nearestOf(squared, k);
    for (let c = 0; c < k; c++) this.floors[point * k + c] = Math.sqrt(Math.abs(squared[c]));
    this.ceilings[point] = this.floors[point * k + nearest];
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
    const { points, centres, floors, shifts } = this;
    const first = point * centres.count;
    const own = this.clusterOf[point];
    let nearest = own;
    let ceiling = this.ceilings[point] + shifts[own];
    let exact = false;
    for (let c = 0; c < shifts.length; c++) {
      if ((floors[first + c] -= shifts[c]) >= ceiling || c === own) continue;
      if (!exact) {
        ceiling = floors[first + own] = distanceBetween(points, point, centres, own);
        exact = true;
        if (floors[first + c] >= ceiling) continue;
      }
      floors[first + c] = distanceBetween(points, point, centres, c);
      if (floors[first + c] >= ceiling) continue;
      ceiling = floors[first + c];
      nearest = c;
    }
    this.ceilings[point] = ceiling;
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

  /** Without the centres that lost all their points. */
  result(): Clusters {
    const kept: number[] = [];
    const renumbered = this.sizes.map((size, c) => (size > 0 ? kept.push(c) - 1 : -1));
    const centres = pickPoints(this.centres, Int32Array.from(kept));
    return { centres, clusterOf: this.clusterOf.map((c) => renumbered[c]) };
  }
}

/** The place of the least of the first `count` distances; of equal ones, the first. */
export function nearestOf(squared: Float64Array, count: number): number {
  let nearest = 0;
  for (let c = 1; c < count; c++) if (squared[c] < squared[nearest]) nearest = c;
  return nearest;
}

/** Candidates tried for each starting centre. */
const TRIALS = 3;
/** Squared distances below this are rounding error. */
const SAME_POINT = 1e-12;

/**
 * Greedy k-means++: the positions of `k` spread-out points, or of fewer if there are fewer distinct ones.
 * The first few of them are the start for a smaller k.
 */
export function startingCentres(points: Points, k: number, random: Random): Int32Array {
  const distances = new Distances(points);
  const chosen: number[] = [];
  const gaps = new Float64Array(points.count).fill(Infinity);
  const trial = new Float64Array(points.count);
  const best = new Float64Array(points.count);
  for (let total = Infinity; chosen.length < k && total > 0;) {
    let least = Infinity;
    let winner = 0;
    for (let t = 0; t < (chosen.length ? TRIALS : 1); t++) {
      const candidate = chosen.length ? pointAt(gaps, random.uniform() * total) : random.below(points.count);
      const left = narrowGaps(gaps, distances.from(points, candidate), trial);
      if (left >= least) continue;
      [least, winner] = [left, candidate];
      best.set(trial);
    }
    chosen.push(winner);
    gaps.set(best);
    total = least;
  }
  return Int32Array.from(chosen);
}

/** The point at which the running sum of `gaps` passes `target`. */
function pointAt(gaps: Float64Array, target: number): number {
  let point = 0;
  for (let sum = gaps[0]; sum <= target && point < gaps.length - 1;) sum += gaps[++point];
  return point;
}

function narrowGaps(gaps: Float64Array, squared: Float64Array, narrowed: Float64Array): number {
  let total = 0;
  for (let i = 0; i < gaps.length; i++) {
    narrowed[i] = squared[i] < SAME_POINT ? 0 : squared[i] < gaps[i] ? squared[i] : gaps[i];
    total += narrowed[i];
  }
  return total;
}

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
