import * as v from 'valibot';
import { InputError } from '../diagnostics/errors';
import type { Settings } from '../engine/hyperparameters';
import { parseObjective, type Objective } from '../engine/metrics/objective';
import type { JobControl } from './job';

export const DEFAULT_SEED = 1;
const BOUNDS: Record<string, string> = { '<': 'below ', '<=': 'at most ', '>': 'above ', '>=': 'at least ' };

/** Options as a caller may write them: an objective can be text, such as `recall:0.9`. */
export type Given<Options> = Omit<Options, 'optimize'> & { readonly optimize?: Objective | string } & JobControl;

/** A job's own options, checked, without those of `JobControl`. A name that the schema lacks is an error. */
export function checkJobOptions<Entries extends v.ObjectEntries>(
  schema: v.ObjectSchema<Entries, undefined>,
  given: object,
): v.InferOutput<typeof schema> {
  const control: (keyof JobControl)[] = ['threads', 'signal', 'onProgress'];
  const known = [...Object.keys(schema.entries), ...control];
  const entries = Object.entries(given as Record<string, unknown>).filter(([, value]) => value !== undefined);
  const unknown = entries.find(([name]) => !known.includes(name));
  if (unknown) throw new InputError(`There is no option "${unknown[0]}". The options are: ${known.join(', ')}.`);
  const options = Object.fromEntries(entries);
  if (typeof options.optimize === 'string') options.optimize = parseObjective(options.optimize);
  const parsed = v.safeParse(schema, options, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  if (issue.type === 'non_empty') throw new InputError(`The option ${v.getDotPath(issue)} cannot be empty.`);
  const wanted =
    issue.expected?.replace(/^[<>]=?/, (sign) => BOUNDS[sign]) ??
    `a ${issue.type === 'integer' ? 'whole' : 'finite'} number`;
  throw new InputError(`The option ${v.getDotPath(issue)} cannot be ${issue.received}. It must be ${wanted}.`);
}

/** Settings for a method or sampler that does not run would be lost without a word. */
export function checkSettingsApply(set: Readonly<Record<string, Settings>> = {}, ids: readonly string[]): void {
  const running = [...new Set(ids.flatMap((id) => id.split('+')))];
  const idle = Object.keys(set).find((id) => !running.includes(id));
  if (idle === undefined) return;
  throw new InputError(
    `There are settings for "${idle}", which is not in this run. Add it, or set options for: ${running.join(', ')}.`,
  );
}
