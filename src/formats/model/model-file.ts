import { constants } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import * as v from 'valibot';
import { InputError, messageOf } from '../../engine/data/errors';
import { scoreWith } from '../../engine/learners/model';
import { saveFile, type SaveOptions } from '../save';
import { MODEL_VERSION, savedModelSchema, type SavedModel } from './saved-model';
import { packArrays, unpackArrays } from './typed-arrays';

const envelope = v.object({ format: savedModelSchema.entries.format, version: v.number() });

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
  const text = await readText(path);
  let json: unknown;
  try {
    // Trimming also removes the byte-order mark that some editors add.
    json = JSON.parse(text.trim());
  } catch {
    throw text.includes('evenkeel-model') ? damagedModel('it is not complete JSON') : notAModel(path);
  }
  if (!v.is(envelope, json)) throw notAModel(path);
  if (json.version > MODEL_VERSION) {
    throw new InputError(`This model is in a later format (version ${json.version}). Update EvenKeel to use it.`);
  }
  const parsed = v.safeParse(savedModelSchema, unpackArrays(json), { abortEarly: true });
  if (!parsed.success) throw damagedModel(`"${v.getDotPath(parsed.issues[0])}" is missing or wrong`);
  if (!partsFit(parsed.output)) throw damagedModel('its parts do not fit together');
  return parsed.output;
}

async function readText(path: string): Promise<string> {
  try {
    const file = await stat(path);
    return file.isFile() && file.size <= constants.MAX_STRING_LENGTH ? await readFile(path, 'utf8') : '';
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'ENOENT' ? 'does not exist' : `cannot be read (${code ?? messageOf(error)})`;
    throw new InputError(`${path} ${cause}. Check the model's name and folder.`);
  }
}

/** The schema checks each part alone. Scoring one row shows that the fitted state belongs with these columns. */
function partsFit({ classes, classifiers, columns: specs }: SavedModel): boolean {
  if (classes.length < 2 || classifiers.length !== (classes.length === 2 ? 1 : classes.length)) return false;
  const columns = specs.map((spec) => ({ ...spec, values: Float64Array.of(0) }));
  try {
    return classifiers.every(({ model }) => Number.isFinite(scoreWith(model, columns, Int32Array.of(0))[0]));
  } catch {
    return false;
  }
}

const notAModel = (path: string): InputError =>
  new InputError(`${path} is not an EvenKeel model. Choose a *.evenkeel-model.json file, or train one.`);

export const damagedModel = (cause: string): InputError =>
  new InputError(`This model is damaged: ${cause}. Train it again.`);
