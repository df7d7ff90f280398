import * as v from 'valibot';
import { InputError } from '../diagnostics/errors';

export const settingsSchema = v.record(v.string(), v.union([v.number(), v.string(), v.boolean()]));
/** Unchecked options of one method or sampler, as the user gave them. */
export type Settings = v.InferOutput<typeof settingsSchema>;

/** One option: its check, default and one-line help. Help, quick picks and docs are all made from these. */
export interface Option<T> {
  readonly schema: v.GenericSchema<unknown, T>;
  readonly default: T;
  readonly help: string;
  /** What it accepts, in words. */
  readonly accepts: string;
}
export type OptionTable<Options> = { readonly [Name in keyof Options]: Option<Options[Name]> };

export function wholeNumber(fallback: number, min: number, max: number, help: string): Option<number> {
  const schema = v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
  return { schema, default: fallback, help, accepts: `a whole number from ${min} to ${max}` };
}

export function realNumber(fallback: number, min: number, max: number, help: string): Option<number> {
  const schema = v.pipe(v.number(), v.minValue(min), v.maxValue(max));
  return { schema, default: fallback, help, accepts: `a number from ${min} to ${max}` };
}

/** The first choice is the default. */
export function oneOf<const T extends string>(choices: readonly T[], help: string): Option<T> {
  return { schema: v.picklist(choices), default: choices[0], help, accepts: choices.join(', ') };
}

export function checkOptions<Options>(owner: string, table: OptionTable<Options>, settings: Settings): Options {
  const known = Object.entries<Option<unknown>>(table);
  const unknown = Object.keys(settings).find((name) => !Object.hasOwn(table, name));
  if (unknown !== undefined) {
    const remedy = known.length ? `Its options are: ${known.map(([name]) => name).join(', ')}.` : 'It takes none.';
    throw new InputError(`${owner} has no option "${unknown}". ${remedy}`);
  }
  const checked = known.map(([name, option]) => {
    const value = settings[name] ?? option.default;
    if (v.is(option.schema, value)) return [name, value];
    throw new InputError(`${owner}.${name} cannot be ${JSON.stringify(value)}. It accepts ${option.accepts}.`);
  });
  return Object.fromEntries(checked) as Options;
}
