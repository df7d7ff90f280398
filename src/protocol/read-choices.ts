import type { ReadOptions } from './run-options';

type Choices<Value> = { readonly label: string; readonly values: readonly [value: Value, name: string][] };

/** The ways of reading a file that the page and the options menu offer. */
export const readChoices: { [Name in keyof ReadOptions]-?: Choices<NonNullable<ReadOptions[Name]>> } = {
  separator: {
    label: 'Separator',
    values: [
      [',', 'Comma'],
      [';', 'Semicolon'],
      ['\t', 'Tab'],
      ['|', 'Pipe'],
    ],
  },
  header: {
    label: 'Header',
    values: [
      [true, 'The first row holds the names'],
      [false, 'No header'],
    ],
  },
  encoding: {
    label: 'Encoding',
    values: [
      ['utf-8', 'UTF-8'],
      ['utf-16le', 'UTF-16 LE'],
      ['utf-16be', 'UTF-16 BE'],
      ['windows-1252', 'Windows-1252 (Western)'],
      ['windows-1250', 'Windows-1250 (Central European)'],
      ['windows-1251', 'Windows-1251 (Cyrillic)'],
      ['shift_jis', 'Shift JIS (Japanese)'],
      ['gb18030', 'GB 18030 (Chinese)'],
    ],
  },
  decimal: {
    label: 'Decimal mark',
    values: [
      ['.', 'Point, as in 1.5'],
      [',', 'Comma, as in 1,5'],
    ],
  },
  dateOrder: {
    label: 'Date order',
    values: [
      ['dmy', 'Day first'],
      ['mdy', 'Month first'],
    ],
  },
};

export const readOptionNames = Object.keys(readChoices) as (keyof ReadOptions)[];
