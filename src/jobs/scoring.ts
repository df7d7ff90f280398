import { indices, type Column } from '../engine/data/dataset';
import type { Runner } from '../engine/data/task';
import { calibrate } from '../engine/evaluation/calibration';
import { chooseClasses } from '../engine/evaluation/multi-class';
import { scoreRows } from '../engine/learners/score';
import { recordsOf, type Chunk } from '../formats/input/chunks';
import type { Input } from '../formats/input/input';
import type { RecordBatch } from '../formats/input/layout';
import { damagedModel } from '../formats/model/model-file';
import type { SavedModel } from '../formats/model/saved-model';
import { shareArrays } from '../formats/model/typed-arrays';
import type { SpecReader } from '../formats/table/spec-reader';

/** Enough to repay sending the model to a worker. With `BLOCKS_IN_FLIGHT` it bounds the memory used. */
const CELLS_PER_BLOCK = 150_000;
const BLOCKS_IN_FLIGHT = 4;

/** What the caller keeps of a chunk's rows until they are scored: one item each. */
export type Keeper<Kept> = (chunk: Chunk, batch: RecordBatch) => Kept[];

export interface ScoredBlock<Kept> {
  readonly rows: Kept[];
  /** Each row's class, as a position in the model's `classes`. */
  readonly chosen: Uint8Array;
  /** Of the positive class or, with more than two, of the chosen one. */
  readonly probabilities: Float64Array;
}

/** Scores an input's rows in order. Workers score some blocks while this thread reads and writes others. */
export async function* scoreInput<Kept>(
  model: SavedModel,
  { input, reader }: { input: Input; reader: SpecReader },
  keep: Keeper<Kept>,
  run: Runner,
): AsyncGenerator<ScoredBlock<Kept>> {
  const classifiers = shareArrays(model.classifiers);
  const waiting: Promise<ScoredBlock<Kept>>[] = [];
  for await (const { rows, columns } of blocksOf(input, reader, keep)) {
    const scored = classify(classifiers, columns, run).then((answers) => ({ ...answers, rows }));
    // A fault is thrown when its block's turn comes.
    scored.catch(() => {});
    waiting.push(scored);
    if (waiting.length === BLOCKS_IN_FLIGHT) yield await waiting.shift()!;
  }
  yield* waiting;
}

async function* blocksOf<Kept>(input: Input, reader: SpecReader, keep: Keeper<Kept>) {
  let rows: Kept[] = [];
  let parts: Column[][] = [];
  for await (const chunk of input.chunks()) {
    const batch = recordsOf(chunk, input.layout);
    if (batch.rows.length === 0) continue;
    parts.push(reader.read(batch));
    rows = rows.concat(keep(chunk, batch));
    if (rows.length * input.layout.width < CELLS_PER_BLOCK) continue;
    yield { rows, columns: endToEnd(parts, rows.length) };
    [rows, parts] = [[], []];
  }
  if (rows.length > 0) yield { rows, columns: endToEnd(parts, rows.length) };
}

function endToEnd(parts: Column[][], rowCount: number): Column[] {
  const cells = new Float64Array(rowCount * parts[0].length);
  let filled = 0;
  return parts[0].map((column, c) => {
    for (const part of parts) {
      cells.set(part[c].values, filled);
      filled += part[c].values.length;
    }
    return { ...column, values: cells.subarray(filled - rowCount, filled) };
  });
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
