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

/** How an input is written, for writing another like it. Rows in memory and ARFF files have the plain CSV dialect. */
export interface Dialect {
  readonly separator: string;
  readonly encoding: string;
  readonly bom: boolean;
  readonly lineEnd: string;
  readonly decimal: DecimalMark;
  /** As written; left out if there is no header. */
  readonly headerCells?: readonly string[];
}

export interface RecordStream {
  readonly dialect: Dialect;
  /** Hand it to a `SpecReader` to turn the batches into columns. */
  readonly input: Input;
  /** The same rows as in the loaded table, in constant memory. It may be called more than once. */
  batches(): AsyncGenerator<RecordBatch>;
}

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

/** An input's raw cells, of any length. */
export async function streamRecords(source: Source, options: ReadOptions, signal?: AbortSignal): Promise<RecordStream> {
  const input = await openSource(source, options, { signal });
  const { layout, hints } = input;
  const { encoding = 'UTF-8', bom = false, lineEnd = '\n' } = input.file ?? {};
  const tallies = sampleTallies(input, SAMPLE_LINES);
  const marks = settleSpellings(tallies.map(typeOf), tallies, hints).map(({ decimal }) => decimal);
  const decimal = marks.find((mark) => mark !== undefined) ?? '.';
  async function* batches(): AsyncGenerator<RecordBatch> {
    for await (const chunk of input.chunks()) {
      signal?.throwIfAborted();
      const batch = recordsOf(chunk, layout);
      if (batch.rows.length > 0) yield batch;
    }
  }
  const { separator, headerCells } = layout;
  return { dialect: { separator, encoding, bom, lineEnd, decimal, headerCells }, input, batches };
}
