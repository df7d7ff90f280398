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
