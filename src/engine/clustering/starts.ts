import { Distances } from '../data/distance';
import type { Points } from '../data/points';
import type { Random } from '../data/random';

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
