import type { EvaluateOptions } from '../../protocol/run-options';
import { inSection, isCancellation, pickOne } from '../ui/ask';

/** One line of an options menu. */
export interface Setting {
  readonly label: string;
  /** Its present value, in words. */
  current(options: EvaluateOptions): string;
  /** Asks for a new value. @returns The options that change. */
  edit(options: EvaluateOptions): Promise<EvaluateOptions>;
}

interface Menu {
  readonly title: string;
  /** The first line, which Enter accepts. */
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
