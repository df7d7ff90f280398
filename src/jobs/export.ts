// `export`: writes a model in a form that runs without EvenKeel.
import { modelFrom, type SavedModel } from '../io/model/model-file';
import { onnxBytes } from '../io/model/onnx-file';
import { saveFile } from '../io/save';
import type { JobControl } from './control';
import { checkJobOptions, outputSchema, savingOf, type OutputOptions } from './options';

/** Returns a model as an ONNX file. If `out` is given, the file is also saved there. */
export async function exportOnnx(
  model: SavedModel | string,
  given: OutputOptions & JobControl = {},
): Promise<Uint8Array> {
  const { out, force } = checkJobOptions(outputSchema, given);

  const bytes = onnxBytes(await modelFrom(model));
  if (out) await saveFile(out, bytes, savingOf({ force, signal: given.signal }, model));
  return bytes;
}
