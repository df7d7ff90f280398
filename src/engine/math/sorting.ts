// Sorting and order statistics for arrays of doubles: bucket sort, quickselect and the median.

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

/** What `values[n]` would be after sorting, by Hoare's quickselect. It moves the lesser values before place `n`. */
export function nthLeast(values: Float64Array, n: number): number {
  for (let low = 0, high = values.length - 1; low < high;) {
    const pivot = values[(low + high) >> 1];
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const swapped = values[left];
      values[left++] = values[right];
      values[right--] = swapped;
    }
    if (right < n) low = left;
    if (left > n) high = right;
  }
  return values[n];
}

/** It reorders `values`, which must hold a value and no NaN. */
export function medianOf(values: Float64Array): number {
  const middle = values.length >> 1;
  const upper = nthLeast(values, middle);
  if (values.length % 2 === 1) return upper;
  let lower = -Infinity;
  for (let i = 0; i < middle; i++) if (values[i] > lower) lower = values[i];
  return lower / 2 + upper / 2;
}
