// Exact k-nearest-neighbour search by brute force.
import { Distances, type Points } from './distances';

/** Query `q`'s neighbours are at `q * k` to `(q + 1) * k`, nearest first. Of equally near ones the earlier is first. */
export interface Neighbours {
  /** The number of neighbours asked for, or fewer if there are too few references. It can be 0. */
  readonly k: number;
  /** Positions among the references. */
  readonly indices: Int32Array;
  readonly squaredDistances: Float64Array;
}

/**
 * The exact `wanted` nearest references to each query.
 * @param selves For each query, its own position among the references, which is skipped; −1 if it has none.
 */
export function nearestNeighbours(
  queries: Points,
  references: Points,
  wanted: number,
  selves?: Int32Array,
): Neighbours {
  return neighboursAmong(queries, new Distances(references), wanted, selves);
}

/** `nearestNeighbours`, for references that are searched again and again. */
export function neighboursAmong(
  queries: Points,
  references: Distances,
  wanted: number,
  selves?: Int32Array,
): Neighbours {
  const k = Math.max(0, Math.min(wanted, references.count - (selves ? 1 : 0)));
  const found = {
    k,
    indices: new Int32Array(queries.count * k),
    squaredDistances: new Float64Array(queries.count * k),
  };
  for (let query = 0; query < queries.count && k > 0; query++) {
    const squared = references.from(queries, query);
    if (selves && selves[query] >= 0) squared[selves[query]] = Infinity;
    keepNearest(squared, references.count, found, query * k);
  }
  return found;
}

/** Keeps the k nearest in a sorted list. After the first few references, most are rejected by a single comparison. */
function keepNearest(squared: Float64Array, count: number, found: Neighbours, first: number): void {
  const { k, indices, squaredDistances: best } = found;
  const last = first + k - 1;
  let worst = Infinity;
  for (let reference = 0, end = first; reference < count; reference++) {
    const distance = Math.abs(squared[reference]);
    if (distance >= worst) continue;
    let place = end <= last ? end++ : last;
    for (; place > first && best[place - 1] > distance; place--) {
      best[place] = best[place - 1];
      indices[place] = indices[place - 1];
    }
    best[place] = distance;
    indices[place] = reference;
    if (end > last) worst = best[last];
  }
}
