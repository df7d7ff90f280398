// Rolling statistics of each entity's earlier rows. One sweep through time adds rows to their entity's totals as they
// enter a window and takes them out as they leave it. Rows with the same time do not see each other.
import { numberGroups } from '../dataset/train-set';
import { gather, indices, largest, sharedFloats } from '../math/arrays';

/** The rows that have a time, in the order of their times. */
export interface Timeline {
  readonly rows: Int32Array;
  readonly times: Float64Array;
  readonly rowCount: number;
}

/** The rows of a timeline that have an entity. */
export interface Events extends Timeline {
  readonly entities: Int32Array;
  readonly entityCount: number;
}

export function timelineOf(times: Float64Array): Timeline {
  const rows = rowsWithValue(indices(times.length), times);
  if (rows.some((row, i) => i > 0 && times[row] < times[rows[i - 1]]))
    rows.sort((a, b) => times[a] - times[b] || a - b);
  return { rows, times: gather(times, rows), rowCount: times.length };
}

/** @param keys A number for each row that is equal for the same entity, or NaN. */
export function eventsOf(timeline: Timeline, keys: Float64Array, times: Float64Array): Events {
  const rows = rowsWithValue(timeline.rows, keys);
  const entities = numberGroups(gather(keys, rows));
  return { ...timeline, rows, times: gather(times, rows), entities, entityCount: largest(entities) + 1 };
}

function rowsWithValue(rows: Int32Array, values: Float64Array): Int32Array {
  const kept = new Int32Array(rows.length);
  let size = 0;
  for (let i = 0; i < rows.length; i++) if (!Number.isNaN(values[rows[i]])) kept[size++] = rows[i];
  return kept.subarray(0, size);
}

/** How many of the entity's rows lie in the `window` before each row. */
export function rollingCount({ rows, times, entities, entityCount, rowCount }: Events, window: number): Float64Array {
  const result = sharedFloats(rowCount).fill(NaN);
  const counts = new Int32Array(entityCount);
  for (let i = 0, entered = 0, left = 0; i < rows.length; i++) {
    while (times[entered] < times[i]) counts[entities[entered++]]++;
    while (times[left] < times[i] - window) counts[entities[left++]]--;
    result[rows[i]] = counts[entities[i]];
  }
  return result;
}

/** The mean of the entity's `values` over the `window` that ends `delay` before each row, or NaN if it has none. */
export function rollingMean(events: Events, values: Float64Array, window: number, delay = 0): Float64Array {
  const { rows, times, entities, entityCount, rowCount } = events;
  const result = sharedFloats(rowCount).fill(NaN);
  const [counts, nonzero, sums] = [
    new Int32Array(entityCount),
    new Int32Array(entityCount),
    new Float64Array(entityCount),
  ];
  const update = (event: number, change: number): void => {
    const value = values[rows[event]];
    if (Number.isNaN(value)) return;
    const entity = entities[event];
    counts[entity] += change;
    if (value !== 0) nonzero[entity] += change;
    // Subtraction leaves a rounding error, which must not pass for a tiny mean.
    sums[entity] = nonzero[entity] > 0 ? sums[entity] + change * value : 0;
  };
  for (let i = 0, entered = 0, left = 0; i < rows.length; i++) {
    const end = times[i] - delay;
    while (times[entered] <= end && times[entered] < times[i]) update(entered++, 1);
    while (times[left] < end - window) update(left++, -1);
    if (counts[entities[i]] > 0) result[rows[i]] = sums[entities[i]] / counts[entities[i]];
  }
  return result;
}

/** The time since the entity's last row. If that is longer ago than the `window`, it is NaN. */
export function timeSinceLast({ rows, times, entities, entityCount, rowCount }: Events, window: number): Float64Array {
  const result = sharedFloats(rowCount).fill(NaN);
  const latest = new Float64Array(entityCount).fill(-Infinity);
  for (let i = 0, entered = 0; i < rows.length; i++) {
    for (; times[entered] < times[i]; entered++) latest[entities[entered]] = times[entered];
    const gap = times[i] - latest[entities[i]];
    if (gap <= window) result[rows[i]] = gap;
  }
  return result;
}

/**
 * If the entity's latest label that is `delay` old is positive, the time since its unbroken run of positives began, and
 * otherwise 0. A stolen card or a failing machine is bad for a spell, and this tells a fresh spell from an old one.
 */
export function positiveSpell(events: Events, labels: Float64Array, window: number, delay: number): Float64Array {
  const { rows, times, entities, entityCount, rowCount } = events;
  const result = sharedFloats(rowCount).fill(NaN);
  // Each entity's run is a linked list of events, so that its start can move on as the window does.
  const [first, last] = [new Int32Array(entityCount).fill(-1), new Int32Array(entityCount)];
  const next = new Int32Array(rows.length).fill(-1);
  const lastNegative = new Float64Array(entityCount).fill(-Infinity);
  for (let i = 0, entered = 0; i < rows.length; i++) {
    const end = times[i] - delay;
    for (; times[entered] <= end && times[entered] < times[i]; entered++) {
      const [entity, label] = [entities[entered], labels[rows[entered]]];
      if (label === 0) [first[entity], lastNegative[entity]] = [-1, times[entered]];
      if (label !== 1 || lastNegative[entity] === times[entered]) continue;
      if (first[entity] < 0) first[entity] = entered;
      else next[last[entity]] = entered;
      last[entity] = entered;
    }
    const entity = entities[i];
    while (first[entity] >= 0 && times[first[entity]] < end - window) first[entity] = next[first[entity]];
    result[rows[i]] = first[entity] < 0 ? 0 : times[i] - times[first[entity]];
  }
  return result;
}
