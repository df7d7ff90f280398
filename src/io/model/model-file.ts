import { constants } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { InputError } from '../../diagnostics/errors';
import { predictScores } from '../../engine/learners/model';
import { parseDocument } from '../document';
import { cannotRead } from '../input/bytes';
import { saveFile, type SaveOptions } from '../save';
import { savedModelSchema, type SavedModel } from './saved-model';
import { packArrays, unpackArrays } from './typed-arrays';

export async function saveModel(model: SavedModel, path: string, options: SaveOptions = {}): Promise<void> {
  let text;
  try {
    text = JSON.stringify(packArrays(model));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new InputError('The model is over the 512 MB that a model file can hold. Train it with fewer members.');
  }
  await saveFile(path, [text, '\n'], options);
}

/** Reads and checks a model file. Nothing in it is run, and anything but a sound model gets an `InputError`. */
export async function loadModel(path: string): Promise<SavedModel> {
  const foreign = new InputError(
    `${path} is not an EvenKeel model. Choose a *.evenkeel-model.json file, or train one.`,
  );
  const file = await stat(path).catch((error: unknown) => cannotRead(path, error));
  if (!file.isFile() || file.size > constants.MAX_STRING_LENGTH) throw foreign;
  const text = await readFile(path, 'utf8').catch((error: unknown) => cannotRead(path, error));
  const model = parseDocument(text, {
    noun: 'model',
    schemas: [savedModelSchema],
    foreign,
    damaged: damagedModel,
    unpack: unpackArrays,
  });
  if (!partsFit(model)) throw damagedModel('its parts do not fit together');
  return model;
}

/** The schema checks each part alone. Scoring one row shows that the fitted state belongs with these columns. */
function partsFit({ classes, classifiers, columns: specs }: SavedModel): boolean {
  if (classes.length < 2 || classifiers.length !== (classes.length === 2 ? 1 : classes.length)) return false;
  const columns = specs.map((spec) => ({ ...spec, values: Float64Array.of(0) }));
  try {
    return classifiers.every(({ model }) => Number.isFinite(predictScores(model, columns, Int32Array.of(0))[0]));
  } catch {
    return false;
  }
}

export const damagedModel = (cause: string): InputError =>
  new InputError(`This model is damaged: ${cause}. Train it again.`);
