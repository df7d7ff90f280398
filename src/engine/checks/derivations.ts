// Choosing, without the labels, which columns to derive from a table's dates and from its entities' history.
import { derivedNames, type Duration } from '../../diagnostics/messages/features';
import type { Column } from '../dataset/dataset';
import type { TableColumn } from '../dataset/table';
import { calendarPartNames, calendarParts, DAY } from '../features/calendar';
import { durationOf, MILLISECONDS, windowsFor, type Clock } from '../features/durations';
import type { Step } from '../features/recipe';
import { indices } from '../math/arrays';
import { extent, type Extent } from '../math/statistics';
import { epochUnit, isBirthDate, isNamedAsAmount } from './column-roles';

/** Every pair among this many dates gets an interval. Further dates are only set against the event. */
const PAIRED_DATES = 4;
const MOST_AMOUNTS = 3;

const extentOf = (values: Float64Array): Extent => extent(values, indices(values.length));

export function spanOf({ values }: Clock): number {
  const { min, max } = extentOf(values);
  return max - min;
}

/** A time of day with no date gets no unit, since it cannot be set against a date. */
export function clockOf({ name, values, format }: TableColumn): Clock {
  const range = extentOf(values);
  if (format.type !== 'date') return { name, values, unit: epochUnit(range) };
  return { name, values, unit: range.min < 0 || range.max > DAY ? 1 : undefined };
}

/**
 * The calendar parts of each date, and the intervals between dates.
 * @param dates Clocks with a unit. The event's time, if there is one, is not among them.
 */
export function dateSteps(dates: readonly Clock[], event?: Clock): Step[] {
  const dateOf = ({ name, unit }: Clock) => ({ column: name, unit: unit! });
  const interval = (from: Clock, to: Clock): Step => ({
    kind: 'interval',
    name: derivedNames.interval(from.name, to.name),
    from: dateOf(from),
    to: dateOf(to),
  });
  const calendar = (date: Clock): Step[] => {
    const span = spanOf(date) * date.unit!;
    // A part that has not come round twice would only stand in for the date itself.
    return calendarPartNames
      .filter((part) => span >= 2 * calendarParts[part].period)
      .map((part) => ({ kind: 'calendar', name: derivedNames.calendar(part, date.name), date: dateOf(date), part }));
  };
  const paired = dates.slice(0, PAIRED_DATES);
  return [
    ...[...(event ? [event] : []), ...paired].filter(({ name }) => !isBirthDate(name)).flatMap(calendar),
    ...(event ? dates.map((date) => interval(date, event)) : []),
    ...paired.flatMap((from, i) => paired.slice(i + 1).map((to) => interval(from, to))),
  ];
}

/** @param numbers The features that could be amounts. Those named like one come first. */
export function historySteps(
  entities: readonly string[],
  time: Clock,
  numbers: readonly Column[],
  withLabels: boolean,
): Step[] {
  const windows = windowsFor(spanOf(time), time.unit);
  const longest = windows.at(-1)!;
  const { unit } = durationOf(longest, time.unit);
  const since = { window: longest, per: unit ? MILLISECONDS[unit] / time.unit! : 1 };
  const named = numbers.filter(({ name }) => isNamedAsAmount(name));
  const amounts = [...new Set([...named, ...numbers.filter(({ kind }) => kind === 'continuous')])].slice(
    0,
    MOST_AMOUNTS,
  );
  const inEachWindow = (step: (window: number, duration: Duration) => Step): Step[] =>
    windows.map((window) => step(window, durationOf(window, time.unit)));

  return entities.flatMap((entity): Step[] => [
    ...inEachWindow((window, shown) => ({ kind: 'count', name: derivedNames.count(entity, shown), entity, window })),
    { kind: 'since-last', name: derivedNames.sinceLast(entity, unit), entity, ...since },
    ...amounts.flatMap(({ name: column }) =>
      inEachWindow((window, shown) => ({
        kind: 'ratio',
        name: derivedNames.against(column, entity, shown),
        entity,
        column,
        window,
      })),
    ),
    ...(withLabels
      ? [
          ...inEachWindow((window, shown) => ({
            kind: 'positive-share',
            name: derivedNames.positiveShare(entity, shown),
            entity,
            window,
          })),
          { kind: 'positive-spell', name: derivedNames.positiveSpell(entity, unit), entity, ...since } as const,
        ]
      : []),
  ]);
}
