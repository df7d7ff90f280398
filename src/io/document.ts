import * as v from 'valibot';
import { InputError } from '../diagnostics/errors';

type DocumentSchema = v.GenericSchema & {
  readonly entries: { readonly format: { readonly literal: string }; readonly version: { readonly literal: number } };
};

/** A kind of saved file: JSON that starts with its `format` and `version`. */
interface Kind<Schema> {
  readonly noun: string;
  /** One for each of its formats. */
  readonly schemas: readonly Schema[];
  /** For a file of another kind. */
  readonly foreign: InputError;
  readonly damaged: (cause: string) => InputError;
  /** Turns the JSON into what the schemas describe. */
  readonly unpack?: (json: unknown) => unknown;
}

const envelope = v.object({ format: v.string(), version: v.number() });

/** Checks the text of a saved file. Anything but a sound one gets an `InputError`. */
export function parseDocument<Schema extends DocumentSchema>(
  text: string,
  { noun, schemas, foreign, damaged, unpack }: Kind<Schema>,
): v.InferOutput<Schema> {
  // Trimming also removes the byte-order mark that some editors add.
  const trimmed = text.trim();
  if (trimmed === '') throw damaged('it is empty');
  let json: unknown;
  try {
    json = JSON.parse(trimmed);
  } catch {
    throw trimmed.startsWith('{') ? damaged('it is not complete JSON') : foreign;
  }
  if (!v.is(envelope, json)) throw foreign;
  const { format, version } = json;
  const schema = schemas.find(({ entries }) => entries.format.literal === format);
  if (!schema) throw foreign;
  if (version > schema.entries.version.literal) {
    throw new InputError(`This ${noun} is in a later format (version ${version}). Update EvenKeel to open it.`);
  }
  const parsed = v.safeParse(schema, unpack ? unpack(json) : json, { abortEarly: true });
  if (parsed.success) return parsed.output;
  throw damaged(`"${v.getDotPath(parsed.issues[0])}" is missing or wrong`);
}
