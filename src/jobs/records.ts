import * as v from 'valibot';
import { InputError } from '../engine/data/errors';
import type { DecimalMark } from '../engine/data/table';
import { settleSpellings, typeOf } from '../formats/cells/spelling';
import { recordsOf } from '../formats/input/chunks';
import { type Input, openText } from '../formats/input/input';
import type { RecordBatch } from '../formats/input/layout';
import { openRows } from '../formats/input/rows';
import { editorText, type FileOptions, openTextFile } from '../formats/input/text-file';
import type { ReadOptions } from '../formats/run-options';
import { sampleTallies } from '../formats/table/scan';
import type { Source } from './job';

const editorSchema = v.object({ name: v.string(), text: v.string(), path: v.optional(v.string()) });
const SAMPLE_LINES = 200;

export async function openSource(source: Source, options: ReadOptions, file: FileOptions = {}): Promise<Input> {
  if (typeof source === 'string') {
    return openText(await openTextFile(source, { ...file, encoding: options.encoding }), options);
  }
  if (Array.isArray(source)) return openRows(source, options);
  if (v.is(editorSchema, source)) return openText(editorText(source), options);
  throw new InputError('The data must be the path of a file, an array of rows, or { name, text }.');
}

/** The same rows as in the loaded table, as raw cells and in constant memory. */
export async function* batchesOf(input: Input, signal?: AbortSignal): AsyncGenerator<RecordBatch> {
  for await (const chunk of input.chunks()) {
    signal?.throwIfAborted();
    const batch = recordsOf(chunk, input.layout);
    if (batch.rows.length > 0) yield batch;
  }
}

/** Judged from the first rows. */
export function decimalMarkOf(input: Input): DecimalMark {
  const tallies = sampleTallies(input, SAMPLE_LINES);
  return settleSpellings(tallies.map(typeOf), tallies, input.hints).find(({ decimal }) => decimal)?.decimal ?? '.';
}
