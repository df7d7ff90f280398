// The parts of a date that come round again. Dates are milliseconds since 1970, and are taken in UTC.
export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

interface CalendarPart {
  readonly of: (time: number) => number;
  /** The length of its cycle. */
  readonly period: number;
  /** Empty if it is a number. */
  readonly levels: readonly string[];
}

const modulo = (value: number, divisor: number): number => ((value % divisor) + divisor) % divisor;

export const calendarParts = {
  hour: { of: (time) => modulo(Math.floor(time / HOUR), 24), period: DAY, levels: [] },
  weekday: {
    // 1 January 1970 was a Thursday.
    of: (time) => modulo(Math.floor(time / DAY) + 3, 7),
    period: 7 * DAY,
    levels: 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' '),
  },
  month: {
    of: (time) => new Date(time).getUTCMonth(),
    period: 365 * DAY,
    levels: 'January February March April May June July August September October November December'.split(' '),
  },
} satisfies Record<string, CalendarPart>;

export const calendarPartNames = Object.keys(calendarParts) as (keyof typeof calendarParts)[];
