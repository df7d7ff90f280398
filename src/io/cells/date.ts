import type { DateOrder } from '../../engine/dataset/table';

/** Milliseconds since 1970 with each order of day and month: NaN where the cell cannot be read that way. */
type DateReadings = Readonly<Record<DateOrder, number>>;

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const TIME =
  /(?:^|[T ]|, | at )(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:z|utc|gmt)? ?(?:([-+])(\d\d):?(\d\d)?)?$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const YEAR_FIRST = /^(\d{4})(?:[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?|(?<=^(?:19|20)\d\d)[-/](\d\d))$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?([a-z]{3,9})[.,]?[-/ ]?(\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.?[-/ ](?:(\d\d?)(?:st|nd|rd|th)?,?[-/ ](\d{4}|\d\d)|(\d{4}))$/i;
const CTIME = /^(?:[a-z]{3} )?([a-z]{3} \d\d?) (\d\d?:\d\d:\d\d(?: (?:utc|gmt|[-+]\d{4}))?) (\d{4})$/i;
const SAS_DATETIME = /^(\d\d?[a-z]{3}(?:\d\d){1,2}):(?=\d\d?:)/i;
const MONTH_THEN_YEAR = /^([a-z]{3,9})-(\d\d)$/i;

/** Rewrites `Wed Jan 9 13:05:00 2019`, `09JAN2019:13:05:00` and the month `Jan-15` in forms that `readDate` knows. */
export const inCommonForm = (text: string): string =>
  text.replace(CTIME, '$1 $3 $2').replace(SAS_DATETIME, '$1 ').replace(MONTH_THEN_YEAR, '1-$1-$2');

export const mayBeCompactDate = (value: number): boolean => value >= 1900_01_01 && value <= 2099_12_31;

/** The date that a number such as 20190109 stands for, or NaN. */
export function compactDate(value: number): number {
  if (!mayBeCompactDate(value) || !Number.isInteger(value)) return NaN;
  return midnight(Math.floor(value / 10_000), Math.floor(value / 100) % 100, value % 100);
}

/** Reads a date, a time of day, or both. Without a zone it is taken as UTC, so that every machine agrees. */
export function readDate(text: string): DateReadings | undefined {
  const time = TIME.exec(text);
  const day = time?.index === 0 ? eitherOrder(0) : readDay(text.slice(0, time?.index).replace(WEEKDAY, ''));
  if (!day) return undefined;
  const offset = time ? sinceMidnight(time) : 0;
  const [dmy, mdy] = [day.dmy + offset, day.mdy + offset];
  return Number.isNaN(dmy) && Number.isNaN(mdy) ? undefined : { dmy, mdy };
}

function readDay(text: string): DateReadings | undefined {
  let parts;
  if ((parts = YEAR_FIRST.exec(text)))
    return eitherOrder(midnight(+parts[1], +(parts[2] ?? parts[4]), +(parts[3] ?? 1)));
  if ((parts = DAY_THEN_NAME.exec(text)))
    return eitherOrder(midnight(fullYear(parts[3]), monthNamed(parts[2]), +parts[1]));
  if ((parts = NAME_THEN_DAY.exec(text))) {
    return eitherOrder(midnight(fullYear(parts[3] ?? parts[4]), monthNamed(parts[1]), +(parts[2] ?? 1)));
  }
  if (!(parts = YEAR_LAST.exec(text))) return undefined;
  const [, first, mark, second, year] = parts;
  const dmy = midnight(fullYear(year), +second, +first);
  if (mark !== '.') return { dmy, mdy: midnight(fullYear(year), +first, +second) };
  // Dates written with points always put the day first. A short one such as 1.2.10 is taken for a version number.
  return year.length === 4 || text.length === 8 ? eitherOrder(dmy) : undefined;
}

const eitherOrder = (value: number): DateReadings => ({ dmy: value, mdy: value });

export const monthNamed = (name: string): number =>
  MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;

/** Two-digit years run from 1945 to 2044. Excel's rule would read 30 as 1930, and POSIX's would read 60 as 2060. */
export const fullYear = (digits: string): number =>
  digits.length === 4 ? +digits : +digits + (+digits < 45 ? 2000 : 1900);

function midnight(year: number, month: number, day: number): number {
  const value = Date.UTC(year, month - 1, day);
  return year >= 100 && month >= 1 && month <= 12 && day >= 1 && value < Date.UTC(year, month, 1) ? value : NaN;
}

function sinceMidnight([, hour, minute, second = '0', half, sign, zoneHour = '0', zoneMinute = '0']: string[]): number {
  const seconds = Number(second.replace(',', '.'));
  if (+hour > (half ? 12 : 24) || +minute > 59 || seconds >= 61) return NaN;
  const hours = half ? (+hour % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : +hour;
  const zone = (sign === '-' ? -1 : 1) * (+zoneHour * 60 + +zoneMinute);
  return (hours * 60 + +minute - zone) * 60_000 + Math.round(seconds * 1000);
}
