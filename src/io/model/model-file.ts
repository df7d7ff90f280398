// A saved model: its schema, and how it is written, checked and upgraded from earlier versions.
import { constants } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import * as v from 'valibot';
import { InputError, note } from '../../diagnostics/diagnostic';
import { columnSpecSchema } from '../../engine/dataset/table';
import { applyRecipe, recipeSchema } from '../../engine/features/recipe';
import { modelSchema, predictScores } from '../../engine/learners/model';
import { performanceSchema } from '../../engine/metrics/performance';
import { decisionSchema } from '../../engine/metrics/threshold';
import { datasetSummarySchema } from '../../protocol/report/report';
import { diagnosticsSchema } from '../../protocol/report/result';
import { trainOptionsSchema, type EvaluateOptions } from '../../protocol/run-options';
import { asInThePapers } from '../../protocol/split-options';
import { cannotRead } from '../bytes/file';
import { parseDocument } from '../document';
import { saveFile, type SaveOptions } from '../save';
import { packArrays, rebuilt, unpackArrays } from './typed-arrays';

export const MODEL_VERSION = 2;

/** Holds all that is needed to score new rows and to say where the model came from. It contains no code. */
const savedModelSchema = v.object({
  format: v.literal('evenkeel-model'),
  version: v.literal(MODEL_VERSION),
  createdAt: v.string(),
  method: v.object({ id: v.string(), name: v.string() }),
  /** `encoding` is there only if it was not Unicode. It is then assumed for new files that are not Unicode either. */
  source: v.object({ name: v.string(), sha256: v.string(), encoding: v.optional(v.string()) }),
  /** The target, method and seed are always filled in, so that these options reproduce the model. */
  options: trainOptionsSchema,
  target: v.string(),
  /**
   * The negative and then the positive class, or every class of a multi-class target, as the training file writes them.
   */
  classes: datasetSummarySchema.entries.classes,
  /** The columns that new rows need, and how the features are made from them if they are not used as they are. */
  columns: v.pipe(v.array(columnSpecSchema), v.minLength(1)),
  recipe: v.optional(recipeSchema),
  excluded: v.array(v.object({ name: v.string(), reason: v.string() })),
  giveAways: datasetSummarySchema.entries.giveAways,
  notes: v.array(v.string()),
  diagnostics: diagnosticsSchema,
  /** For each of `columns`, its share of what the model relies on. A very wide table has none. */
  reliance: v.optional(v.array(v.number())),
  /** The column that says when a row happened, with the milliseconds in one of its units if it holds dates. */
  time: v.optional(v.object({ column: columnSpecSchema, unit: v.optional(v.number()) })),
  /**
   * A two-class model has one classifier. A multi-class model has a one-vs-rest classifier for each class. `heldOut`
   * is how it did on training rows that it had not learned from.
   */
  classifiers: v.array(
    v.object({ ...decisionSchema.entries, model: modelSchema, heldOut: v.optional(performanceSchema) }),
  ),
});
export type SavedModel = v.InferOutput<typeof savedModelSchema>;

export async function saveModel(model: SavedModel, path: string, options: SaveOptions = {}): Promise<void> {
  let text;
  try {
    text = JSON.stringify(packArrays(model));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new InputError('model-too-large');
  }
  await saveFile(path, [text, '\n'], options);
}

/** Reads and validates a model file without running anything in it. An invalid file throws an `InputError`. */
export async function loadModel(path: string): Promise<SavedModel> {
  const foreign = new InputError('not-a-model', { file: path });
  const file = await stat(path).catch((error: unknown) => cannotRead(path, error));
  if (!file.isFile() || file.size > constants.MAX_STRING_LENGTH) throw foreign;
  const text = await readFile(path, 'utf8').catch((error: unknown) => cannotRead(path, error));
  const model = parseDocument(text, {
    noun: 'model',
    schemas: [savedModelSchema],
    foreign,
    damage: 'damaged-model',
    upgrade: (json) => unpackArrays(json.version === 1 ? fromVersion1(json) : json),
  });
  if (!partsFit(model)) throw new InputError('damaged-model', { cause: note('model-parts-mismatch') });
  return model;
}

/** Scores one dummy row to check that the classifiers match the columns, which the schema cannot check. */
function partsFit({ classes, classifiers, columns: specs, recipe }: SavedModel): boolean {
  if (classes.length < 2 || classifiers.length !== (classes.length === 2 ? 1 : classes.length)) return false;
  const inputs = specs.map((spec) => ({ ...spec, values: Float64Array.of(spec.holds ? NaN : 0) }));
  try {
    const columns = applyRecipe(recipe, inputs, Float64Array.of(0));
    return classifiers.every(({ model }) => Number.isFinite(predictScores(model, columns, Int32Array.of(0))[0]));
  } catch {
    return false;
  }
}

/**
 * Version 1 knew fewer spellings of cells, and its models must go on reading them as they did. It also had a model
 * kind `rotated`, which is now a pipeline whose transformer is `rotation`. Its default objective was G-mean, and
 * it derived no columns.
 */
function fromVersion1(json: object): unknown {
  const upgraded = rebuilt(json, (part) => {
    if ('spelling' in part) return { ...part, spelling: { ...(part.spelling as object), basic: true } };
    if (!('kind' in part && part.kind === 'rotated' && 'rotation' in part && 'model' in part)) return undefined;
    return { kind: 'pipeline', transformer: 'rotation', state: part.rotation, model: part.model };
  });
  const { options } = json as { options?: EvaluateOptions };
  return { ...(upgraded as object), options: options && { ...asInThePapers(options), derive: false }, version: 2 };
}

/** A job's model, which may be given as the path of its file. */
export async function modelFrom(given: SavedModel | string): Promise<SavedModel> {
  const model = typeof given === 'string' ? await loadModel(given) : given;
  if (model?.format !== 'evenkeel-model') throw new InputError('bad-model-argument');
  return model;
}
