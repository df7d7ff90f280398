/** Insertion sort is the quickest for this many. */
const FEW = 24;

/**
 * A sorted copy of `values`, which hold no NaN. Dealing them into equal intervals first leaves little to compare,
 * and is several times faster than the built-in sort, which takes any interval that is crowded.
 */
export function sortedNumbers(values: Float64Array): Float64Array {
  const sorted = new Float64Array(values.length);
  const ends = dealIntoIntervals(values, sorted);
  for (let interval = 0, start = 0; interval < ends.length; start = ends[interval++]) {
    if (ends[interval] - start > 1) sortRange(sorted, start, ends[interval]);
  }
  return sorted;
}

/** @returns Where each interval ends in `dealt`. */
function dealIntoIntervals(values: Float64Array, dealt: Float64Array): Int32Array {
  const { low, high } = rangeOf(values);
  // A range too wide or too narrow to divide puts every value in the first interval.
  const perUnit = values.length / (high - low);
  const places = new Int32Array(values.length + 2);
  for (let i = 0; i < values.length; i++) places[(((values[i] - low) * perUnit) | 0) + 1]++;
  for (let i = 1; i < places.length; i++) places[i] += places[i - 1];
  for (let i = 0; i < values.length; i++) dealt[places[((values[i] - low) * perUnit) | 0]++] = values[i];
  return places;
}

function rangeOf(values: Float64Array): { low: number; high: number } {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return { low, high };
}

function sortRange(values: Float64Array, start: number, end: number): void {
  for (let i = start + 1; i < end; i++) {
    const value = values[i];
    if (value >= values[i - 1]) continue;
    if (end - start > FEW) return void values.subarray(start, end).sort();
    let place = i;
    for (; place > start && values[place - 1] > value; place--) values[place] = values[place - 1];
    values[place] = value;
  }
}
