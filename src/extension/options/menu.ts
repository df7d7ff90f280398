// The options menu, and the lines of it that are built from an option's entry in `runOptions` alone.
import * as v from 'valibot';
import { word } from '../../diagnostics/diagnostic';
import { argumentsFor, parseNames } from '../../protocol/command-line';
import { nonEmpty } from '../../protocol/option-changes';
import { describeOption } from '../../protocol/option-text';
import { optionsOf, runOptions, type EvaluateOptions, type ReadOptions } from '../../protocol/run-options';
import { enter, inSection, isCancellation, pickOne } from '../ui/ask';

/** One line of an options menu. */
export interface Setting {
  readonly label: string;
  /** Its present value, in words. */
  current(options: EvaluateOptions): string;
  /**
   * Asks for a new value.
   * @returns The options that change.
   */
  edit(options: EvaluateOptions): Promise<EvaluateOptions>;
}

interface Menu {
  readonly title: string;
  /** The label of the first line, which accepts the options and goes on. */
  readonly go: string;
  readonly settings: readonly Setting[];
  /** What "Reset" goes back to. */
  readonly defaults: EvaluateOptions;
}

/** Shows every setting with its value, to be changed in any order. Escape in a setting comes back to the menu. */
export async function editOptions(menu: Menu, initial: EvaluateOptions): Promise<EvaluateOptions> {
  let options = initial;
  for (;;) {
    const lines = menu.settings.map((setting) => ({
      value: setting,
      label: setting.label,
      description: setting.current(options),
    }));
    const chosen = await pickOne<Setting | 'go' | 'reset'>(
      menu.title,
      [
        { value: 'go', label: menu.go, icon: 'play' },
        ...inSection('Options', lines),
        { value: 'reset', label: 'Reset to the defaults', icon: 'discard', section: '' },
      ],
      'Press Enter to go on, or choose an option to change',
    );
    if (chosen === 'go') return options;
    try {
      options = chosen === 'reset' ? menu.defaults : { ...options, ...(await chosen.edit(options)) };
    } catch (error) {
      if (!isCancellation(error)) throw error;
    }
  }
}

/** A line for each setting whose value is not its default. */
export function describeChanges(
  settings: readonly Setting[],
  options: EvaluateOptions,
  defaults: EvaluateOptions,
): string[] {
  return settings
    .filter((setting) => setting.current(options) !== setting.current(defaults))
    .map((setting) => `${setting.label}: ${setting.current(options)}`);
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

/** Picks the read options. Unset ones are present as undefined, so that spreading the result clears earlier values. */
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

/** Reads 0.25, 0,25 or 25%. Anything else, empty text included, is NaN. */
export function parseNumber(text: string): number {
  const digits = text.trim().replace(/^0,/, '0.');
  return digits === '' ? NaN : Number(digits.replace(/\s*%$/, 'e-2'));
}
