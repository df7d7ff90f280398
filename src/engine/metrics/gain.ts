// Ranking rows by expected gain, and back-testing what acting on the top of that list would have gained.
import { indices, largest } from '../math/arrays';
import { scramble } from '../math/random';
import { criticalValue, type ClassPredictions, type Interval } from './intervals';

/** The capacities that are back-tested in each power of ten. */
const ROUND_NUMBERS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9];
/** The logarithm already widens an interval on fewer positives than this, and Student's t would do so twice. */
const FEWEST_FOR_T = 10;

export interface Stakes {
  /** The cost of acting on one row. */
  readonly actionCost?: number;
  /** The share of positive rows in which acting saves the row's value. */
  readonly successRate?: number;
}

/** What the top `rows` of the list held. `value` is that of its positive rows. */
export interface GainPoint {
  readonly rows: number;
  /** With a daily capacity, how many rows each day may have. */
  readonly perDay?: number;
  readonly positives: number;
  readonly value: number;
  readonly interval: Interval;
}

export const gainOf = (value: number, rows: number, { actionCost = 0, successRate = 1 }: Stakes): number =>
  successRate * value - actionCost * rows;

/**
 * Positions by falling probability × value, which is the order of expected gain whatever the stakes. Ties are
 * scrambled, because a file that is sorted by its label would otherwise decide them.
 */
export function rankByGain(probabilities: Float64Array, values?: Float64Array): Int32Array {
  const expected = values ? probabilities.map((probability, row) => probability * values[row]) : probabilities;
  return indices(expected.length).sort((a, b) => expected[b] - expected[a] || scramble(a) - scramble(b));
}

/** Each row's place, from 0, on its own day's list. Without `days` there is one list. */
function placesIn(order: Int32Array, days?: Float64Array): Int32Array {
  const places = new Int32Array(order.length);
  const taken = new Map<number, number>();
  for (const row of order) {
    const day = days?.[row] ?? 0;
    places[row] = taken.get(day) ?? 0;
    taken.set(day, places[row] + 1);
  }
  return places;
}

/** The positions to act on, best first. With `days`, they are the `top` of each day, day after day. */
export function topOfList(
  probabilities: Float64Array,
  top: number,
  values?: Float64Array,
  days?: Float64Array,
): Int32Array {
  const order = rankByGain(probabilities, values);
  const places = placesIn(order, days);
  const listed = order.filter((row) => places[row] < top);
  return days ? listed.sort((a, b) => days[a] - days[b] || places[a] - places[b]) : listed;
}

/**
 * The list's yield at round capacities, at `top`, and with every row. The last point is the whole table.
 * @param values No value may be negative. Without them, each positive row is worth 1.
 * @param days Each row's day, if the capacity is so many a day.
 */
export function gainCurve(
  { labels, probabilities }: Omit<ClassPredictions, 'flagged'>,
  groupOf: Int32Array,
  values?: Float64Array,
  top?: number,
  days?: Float64Array,
): GainPoint[] {
  const order = rankByGain(probabilities, values);
  const places = placesIn(order, days);
  // Every day's first row, then every day's second, so that the list at any capacity is a prefix.
  if (days) order.sort((a, b) => places[a] - places[b]);
  const longest = largest(places) + 1;
  const capacities = new Set([longest, top]);
  for (let power = 1; power < longest; power *= 10)
    for (const round of ROUND_NUMBERS) capacities.add(Math.round(round * power));

  const size = largest(groupOf) + 1;
  const groups = new Set(groupOf).size;
  const [groupValues, groupRows] = [new Float64Array(size), new Float64Array(size)];
  // Sums over the groups, kept up to date row by row, from which the variance follows at any capacity.
  const sums = { valueSquared: 0, valueByRows: 0, rowsSquared: 0 };
  const points: GainPoint[] = [];
  let last = { rows: 0, expected: 0 };
  for (let rows = 1, positives = 0, value = 0, offered = 0; rows <= order.length; rows++) {
    const row = order[rows - 1];
    const [group, worth] = [groupOf[row], values?.[row] ?? 1];
    const won = labels[row] * worth;
    sums.valueSquared += won * (2 * groupValues[group] + won);
    sums.valueByRows += groupValues[group] + won * (groupRows[group] + 1);
    sums.rowsSquared += 2 * groupRows[group] + 1;
    groupValues[group] += won;
    groupRows[group]++;
    positives += labels[row];
    value += won;
    offered += worth;
    last = { rows: last.rows + 1, expected: last.expected + probabilities[row] * worth };
    if (places[order[rows]] === places[row]) continue;
    // The capacity is fixed, so a row that is left out is replaced by one like those in the last place.
    const [capacity, marginal] = [places[row] + 1, last.expected / last.rows];
    last = { rows: 0, expected: 0 };
    if (!capacities.has(capacity)) continue;
    const squares = sums.valueSquared - 2 * marginal * sums.valueByRows + marginal ** 2 * sums.rowsSquared;
    const error = Math.sqrt(Math.max(0, squares - (value - marginal * rows) ** 2 / groups));
    // Amounts are skewed, so the interval is symmetric in the logarithm. With nothing found, the rule of three applies.
    const factor = Math.exp((criticalValue(Math.max(positives, FEWEST_FOR_T)) * error) / value);
    const [low, high] = value > 0 ? [value / factor, value * factor] : [0, offered * Math.min(1, 3 / rows)];
    const interval: Interval = [low, values ? high : Math.min(rows, high)];
    points.push({ rows, ...(days && { perDay: capacity }), positives, value, interval });
  }
  return points;
}
