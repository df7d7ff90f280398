import type { Runner } from '../../engine/executor';
import type { Chunk } from '../../io/input/chunks';
import type { Input } from '../../io/input/input';
import { countLineEnds } from '../../io/input/layout';
import { damagedModel } from '../../io/model/model-file';
import type { SavedModel } from '../../io/model/saved-model';
import { shareArrays } from '../../io/model/typed-arrays';
import type { SpecReader } from '../../io/table/spec-reader';
import { scoreBlock, type CsvFormat, type ScoredBlock } from './score-block';

/** Enough to repay sending the model to a worker. With `BLOCKS_IN_FLIGHT` they bound the memory used. */
const CELLS_PER_BLOCK = 150_000;
const LENGTH_PER_BLOCK = 4_000_000;
const BLOCKS_IN_FLIGHT = 12;

export type ScoredChunks = ScoredBlock & { readonly chunks: readonly Chunk[] };

/** Scores an input's rows in order. Workers parse and score some blocks while this thread reads and writes others. */
export async function* scoreInput(
  model: SavedModel,
  { input, reader }: { input: Input; reader: SpecReader },
  format: CsvFormat | undefined,
  run: Runner,
): AsyncGenerator<ScoredChunks> {
  const shared = { layout: input.layout, plans: reader.plans, classifiers: shareArrays(model.classifiers), format };
  const waiting: Promise<ScoredChunks>[] = [];
  const next = async (): Promise<ScoredChunks> => {
    const block = await waiting.shift()!;
    for (const findings of block.findings) reader.accept(findings);
    if (block.probabilities.includes(NaN)) throw damagedModel('it gives some rows no score');
    return block;
  };
  const enqueue = (block: Promise<ScoredChunks>): void => {
    // A fault is thrown when its block's turn comes.
    block.catch(() => {});
    waiting.push(block);
  };
  for await (const { chunks, fault } of blocksOf(input)) {
    enqueue(run(scoreBlock, { ...shared, chunks }).then((block) => ({ ...block, chunks })));
    if (fault) enqueue(Promise.reject(fault));
    if (waiting.length >= BLOCKS_IN_FLIGHT) yield await next();
  }
  while (waiting.length > 0) yield await next();
}

/** A fault in reading ends the last block, since the rows before it may hold an earlier one. */
async function* blocksOf(input: Input): AsyncGenerator<{ chunks: Chunk[]; fault?: Error }> {
  let chunks: Chunk[] = [];
  let [rows, length] = [0, 0];
  try {
    for await (const chunk of input.chunks()) {
      chunks.push(chunk);
      rows += 'rows' in chunk ? chunk.rows.length : countLineEnds(chunk.text);
      length += 'rows' in chunk ? 0 : chunk.text.length;
      if (rows * input.layout.width < CELLS_PER_BLOCK && length < LENGTH_PER_BLOCK) continue;
      yield { chunks };
      [chunks, rows, length] = [[], 0, 0];
    }
    if (chunks.length > 0) yield { chunks };
  } catch (fault) {
    yield { chunks, fault: fault as Error };
  }
}
