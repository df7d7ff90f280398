/** What a column's values are like, with no regard to the labels. */
export interface Profile {
  readonly filled: number;
  readonly missing: number;
  readonly min: number;
  readonly max: number;
  readonly whole: boolean;
  /** Each value is above the one before it. */
  readonly rising: boolean;
  /** Counted for whole numbers only, since nothing is decided from it for fractions. */
  readonly distinct?: number;
}

export function profileOf(values: Float64Array): Profile {
  let [missing, min, max] = [0, Infinity, -Infinity];
  let [whole, rising] = [true, true];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value > max) max = value;
    else if (Number.isNaN(value)) {
      missing++;
      continue;
    } else rising = false;
    if (value < min) min = value;
    if (whole && Math.floor(value) !== value) whole = false;
  }
  const filled = values.length - missing;
  const distinct = !whole ? undefined : rising ? filled : countDistinct(values, min, max);
  return { filled, missing, min, max, whole, rising, distinct };
}

function countDistinct(values: Float64Array, min: number, max: number): number {
  let distinct = 0;
  if (max - min < 16 * values.length) {
    const seen = new Uint8Array(max - min + 1);
    for (let row = 0; row < values.length; row++) {
      if (Number.isNaN(values[row]) || seen[values[row] - min]) continue;
      seen[values[row] - min] = 1;
      distinct++;
    }
    return distinct;
  }
  const sorted = values.slice().sort();
  for (let i = 0; i < sorted.length && !Number.isNaN(sorted[i]); i++) if (sorted[i] !== sorted[i - 1]) distinct++;
  return distinct;
}
