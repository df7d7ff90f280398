// The nearest-neighbour searches that samplers need, spread over workers and bounded in cost.
import { note, type Diagnostic } from '../../diagnostics/diagnostic';
import type { Column } from '../dataset/dataset';
import type { TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { encoder, encodingOf, widthOf, type Encoding } from '../features/encoder';
import { ranges, sharedCopy, sharedFloats, sharedInts } from '../math/arrays';
import { nearestNeighbours } from '../math/neighbours';
import { Random } from '../math/random';

const MIN_CANDIDATES = 200;
const WORK_PER_TASK = 1e8;
/** Each task encodes the candidates again, so tasks are kept large and few. */
const MIN_ROWS_PER_TASK = 128;
const MAX_TASKS = 16;

/** The `k` dataset rows nearest to each row searched for: the i-th row's start at `i * k`, nearest first. */
export interface Neighbourhoods {
  readonly k: number;
  readonly near: Int32Array;
}

interface Search {
  readonly encoding: Encoding;
  readonly columns: readonly Column[];
  readonly rows: Int32Array;
  readonly candidates: Int32Array;
  readonly k: number;
  /** Whether `rows` can be among the candidates. A row is never its own neighbour. */
  readonly overlapping: boolean;
}

export function searchAround(search: Search): Neighbourhoods & { meanDistances: Float64Array } {
  const { encoding, columns, rows, candidates } = search;
  const { k, indices, squaredDistances } = nearestNeighbours(
    encoder.apply(encoding, columns, rows),
    encoder.apply(encoding, columns, candidates),
    search.k,
    search.overlapping ? positionsAmong(candidates, rows) : undefined,
  );
  const meanDistances = new Float64Array(rows.length);
  squaredDistances.forEach((square, i) => (meanDistances[Math.floor(i / k)] += Math.sqrt(square) / k));
  return { k, near: indices.map((position) => candidates[position]), meanDistances };
}

function positionsAmong(candidates: Int32Array, rows: Int32Array): Int32Array {
  const positionOf = new Map(Array.from(rows, (row) => [row, -1]));
  candidates.forEach((row, position) => positionOf.has(row) && positionOf.set(row, position));
  return rows.map((row) => positionOf.get(row) ?? -1);
}

/** Runs `searchAround` on workers. If the search would exceed the budget, it samples the candidates and adds a note. */
export async function neighbourhoodsOf(
  trainSet: TrainSet,
  search: Omit<Search, 'encoding' | 'columns'>,
  executor: Executor,
): Promise<Neighbourhoods & { meanDistances: Float64Array; notes: Diagnostic[] }> {
  const { rows, candidates: all } = search;
  const encoding = await encodingOf(trainSet, executor);
  const width = Math.max(1, widthOf(encoding));
  const cells = Math.min(executor.budget.neighbourWork / rows.length, executor.budget.neighbourCells);
  const affordable = Math.max(MIN_CANDIDATES, Math.floor(cells / width));
  const capped = all.length > affordable;
  const candidates = sharedCopy(capped ? new Random(trainSet.seed, 'neighbours').sample(all, affordable).sort() : all);

  const k = Math.max(0, Math.min(search.k, candidates.length - Number(search.overlapping)));
  const near = sharedInts(rows.length * k);
  const meanDistances = sharedFloats(rows.length);
  const rowsPerTask = Math.max(
    MIN_ROWS_PER_TASK,
    Math.ceil(rows.length / MAX_TASKS),
    WORK_PER_TASK / width / Math.max(MIN_CANDIDATES, candidates.length),
  );
  await Promise.all(
    ranges(rows.length, rowsPerTask).map(async ({ start, end }) => {
      const part = { ...search, encoding, columns: trainSet.data.columns, candidates, rows: rows.slice(start, end) };
      const found = await executor.run(searchAround, part);
      near.set(found.near, start * k);
      meanDistances.set(found.meanDistances, start);
    }),
  );

  return { k, near, meanDistances, notes: capped ? [note('neighbours-capped', { rows: affordable })] : [] };
}
