// The checks that a job makes on its options before it reads any file.
import { resolve } from 'node:path';
import * as v from 'valibot';
import { InputError } from '../diagnostics/diagnostic';
import type { Settings } from '../engine/hyperparameters';
import { stepIdsOf } from '../engine/methods/pipeline';
import { pipelineFor } from '../engine/methods/registry';
import type { Objective } from '../engine/metrics/objective';
import type { SaveOptions } from '../io/save';
import { parseObjective } from '../protocol/option-text';
import {
  conflictingPairs,
  defaultOf,
  evaluateOptionsSchema,
  runOptions,
  type EvaluateOptions,
} from '../protocol/run-options';
import type { JobControl } from './control';

const MOST_SPLITS = 1000;

/** Options as a caller may write them. An objective can be text, such as `recall:0.9`. */
export type Given<Options> = Omit<Options, 'optimize'> & { readonly optimize?: Objective | string } & JobControl;

/** Where a job writes its result. Without `out` it returns the result. */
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

/** Validates a job's options and returns them without those of `JobControl`. An unknown name is an error. */
export function checkJobOptions<Entries extends v.ObjectEntries>(
  schema: v.ObjectSchema<Entries, undefined>,
  given: object,
): v.InferOutput<typeof schema> {
  const control: (keyof JobControl)[] = ['threads', 'signal', 'onProgress'];
  const names = [...Object.keys(schema.entries), ...control];
  const entries = Object.entries(given as Record<string, unknown>).filter(([, value]) => value !== undefined);
  const unknown = entries.find(([name]) => !names.includes(name));
  if (unknown) throw new InputError('unknown-option', { name: unknown[0], names });
  const options = Object.fromEntries(entries);
  if (typeof options.optimize === 'string') options.optimize = parseObjective(options.optimize);
  const parsed = v.safeParse(schema, options, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const name = v.getDotPath(issue) ?? '';
  if (issue.type === 'non_empty') throw new InputError('option-empty', { name });
  throw new InputError('option-invalid', {
    name,
    text: issue.received,
    detail: issue.expected ?? undefined,
    whole: issue.type === 'integer',
  });
}

/** Refuses settings for a method or sampler that does not run, because they would otherwise be silently ignored. */
export function checkSettingsApply(set: Readonly<Record<string, Settings>> = {}, ids: readonly string[]): void {
  const running = stepIdsOf(ids);
  const idle = Object.keys(set).find((id) => !running.includes(id));
  if (idle !== undefined) throw new InputError('settings-unused', { method: idle, methods: running });
}

export type RunOptions = EvaluateOptions & { methods: string[]; seed: number };

/** Makes every check that does not need the data, and fills in the default methods and seed. */
export function checkEvaluateOptions(given: Given<EvaluateOptions>): RunOptions {
  const options = checkJobOptions(evaluateOptionsSchema, given);
  const conflict = conflictingPairs.find((pair) => pair.every((name) => options[name] !== undefined));
  if (conflict) {
    const [name, other] = conflict.map((option) => runOptions[option].conflicts!.as);
    throw new InputError('splits-conflict', { name, other });
  }
  if (options.perDay && !options.top) throw new InputError('option-needs-other', { name: 'perDay', other: 'top' });
  if (splitCountOf(options) > MOST_SPLITS) throw new InputError('too-many-splits', { limit: MOST_SPLITS });
  const methods = [...new Set(options.methods ?? defaultOf('methods'))];
  if (methods.length === 0) throw new InputError('no-methods');
  for (const id of methods) pipelineFor(id, options.set);
  checkSettingsApply(given.set, methods);
  const test = options.test === undefined ? {} : { test: resolve(options.test) };
  return { ...options, ...test, methods, seed: options.seed ?? defaultOf('seed') };
}

export const splitCountOf = ({ folds = defaultOf('folds'), repeats = defaultOf('repeats') }: EvaluateOptions): number =>
  folds * repeats;
