import { choiceSetting, editOptions, type Setting } from './menu';
import { readOptionsSchema, type EvaluateOptions, type ReadOptions } from '../../formats/run-options';

const detected: [undefined, string] = [undefined, 'Detected'];

const settings = [
  choiceSetting('separator', 'Separator', [detected, [',', 'Comma'], [';', 'Semicolon'], ['\t', 'Tab'], ['|', 'Pipe']]),
  choiceSetting('header', 'Header', [detected, [true, 'The first row holds the names'], [false, 'No header']]),
  choiceSetting('encoding', 'Encoding', [
    detected,
    ['utf-8', 'UTF-8'],
    ['utf-16le', 'UTF-16 LE'],
    ['utf-16be', 'UTF-16 BE'],
    ['windows-1252', 'Windows-1252 (Western)'],
    ['windows-1250', 'Windows-1250 (Central European)'],
    ['windows-1251', 'Windows-1251 (Cyrillic)'],
    ['shift_jis', 'Shift JIS (Japanese)'],
    ['gb18030', 'GB 18030 (Chinese)'],
  ]),
  choiceSetting('decimal', 'Decimal mark', [detected, ['.', 'Point, as in 1.5'], [',', 'Comma, as in 1,5']]),
  choiceSetting('dateOrder', 'Date order', [detected, ['dmy', 'Day first'], ['mdy', 'Month first']]),
];

const names = Object.keys(readOptionsSchema.entries) as (keyof ReadOptions)[];

/** Has every name, set or not, so that spreading it replaces all the read options. */
export const readOptionsOf = (options: EvaluateOptions): ReadOptions =>
  Object.fromEntries(names.map((name) => [name, options[name]]));

export const readingSetting: Setting = {
  label: 'How the file is read',
  current: (options) =>
    settings
      .filter((setting) => setting.current(options) !== setting.current({}))
      .map((setting) => `${setting.label}: ${setting.current(options)}`)
      .join(', ') || 'Detected',
  edit: async (options) =>
    readOptionsOf(await editOptions({ title: 'How the file is read', go: 'Done', settings, defaults: {} }, options)),
};
