import * as v from 'valibot';
import type { SaveOptions } from '../io/save';
import type { JobControl } from './job';

/** Where a job writes its result. Without `out` it returns it. */
export const outputSchema = v.object({
  out: v.optional(v.pipe(v.string(), v.nonEmpty())),
  /** Replace `out` if it exists. An input is never replaced. */
  force: v.optional(v.boolean()),
});
export type OutputOptions = v.InferOutput<typeof outputSchema>;

/** @param inputs The job's sources and model. Those that are files are never replaced. */
export function savingOf({ force, signal }: OutputOptions & JobControl, ...inputs: unknown[]): SaveOptions {
  const pathOf = (input: unknown) => (typeof input === 'string' ? input : (input as { path?: string } | null)?.path);
  return { force, signal, inputs: inputs.map(pathOf) };
}
