// Lengths of time: reading a label delay, choosing the windows of history, and naming both.
import { InputError } from '../../diagnostics/diagnostic';
import type { Duration } from '../../diagnostics/messages/features';
import { DAY, HOUR } from './calendar';

/** A column that says when each row happened. */
export interface Clock {
  readonly name: string;
  readonly values: Float64Array;
  /** The milliseconds in one of its units. A count of steps or years has none. */
  readonly unit?: number;
}

export const MILLISECONDS = { day: DAY, hour: HOUR, minute: 60_000, second: 1000 };
const SPELLINGS: [RegExp, number][] = [
  [/^(?:w|weeks?)$/, 7 * DAY],
  [/^(?:d|days?)$/, DAY],
  [/^(?:h|hours?)$/, HOUR],
  [/^(?:min|minutes?)$/, MILLISECONDS.minute],
  [/^(?:s|seconds?)$/, MILLISECONDS.second],
];
const USUAL_WINDOWS = [1000, 10_000, 60_000, 600_000, HOUR, 6 * HOUR, DAY, 7 * DAY, 30 * DAY, 365 * DAY];
const WINDOWS = 3;

/** A delay such as `7d`, in the clock's units. */
export function parseDelay(text: string, { name: column, unit }: Clock): number {
  const [, count, word] = /^(\d+(?:\.\d+)?) ?([a-z]*)$/.exec(text.trim().toLowerCase()) ?? [];
  const length = SPELLINGS.find(([spelling]) => spelling.test(word))?.[1];
  if (unit && length) return (Number(count) * length) / unit;
  if (!unit && word === '') return Number(count);
  throw new InputError('delay-invalid', { text, column, dated: unit !== undefined });
}

/** The longest round windows that fit twice into `span`, so that most rows have a whole window behind them. */
export function windowsFor(span: number, unit?: number): number[] {
  const power = Math.floor(Math.log(span / 2) / Math.log(5));
  const round = unit
    ? USUAL_WINDOWS.map((window) => window / unit)
    : [2, 1, 0].map((shorter) => Number((5 ** (power - shorter)).toPrecision(1)));
  return round.filter((window, i) => i === 0 || window <= span / 2).slice(-WINDOWS);
}

/** A length in a clock's units, in the largest unit of time that it is a whole number of. */
export function durationOf(length: number, unit?: number): Duration {
  if (!unit) return { count: length };
  const units = Object.keys(MILLISECONDS) as (keyof typeof MILLISECONDS)[];
  const largest = units.find((name) => (length * unit) % MILLISECONDS[name] === 0) ?? 'second';
  return { count: (length * unit) / MILLISECONDS[largest], unit: largest };
}
