import * as v from 'valibot';
import { InputError, note, type Diagnostic } from '../diagnostics/diagnostic';

type DocumentSchema = v.GenericSchema & {
  readonly entries: { readonly format: { readonly literal: string }; readonly version: { readonly literal: number } };
};

/** A kind of saved file: JSON that starts with its `format` and `version`. */
interface Kind<Schema> {
  readonly noun: string;
  /** One schema for each value that `format` may have. */
  readonly schemas: readonly Schema[];
  /** The error for a file that is not of this kind at all. */
  readonly foreign: InputError;
  readonly damage: 'damaged-report' | 'damaged-model';
  /** Turns the JSON of this version or an earlier one into what the schemas describe. */
  readonly upgrade?: (json: v.InferOutput<typeof envelope>) => unknown;
}

const envelope = v.object({ format: v.string(), version: v.number() });

/** Parses and validates a saved file. It throws an `InputError` if the file is damaged or of another kind. */
export function parseDocument<Schema extends DocumentSchema>(
  text: string,
  { noun, schemas, foreign, damage, upgrade }: Kind<Schema>,
): v.InferOutput<Schema> {
  const damaged = (cause: Diagnostic): InputError => new InputError(damage, { cause });
  // Trimming also removes the byte-order mark that some editors add.
  const trimmed = text.trim();
  if (trimmed === '') throw damaged(note('document-empty'));
  let json: unknown;
  try {
    json = JSON.parse(trimmed);
  } catch {
    throw trimmed.startsWith('{') ? damaged(note('document-cut-short')) : foreign;
  }
  if (!v.is(envelope, json)) throw foreign;
  const { format, version } = json;
  const schema = schemas.find(({ entries }) => entries.format.literal === format);
  if (!schema) throw foreign;
  if (version > schema.entries.version.literal) {
    throw new InputError('later-format', { name: noun, value: version });
  }
  const parsed = v.safeParse(schema, upgrade ? upgrade(json) : json, { abortEarly: true });
  if (parsed.success) return parsed.output;
  throw damaged(note('document-field-wrong', { name: v.getDotPath(parsed.issues[0]) ?? '' }));
}
