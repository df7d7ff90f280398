import * as v from 'valibot';
import { InputError } from '../../engine/data/errors';
import { reportSchema, studySchema, type Report, type Study } from './report';

const envelope = v.object({ format: v.picklist(['evenkeel-report', 'evenkeel-study']), version: v.number() });

/** Checks the text of a saved report or study. Anything else gets an `InputError`. */
export function parseReportFile(text: string): Report | Study {
  const json = parseJson(text);
  if (!v.is(envelope, json)) throw new InputError('This is not an EvenKeel report. Evaluate a data file to make one.');
  const schema = json.format === 'evenkeel-report' ? reportSchema : studySchema;
  if (json.version > schema.entries.version.literal) {
    throw new InputError(`This report is in a later format (version ${json.version}). Update EvenKeel to open it.`);
  }
  const parsed = v.safeParse(schema, json, { abortEarly: true });
  if (parsed.success) return parsed.output;
  throw damaged(`"${v.getDotPath(parsed.issues[0])}" is missing or wrong`);
}

function parseJson(text: string): unknown {
  try {
    // Trimming also removes the byte-order mark that some editors add.
    return JSON.parse(text.trim());
  } catch {
    throw damaged(text.trim() ? 'it is not complete JSON' : 'it is empty');
  }
}

function damaged(cause: string): InputError {
  return new InputError(`This report is damaged: ${cause}. Evaluate the data again to make a new one.`);
}
