// The options of methods and samplers.
import * as v from 'valibot';
import { InputError, note, type Diagnostic } from '../diagnostics/diagnostic';

export const settingsSchema = v.record(v.string(), v.union([v.number(), v.string(), v.boolean()]));
/** Unchecked options of one method or sampler, as the user gave them. */
export type Settings = v.InferOutput<typeof settingsSchema>;

/** One option: its check, default and one-line help. Help, quick picks and docs are all made from these. */
export interface Option<T> {
  readonly schema: v.GenericSchema<unknown, T>;
  readonly default: T;
  readonly help: string;
  /** The values that it accepts. */
  readonly accepts: Diagnostic;
}
export type OptionTable<Options> = { readonly [Name in keyof Options]: Option<Options[Name]> };

export function wholeNumber(fallback: number, min: number, max: number, help: string): Option<number> {
  const schema = v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
  return { schema, default: fallback, help, accepts: note('whole-number', { min, max }) };
}

export function realNumber(fallback: number, min: number, max: number, help: string): Option<number> {
  const schema = v.pipe(v.number(), v.minValue(min), v.maxValue(max));
  return { schema, default: fallback, help, accepts: note('real-number', { min, max }) };
}

/** The first choice is the default. */
export function oneOf<const T extends string>(choices: readonly T[], help: string): Option<T> {
  return { schema: v.picklist(choices), default: choices[0], help, accepts: note('one-of', { names: choices }) };
}

export function checkOptions<Options>(owner: string, table: OptionTable<Options>, settings: Settings): Options {
  const known = Object.entries<Option<unknown>>(table);
  const unknown = Object.keys(settings).find((name) => !Object.hasOwn(table, name));
  if (unknown !== undefined)
    throw new InputError('unknown-setting', { method: owner, name: unknown, names: Object.keys(table) });
  const checked = known.map(([name, option]) => {
    const value = settings[name] ?? option.default;
    if (v.is(option.schema, value)) return [name, value];
    throw new InputError('setting-invalid', {
      method: owner,
      name,
      text: JSON.stringify(value),
      cause: option.accepts,
    });
  });
  return Object.fromEntries(checked) as Options;
}

/** A method or a sampler, together with its checked options. */
export interface Configured<Step> {
  readonly step: Step;
  readonly options: unknown;
}

/** Checks a step's options, and fills in the defaults of those that are not given. */
export function configure<Step extends { readonly id: string; readonly options: OptionTable<unknown> }>(
  step: Step,
  settings: Settings = {},
): Configured<Step> {
  return { step, options: checkOptions(step.id, step.options, settings) };
}
