import { indices, type Column } from '../engine/data/dataset';
import type { Runner } from '../engine/data/task';
import { calibrate } from '../engine/evaluation/calibration';
import { chooseClasses } from '../engine/evaluation/multi-class';
import { scoreRows } from '../engine/learners/score';
import type { RecordBatch } from '../formats/input/layout';
import { damagedModel } from '../formats/model/model-file';
import type { SavedModel } from '../formats/model/saved-model';
import { shareArrays } from '../formats/model/typed-arrays';
import type { SpecReader } from '../formats/table/spec-reader';

/** Enough to repay sending the model to a worker. With `BLOCKS_IN_FLIGHT` it bounds the memory used. */
const CELLS_PER_BLOCK = 100_000;
const BLOCKS_IN_FLIGHT = 4;

export interface ScoredBlock {
  readonly rows: string[][];
  /** Each row's class, as a position in the model's `classes`. */
  readonly chosen: Uint8Array;
  /** Of the positive class or, with more than two, of the chosen one. */
  readonly probabilities: Float64Array;
}

/** Scores a stream of records in order. Workers score some blocks while this thread reads and writes others. */
export async function* scoreBatches(
  model: SavedModel,
  batches: AsyncIterable<RecordBatch>,
  reader: SpecReader,
  run: Runner,
): AsyncGenerator<ScoredBlock> {
  const classifiers = shareArrays(model.classifiers);
  const waiting: Promise<ScoredBlock>[] = [];
  for await (const block of inBlocks(batches)) {
    const scored = classify(classifiers, reader.read(block), run).then((answers) => ({ ...answers, rows: block.rows }));
    // A fault is thrown when its block's turn comes.
    scored.catch(() => {});
    waiting.push(scored);
    if (waiting.length === BLOCKS_IN_FLIGHT) yield await waiting.shift()!;
  }
  yield* waiting;
}

async function* inBlocks(batches: AsyncIterable<RecordBatch>): AsyncGenerator<RecordBatch> {
  let block: RecordBatch = { rows: [], lines: [] };
  for await (const { rows, lines } of batches) {
    block = { rows: block.rows.concat(rows), lines: block.lines.concat(lines) };
    if (block.rows.length * rows[0].length < CELLS_PER_BLOCK) continue;
    yield block;
    block = { rows: [], lines: [] };
  }
  if (block.rows.length > 0) yield block;
}

async function classify(classifiers: SavedModel['classifiers'], columns: Column[], run: Runner) {
  const rows = indices(columns[0].values.length);
  const byClass = await Promise.all(
    classifiers.map(async ({ model, calibration }) =>
      calibrate(calibration, await scoreRows(model, columns, rows, run)),
    ),
  );
  if (byClass.some((probabilities) => probabilities.includes(NaN))) throw damagedModel('it gives some rows no score');
  const thresholds = classifiers.map(({ threshold }) => threshold);
  if (classifiers.length === 1) {
    return { chosen: Uint8Array.from(byClass[0], (p) => Number(p >= thresholds[0])), probabilities: byClass[0] };
  }
  const chosen = chooseClasses(byClass, thresholds);
  return { chosen, probabilities: Float64Array.from(chosen, (c, row) => byClass[c][row]) };
}
