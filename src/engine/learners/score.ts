import type { Column } from '../data/dataset';
import { defineTask, ranges, type Runner } from '../data/task';
import { scoreWith, type Model } from './model';

const ROWS_PER_TASK = 32_768;

const scoreTask = defineTask(
  'score rows',
  ({ model, columns, rows }: { model: Model; columns: readonly Column[]; rows: Int32Array }) =>
    scoreWith(model, columns, rows),
);

/** `scoreWith`, spread over the workers. */
export async function scoreRows(
  model: Model,
  columns: readonly Column[],
  rows: Int32Array,
  run: Runner,
): Promise<Float64Array> {
  const scores = new Float64Array(rows.length);
  await Promise.all(
    ranges(rows.length, ROWS_PER_TASK).map(async ({ start, end }) => {
      scores.set(await run(scoreTask, { model, columns, rows: rows.slice(start, end) }), start);
    }),
  );
  return scores;
}
