// Sorting and order statistics for arrays of doubles: bucket sort, quickselect and the median.

/** Up to this many values, insertion sort is the quickest. */
const INSERTION_SORT_LIMIT = 24;

/**
 * A sorted copy of `values`, which must hold no NaN. Bucket sort is several times faster than the built-in sort, which
 * is used only for crowded buckets.
 */
export function sortedNumbers(values: Float64Array): Float64Array {
  const sorted = new Float64Array(values.length);
  const ends = fillBuckets(values, sorted);
  for (let bucket = 0, start = 0; bucket < ends.length; start = ends[bucket++]) {
    if (ends[bucket] - start > 1) sortRange(sorted, start, ends[bucket]);
  }
  return sorted;
}

/** Distributes the values into buckets of equal width, and returns where each bucket ends. */
function fillBuckets(values: Float64Array, buckets: Float64Array): Int32Array {
  const { low, high } = rangeOf(values);
  // A range too wide or too narrow to divide puts every value in the first bucket.
  const perUnit = values.length / (high - low);
  const cursors = new Int32Array(values.length + 2);
  for (let i = 0; i < values.length; i++) cursors[(((values[i] - low) * perUnit) | 0) + 1]++;
  for (let i = 1; i < cursors.length; i++) cursors[i] += cursors[i - 1];
  for (let i = 0; i < values.length; i++) buckets[cursors[((values[i] - low) * perUnit) | 0]++] = values[i];
  return cursors;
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
    if (end - start > INSERTION_SORT_LIMIT) return void values.subarray(start, end).sort();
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

/** Binary search: the last position below `count` that passes a test which holds up to some point, or −1. */
export function lastWhere(count: number, passes: (position: number) => boolean): number {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

const SAMPLE_ROWS = 2000;

/** The sorted values of an evenly spaced sample of the rows, without missing cells. */
export function sortedSample(values: Float64Array): Float64Array {
  const sample = new Float64Array(Math.min(SAMPLE_ROWS, values.length));
  let size = 0;
  for (let i = 0; i < sample.length; i++) {
    const value = values[Math.floor((i * values.length) / sample.length)];
    if (!Number.isNaN(value)) sample[size++] = value;
  }
  return sortedNumbers(sample.subarray(0, size));
}
