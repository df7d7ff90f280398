import * as v from 'valibot';
import type { Input } from '../formats/input/input';
import type { SaveOptions } from '../formats/save';
import type { JobControl, Source } from './job';
import { threadsOf } from './pool';

/** Where a job writes its result. Without `out` it returns it. */
export const outputSchema = v.object({
  out: v.optional(v.pipe(v.string(), v.nonEmpty())),
  /** Replace `out` if it exists. An input is never replaced. */
  force: v.optional(v.boolean()),
});
export type OutputOptions = v.InferOutput<typeof outputSchema>;

export type Row = Extract<Source, readonly unknown[]>[number];

/** A table smaller than this is done sooner than a worker starts. */
const CELLS_DONE_HERE = 300_000;

export function savingOf({ force, signal }: OutputOptions & JobControl, ...inputs: unknown[]): SaveOptions {
  const pathOf = (input: unknown) => (typeof input === 'string' ? input : (input as { path?: string } | null)?.path);
  return { force, signal, inputs: inputs.map(pathOf) };
}

/** The input's own header, or the names given to its columns where it has none. */
export function headerOf({ layout, headings }: Input): string[] {
  return layout.headerCells?.slice() ?? headings.map(({ name }) => name);
}

/** A row as the caller gave it or, from a file, as its cells by column name. */
export function rowAt(source: Source, { headings }: Input, position: number, cells: readonly string[]): Row {
  if (Array.isArray(source)) return source[position] as Row;
  return Object.fromEntries(headings.map(({ name }, column) => [name, cells[column]]));
}

/** `control`, on the calling thread alone if the input is small. */
export function sizedFor({ expectedRows, layout }: Input, control: JobControl): JobControl {
  const threads = threadsOf(control);
  return { ...control, threads: expectedRows * layout.width > CELLS_DONE_HERE ? threads : 1 };
}
