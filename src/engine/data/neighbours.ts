import { Distances } from './distance';
import type { Points } from './points';
import { sharedFloats } from './shared-memory';
import { defineTask, ranges, type Runner } from './task';

/** Coordinates compared in one task: about a tenth of a second. */
const WORK_PER_TASK = 1e8;
/** Enough to repay laying out the references again in each task. */
const MIN_QUERIES_PER_TASK = 64;

/** Query `q`'s neighbours are at `q * k` to `(q + 1) * k`, nearest first. Of equally near ones the earlier is first. */
export interface Neighbours {
  /** As asked for, or fewer if there are too few references. It can be 0. */
  readonly k: number;
  /** Positions among the references. */
  readonly indices: Int32Array;
  readonly squaredDistances: Float64Array;
}

/**
 * The exact `k` nearest references to each query.
 * @param selves For each query, its own position among the references, which is skipped; −1 if it has none.
 */
export function nearestNeighbours(queries: Points, references: Points, k: number, selves?: Int32Array): Neighbours {
  const found = emptyNeighbours(queries, references, k, selves);
  const distances = new Distances(references);
  for (let query = 0; query < queries.count && found.k > 0; query++) {
    const squared = distances.from(queries, query);
    if (selves && selves[query] >= 0) squared[selves[query]] = Infinity;
    keepNearest(squared, references.count, found, query * found.k);
  }
  return found;
}

function emptyNeighbours(queries: Points, references: Points, wanted: number, selves?: Int32Array): Neighbours {
  const k = Math.max(0, Math.min(wanted, references.count - (selves ? 1 : 0)));
  const squaredDistances = new Float64Array(queries.count * k);
  return { k, indices: new Int32Array(queries.count * k), squaredDistances };
}

/**
 * Writes the `found.k` least of the first `count` distances into `found`, from place `first`.
 * It inserts into a sorted list: after the first few references, almost all fail the one comparison.
 */
export function keepNearest(squared: Float64Array, count: number, found: Neighbours, first: number): void {
  const { k, indices, squaredDistances: best } = found;
  const last = first + k - 1;
  let worst = Infinity;
  for (let place = first; place <= last; place++) best[place] = Infinity;
  for (let reference = 0; reference < count; reference++) {
    if (squared[reference] >= worst) continue;
    const distance = Math.max(0, squared[reference]);
    if (distance >= worst) continue;
    let place = last;
    for (; place > first && best[place - 1] > distance; place--) {
      best[place] = best[place - 1];
      indices[place] = indices[place - 1];
    }
    best[place] = distance;
    indices[place] = reference;
    worst = best[last];
  }
}

const searchTask = defineTask('find neighbours', (search: Parameters<typeof nearestNeighbours>) =>
  nearestNeighbours(...search),
);

/** `nearestNeighbours`, spread over the workers. */
export async function findNeighbours(
  queries: Points,
  references: Points,
  k: number,
  run: Runner,
  selves?: Int32Array,
): Promise<Neighbours> {
  const { width } = queries;
  const found = emptyNeighbours(queries, references, k, selves);
  const parts = ranges(queries.count, Math.max(MIN_QUERIES_PER_TASK, WORK_PER_TASK / (references.values.length + 1)));
  const sent = parts.length > 1 ? inSharedMemory(references) : references;
  await Promise.all(
    parts.map(async ({ start, end }) => {
      const part = { count: end - start, width, values: queries.values.slice(start * width, end * width) };
      const { indices, squaredDistances } = await run(searchTask, [part, sent, k, selves?.slice(start, end)]);
      found.indices.set(indices, start * found.k);
      found.squaredDistances.set(squaredDistances, start * found.k);
    }),
  );
  return found;
}

function inSharedMemory(points: Points): Points {
  const values = sharedFloats(points.values.length);
  values.set(points.values);
  return { ...points, values };
}
