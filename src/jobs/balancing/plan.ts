import type { Diagnostic } from '../../diagnostics/diagnostic';
import { oneVsRest } from '../../engine/dataset/dataset';
import type { Resample } from '../../engine/dataset/resample';
import { trainSetOf } from '../../engine/dataset/train-set';
import type { Executor } from '../../engine/executor';
import type { Configured } from '../../engine/hyperparameters';
import { indices, ranges } from '../../engine/math/arrays';
import { deriveSeed, Random } from '../../engine/math/random';
import type { Sampler } from '../../engine/sampling/sampler';
import type { Loaded } from '../loading/load';

/** New rows are drawn in parts, so that they are never all in memory. */
const CELLS_PER_DRAW = 2e6;

/** Rows to add: the row that each is made from and, unless they are copies, their features column by column. */
interface NewRows {
  readonly sources: Int32Array;
  readonly values?: Float64Array;
}

/** What is to be done to each class. Rows are positions among the rows of the dataset. */
export interface Balancing {
  readonly classes: { label: string; before: number; after: number }[];
  readonly removed: Int32Array[];
  readonly additions: (() => NewRows)[];
  readonly notes: Diagnostic[];
}

/**
 * Plans how to bring every class to at least `ratio` times the size of the largest. An oversampler grows each small
 * class against all other rows. An undersampler shrinks each large class against the smallest class.
 */
export async function planBalancing(
  { data, summary }: Loaded,
  { sampler: { step: sampler, options }, ratio, seed }: { sampler: Configured<Sampler>; ratio: number; seed: number },
  executor: Executor,
): Promise<Balancing> {
  const { columns, labels: classOf } = data;
  const sizes = summary.classes.map(({ rows }) => rows);
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const growing = sampler.direction === 'over';
  const classes = summary.classes.map(({ label, rows }) => {
    const after = growing ? Math.max(rows, Math.round(most * ratio)) : Math.min(rows, Math.round(least / ratio));
    return { label, before: rows, after };
  });

  const balancing: Balancing = { classes, removed: [], additions: [], notes: [] };
  const all = indices(classOf.length);
  for (const [c, { before, after }] of classes.entries()) {
    if (after === before) continue;
    const rare = growing ? c : sizes.indexOf(least);
    const rows = growing ? all : all.filter((row) => classOf[row] === c || classOf[row] === rare);
    const trainSet = trainSetOf(oneVsRest(data, rare), rows, deriveSeed(seed, c));
    const { plan, notes } = await sampler.plan(trainSet, options, executor);
    balancing.notes.push(...notes);
    const draw = (positives: number, negatives: number, part = 0): Resample =>
      sampler.draw(trainSet, plan, rows, { positives, negatives }, new Random(trainSet.seed, sampler.id, part));

    if (!growing) {
      balancing.removed.push(without(rows, draw(least, after).rows, classOf.length));
      continue;
    }
    for (const { start, end } of ranges(after - before, CELLS_PER_DRAW / columns.length)) {
      balancing.additions.push(() => {
        const drawn = draw(before + end - start, rows.length - before, start);
        return drawn.synthetic ?? { sources: drawn.rows.subarray(rows.length) };
      });
    }
  }
  return balancing;
}

function without(rows: Int32Array, kept: Int32Array, rowCount: number): Int32Array {
  const isKept = new Uint8Array(rowCount);
  for (const row of kept) isKept[row] = 1;
  return rows.filter((row) => !isKept[row]);
}
