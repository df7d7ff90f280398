// The reasons for new rows' probabilities, against what the model remembers of its training table.
import { note, type Diagnostic } from '../../diagnostics/diagnostic';
import type { Column } from '../../engine/dataset/dataset';
import type { Executor } from '../../engine/executor';
import { medianIn, typicalCells } from '../../engine/explain/background';
import { BACKGROUND_ROWS, columnsAt } from '../../engine/explain/shapley';
import { applyRecipe } from '../../engine/features/recipe';
import { indices } from '../../engine/math/arrays';
import { Random } from '../../engine/math/random';
import { decode } from '../../io/formats';
import type { SavedModel } from '../../io/model/model-file';
import { sharedClassifiers } from '../../io/model/predict-source';
import type { Batch, Chunk, TableSource } from '../../io/table-source';
import { joinColumns } from '../../io/table/join-columns';
import { scanBySpecs, type SpecReader } from '../../io/table/spec-reader';
import { HEAD_ROWS } from '../../io/typed/typed-source';
import { defaultOf } from '../../protocol/run-options';
import { mediansOf, reasonsFor } from '../evaluation/reasons';
import type { ScoredRows } from './scored-rows';

export interface Explainer {
  reasons(rows: ScoredRows, executor: Executor): Promise<string[][]>;
  /** Texts that a reason can hold and the scored table may not. */
  readonly vocabulary: string[];
  readonly diagnostics: Diagnostic[];
}

/** @param features For a model with history, those of all the source's rows. */
export async function explainerFor(
  saved: SavedModel,
  { source, reader, features }: { source: TableSource; reader: SpecReader; features?: readonly Column[] },
  most: number,
): Promise<Explainer> {
  const { columns: specs, recipe, options } = saved;
  const { seed = defaultOf('seed') } = options;
  const [{ model, calibration }] = sharedClassifiers(saved);
  const inputsOf = (batch: Batch): Column[] => scanBySpecs(batch, reader.plans).columns;
  const profiled = new Map(specs.map((spec) => [spec.name, spec.profile]));
  const unprofiled = (recipe?.steps ?? specs).filter(({ name, kind }) => kind !== 'text' && !profiled.get(name));
  const random = new Random(seed, 'background');
  const batches = async (): Promise<Batch[]> =>
    unprofiled.length > 0 && !source.once ? sampleOf(source, random) : [source.head(HEAD_ROWS)];
  const sample = features ?? applyRecipe(recipe, joinColumns(specs, (await batches()).map(inputsOf)));

  const drawn = random.sample(indices(sample[0].values.length), BACKGROUND_ROWS);
  const usual = mediansOf(sample);
  const typical = sample.map((column, c) => {
    const profile = profiled.get(column.name);
    // A text is compared with no text, so that its share is that of its words.
    if (!profile)
      return Float64Array.from(indices(BACKGROUND_ROWS), (i) =>
        column.corpus ? NaN : column.values[drawn[i % drawn.length]],
      );
    usual[c] = medianIn(profile);
    return typicalCells(column, profile, BACKGROUND_ROWS, new Random(seed, 'background', column.name));
  });

  return {
    vocabulary: sample.flatMap(({ name, levels }) => [name, ...levels]),
    diagnostics: [
      note('reasons-not-causes'),
      ...(unprofiled.length > 0 ? [note('reasons-against-file', { columns: unprofiled.map(({ name }) => name) })] : []),
    ],
    reasons({ batch, positions }, executor) {
      const inputs = inputsOf(batch);
      const columns = features ? columnsAt(features, positions) : applyRecipe(recipe, inputs);
      const background = columns.map((column, c) => ({ ...column, values: typical[c] }));
      return reasonsFor({ model, calibration, columns, background, seed }, { specs, usual, inputs }, most, executor);
    },
  };
}

/** Chunks from all over a source, since its first rows may all be of one day or one branch. */
async function sampleOf(source: TableSource, random: Random): Promise<Batch[]> {
  const kept: Chunk[] = [];
  let seen = 0;
  for await (const chunk of source.chunks()) {
    const place = seen++ < BACKGROUND_ROWS ? kept.length : random.below(seen);
    if (place < BACKGROUND_ROWS) kept[place] = chunk;
  }
  return kept.map(decode);
}
