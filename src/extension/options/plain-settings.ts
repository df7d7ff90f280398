// Menu lines that are made from an option's description alone.
import * as v from 'valibot';
import { word } from '../../diagnostics/diagnostic';
import { argumentsFor, parseNames } from '../../protocol/command-line';
import { nonEmpty } from '../../protocol/option-changes';
import { describeOption } from '../../protocol/option-text';
import { optionsOf, runOptions, type EvaluateOptions, type ReadOptions } from '../../protocol/run-options';
import { enter, pickOne } from '../ui/ask';
import { describeChanges, editOptions, type Setting } from './menu';

/** Reads 0.25, 0,25 or 25%. Anything else, empty text included, is NaN. */
export function parseNumber(text: string): number {
  const digits = text.trim().replace(/^0,/, '0.');
  return digits === '' ? NaN : Number(digits.replace(/\s*%$/, 'e-2'));
}

/** Asks for one numeric option, and checks it as the job will. */
export function enterOption(name: keyof EvaluateOptions, title: string, value: unknown): Promise<EvaluateOptions> {
  const { schema, accepts } = runOptions[name];
  const range = accepts ? word(accepts) : 'a number';
  return enter(title, `Enter ${range}.`, String(value), (text) => {
    const number = parseNumber(text);
    if (v.is(schema, number)) return { [name]: number };
    throw new RangeError(`It must be ${range}.`);
  });
}

export function plainSetting(name: keyof EvaluateOptions): Setting {
  const {
    label,
    help,
    kind,
    choices = kind === 'switch' ? [[true, 'Yes']] : undefined,
    default: fallback,
  } = runOptions[name];
  return {
    label,
    current: (options) => describeOption(name, options),
    async edit(options) {
      const value = options[name] ?? fallback ?? '';
      if (kind === 'number') return enterOption(name, label, value);
      if (!choices) {
        const parse = (text: string) =>
          kind === 'columns' || kind === 'list' ? nonEmpty(parseNames(text)) : text.trim() || undefined;
        return { [name]: await enter(label, help, argumentsFor(runOptions[name], value).join(), parse) };
      }
      const offered = [[undefined, describeOption(name, {})] as const, ...choices];
      return {
        [name]: await pickOne(
          label,
          offered.map(([choice, text]) => ({ value: choice, label: text })),
        ),
      };
    },
  };
}

const readSettings = optionsOf('predict').map(plainSetting);

/** It has every name, set or not, so that spreading it replaces all the read options. */
export const readOptionsOf = (options: EvaluateOptions): ReadOptions =>
  Object.fromEntries(optionsOf('predict').map((name) => [name, options[name]]));

export const readingSetting: Setting = {
  label: 'How the file is read',
  current: (options) => describeChanges(readSettings, options, {}).join(', ') || 'Detected',
  edit: async (options) =>
    readOptionsOf(
      await editOptions({ title: 'How the file is read', go: 'Done', settings: readSettings, defaults: {} }, options),
    ),
};
