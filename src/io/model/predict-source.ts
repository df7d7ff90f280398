// Streaming a source through a saved model. Workers parse, score and encode some blocks while this thread reads others.
import type { Column } from '../../engine/dataset/dataset';
import type { Executor } from '../../engine/executor';
import { applyRecipe } from '../../engine/features/recipe';
import type { Model } from '../../engine/learners/model';
import { sum } from '../../engine/math/statistics';
import { classify, type Answers } from '../../engine/validation/classifier';
import { decode, encodeRows } from '../formats';
import { mapInOrder } from '../in-order';
import type { EncodedRows, OutputRows, RowEncoder } from '../table-sink';
import type { Batch, Chunk, TableSource } from '../table-source';
import { joinColumns } from '../table/join-columns';
import { scanBySpecs, type ColumnPlan, type Findings, type SpecReader } from '../table/spec-reader';
import type { SavedModel } from './model-file';
import { shareArrays } from './typed-arrays';

/**
 * Chunks go to workers in blocks that are large enough to be worth the cost of sending the model with each. The size of
 * a block and the number in flight limit the memory used.
 */
const CELLS_PER_BLOCK = 150_000;
const LENGTH_PER_BLOCK = 4_000_000;
const BLOCKS_IN_FLIGHT = 12;
/** Of a longer source, an even sample of about this many rows is compared with the model's profiles. */
const ROWS_TALLIED = 20_000;

interface Prediction {
  readonly plans: readonly ColumnPlan[];
  readonly recipe: SavedModel['recipe'];
  readonly classifiers: SavedModel['classifiers'];
  readonly labels: readonly string[];
  readonly encoder?: RowEncoder;
  readonly talliedShare?: number;
}

interface PredictedChunk extends Answers {
  readonly findings: Findings[];
  readonly notes: Batch['notes'];
  /** The output for these rows, if the sink has an encoder. */
  readonly encoded?: EncodedRows;
}

export interface Predicted extends Answers, Pick<PredictedChunk, 'notes'> {
  readonly output: OutputRows | EncodedRows;
}

/** Walking a model to share its arrays takes about as long as scoring a row with it, so it is done once. */
const sharedModels = new WeakMap<Model, Model>();

export function sharedClassifiers({ classifiers }: SavedModel): SavedModel['classifiers'] {
  return classifiers.map(({ model, calibration, threshold }) => {
    if (!sharedModels.has(model)) sharedModels.set(model, shareArrays(model));
    return { model: sharedModels.get(model)!, calibration, threshold };
  });
}

/** Yields each chunk's classes, and its rows for the sink with `probability` and `prediction` added. */
export async function* predictSource(
  model: SavedModel,
  { source, reader, encoder }: { source: TableSource; reader: SpecReader; encoder?: RowEncoder },
  executor: Executor,
): AsyncGenerator<Predicted> {
  const labels = model.classes.map(({ label }) => label);
  const prediction = {
    plans: reader.plans,
    recipe: model.recipe,
    classifiers: sharedClassifiers(model),
    labels,
    encoder,
    talliedShare: source.expectedRows > ROWS_TALLIED ? ROWS_TALLIED / source.expectedRows : undefined,
  };
  const predictBlock = async (chunks: Chunk[]) => ({
    chunks,
    predicted: await executor.run(predictChunks, chunks, prediction),
  });
  // Reading ahead would wait for rows that a live source sends only once it has its answers.
  const inFlight = source.live ? 1 : BLOCKS_IN_FLIGHT;
  for await (const { chunks, predicted } of mapInOrder(blocksOf(source), predictBlock, inFlight)) {
    for (const [i, answers] of predicted.entries()) {
      reader.accept(answers.findings);
      yield {
        chosen: answers.chosen,
        probabilities: answers.probabilities,
        notes: answers.notes,
        output: answers.encoded ?? withAnswers(decode(chunks[i]), answers, labels),
      };
    }
  }
}

/** As `predictSource`, where the features of all the source's rows had to be made at once. */
export async function* predictFeatures(
  model: SavedModel,
  { source, features }: { source: TableSource; features: readonly Column[] },
  executor: Executor,
): AsyncGenerator<Predicted> {
  const labels = model.classes.map(({ label }) => label);
  const classifiers = sharedClassifiers(model);
  let end = 0;
  const predictBlock = async (chunks: Chunk[]) => {
    const batches = chunks.map(decode);
    const start = end;
    end += sum(batches.map(({ lines }) => lines.length));
    const columns = features.map((column) => ({ ...column, values: column.values.subarray(start, end) }));
    return { batches, all: await executor.run(classify, classifiers, columns) };
  };
  for await (const { batches, all } of mapInOrder(blocksOf(source), predictBlock, BLOCKS_IN_FLIGHT)) {
    const take = answersInTurn(all);
    for (const batch of batches) {
      const answers = take(batch.lines.length);
      yield { ...answers, notes: batch.notes, output: withAnswers(batch, answers, labels) };
    }
  }
}

/** Each call takes the answers for the next `count` rows. */
function answersInTurn({ chosen, probabilities }: Answers): (count: number) => Answers {
  let end = 0;
  return (count) => {
    end += count;
    return { chosen: chosen.slice(end - count, end), probabilities: probabilities.slice(end - count, end) };
  };
}

async function* blocksOf(source: TableSource): AsyncGenerator<Chunk[]> {
  let block: Chunk[] = [];
  try {
    for await (const chunk of source.chunks()) {
      block.push(chunk);
      const cells = sum(block.map(({ lineCount }) => lineCount)) * source.columns.length;
      const hasRoom = cells < CELLS_PER_BLOCK && sum(block.map(({ length }) => length)) < LENGTH_PER_BLOCK;
      if (hasRoom && !source.live) continue;
      const full = block;
      block = [];
      yield full;
    }
  } finally {
    // If reading fails, the rows read so far are still scored, because an error in them should be reported first.
    if (block.length > 0) yield block;
  }
}

/** Parses, scores and encodes a block on one thread, so that parsed cells are never copied between threads. */
export function predictChunks(
  chunks: readonly Chunk[],
  { plans, recipe, classifiers, labels, encoder, talliedShare }: Prediction,
): PredictedChunk[] {
  const scans = chunks.map((chunk) => {
    const batch = decode(chunk);
    const tallied = talliedShare && Math.ceil(talliedShare * batch.lines.length);
    return { ...scanBySpecs(batch, plans, tallied), notes: batch.notes };
  });
  const specs = plans.map(({ spec }) => spec);
  const all = classify(
    classifiers,
    applyRecipe(
      recipe,
      joinColumns(
        specs,
        scans.map(({ columns }) => columns),
      ),
    ),
  );
  const take = answersInTurn(all);
  return scans.map(({ columns, findings, notes }, i) => {
    const answers = take(columns[0].values.length);
    // The chunk is decoded again because keeping its parsed cells would take much memory. This is cheap, since its
    // lines can usually be copied to the output without parsing.
    return {
      ...answers,
      findings,
      notes,
      encoded: encoder && encodeRows(encoder, withAnswers(decode(chunks[i]), answers, labels)),
    };
  });
}

export function withAnswers(batch: Batch, { chosen, probabilities }: Answers, labels: readonly string[]): OutputRows {
  return { batch, added: [probabilities, Array.from(chosen, (c) => labels[c])] };
}
