import { Distances } from '../data/distance';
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
  for (let round = 0; search.assign() > SETTLED * points.count && round < MAX_ROUNDS; round++) search.moveCentres();
  return search.result();
}

/** With Hamerly's bound: a point is measured again only once the centres have moved enough to take it elsewhere. */
class Lloyd {
  private readonly clusterOf: Int32Array;
  /** At least how much farther each point's second nearest centre is than its own. */
  private readonly leads: Float64Array;
  private readonly sums: Float64Array;
  private readonly sizes: Int32Array;

  constructor(
    private readonly points: Points,
    private readonly centres: Points,
  ) {
    this.clusterOf = new Int32Array(points.count).fill(-1);
    this.leads = new Float64Array(points.count);
    this.sums = new Float64Array(centres.values.length);
    this.sizes = new Int32Array(centres.count);
  }

  /** @returns How many points changed cluster. */
  assign(): number {
    const { points, clusterOf, leads } = this;
    const distances = new Distances(this.centres);
    let changed = 0;
    for (let i = 0; i < points.count; i++) {
      if (leads[i] > 0) continue;
      const squared = distances.from(points, i);
      const nearest = nearestOf(squared, distances.count);
      const own = squared[nearest];
      squared[nearest] = Infinity;
      leads[i] = Math.sqrt(Math.abs(squared[nearestOf(squared, distances.count)])) - Math.sqrt(Math.abs(own));
      if (nearest === clusterOf[i]) continue;
      if (clusterOf[i] >= 0) this.count(i, clusterOf[i], -1);
      this.count(i, nearest, 1);
      clusterOf[i] = nearest;
      changed++;
    }
    return changed;
  }

  private count(point: number, cluster: number, sign: number): void {
    const { sums } = this;
    const { width, values } = this.points;
    for (let d = 0; d < width; d++) sums[cluster * width + d] += sign * values[point * width + d];
    this.sizes[cluster] += sign;
  }

  moveCentres(): void {
    const { sums, sizes, clusterOf, leads } = this;
    const { count, width, values } = this.centres;
    const shifts = new Float64Array(count);
    for (let c = 0; c < count; c++) {
      let squared = 0;
      for (let at = c * width; sizes[c] > 0 && at < (c + 1) * width; at++) {
        const mean = sums[at] / sizes[c];
        squared += (mean - values[at]) * (mean - values[at]);
        values[at] = mean;
      }
      shifts[c] = Math.sqrt(squared);
    }
    const [largest, second = 0] = shifts.toSorted().reverse();
    const losses = shifts.map((shift) => shift + (shift === largest ? second : largest));
    for (let i = 0; i < leads.length; i++) leads[i] -= losses[clusterOf[i]];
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
