import * as v from 'valibot';
import { InputError } from '../diagnostics/errors';
import { openText, type Input } from '../io/input/input';
import { openRows } from '../io/input/rows';
import { editorText, openTextFile, type FileOptions } from '../io/input/text-file';
import type { ReadOptions } from '../protocol/run-options';
import type { JobControl, Row, Source } from './job';

const editorSchema = v.object({ name: v.string(), text: v.string(), path: v.optional(v.string()) });

export async function openSource(source: Source, options: ReadOptions, file: FileOptions = {}): Promise<Input> {
  if (typeof source === 'string') {
    return openText(await openTextFile(source, { ...file, encoding: options.encoding }), options);
  }
  if (Array.isArray(source)) return openRows(source, options);
  if (v.is(editorSchema, source)) return openText(editorText(source), options);
  throw new InputError('The data must be the path of a file, an array of rows, or { name, text }.');
}

/** Opens a source that is to be held in memory. */
export function openWhole(source: Source, options: ReadOptions, { signal }: JobControl): Promise<Input> {
  return openSource(source, options, { signal, whole: true });
}

/** A row as the caller gave it or, from a file, as its cells by column name. */
export function rowAt(source: Source, { headings }: Input, position: number, cells: readonly string[]): Row {
  if (Array.isArray(source)) return source[position] as Row;
  return Object.fromEntries(headings.map(({ name }, column) => [name, cells[column]]));
}
