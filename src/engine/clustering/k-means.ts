import { distanceBetween, Distances } from '../data/distance';
import { pickPoints, type Points } from '../data/points';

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
