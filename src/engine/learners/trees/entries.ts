/**
 * Trees move rows around as entries: a row's number, weight and label packed in one integer,
 * so that the hot loops read one array. A row heavier than `MAX_WEIGHT` takes several entries.
 */
const MAX_WEIGHT = 15;

export const entryOf = (row: number, weight: number, label: number): number => (row << 5) | (weight << 1) | label;
export function rowOf(entry: number): number {
  return entry >> 5;
}
export function weightOf(entry: number): number {
  return (entry >> 1) & 15;
}
export function labelOf(entry: number): number {
  return entry & 1;
}

/** The entries of a bag, in which neighbouring repeats of a row become its weight. */
export function entriesOf(rows: Int32Array, labels: Uint8Array): Int32Array {
  const entries = new Int32Array(rows.length);
  let last = -1;
  let weight = 0;
  let previous = -1;
  // Branch-free, since repeats come at random.
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const repeats = +(row === previous) & +(weight < MAX_WEIGHT);
    last += 1 - repeats;
    weight = (weight & -repeats) + 1;
    entries[last] = entryOf(row, weight, labels[row]);
    previous = row;
  }
  return entries.subarray(0, last + 1);
}

/** The entries of rows that are only to be scored. */
export function plainEntries(rows: Int32Array): Int32Array {
  const entries = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) entries[i] = entryOf(rows[i], 1, 0);
  return entries;
}

/**
 * Splits `entries[start…end)` by a set of bins into the same array from `to` on: the left ones first.
 * Branch-free, and rows stay in rising or falling order, which keeps reads of `codes` sequential.
 * @param rightBins Holds at `rule` a 256-bit set: the bins that go right.
 * @returns How many go left.
 */
export function partition(
  entries: Int32Array,
  start: number,
  end: number,
  to: number,
  codes: Uint8Array,
  offset: number,
  rightBins: Int32Array,
  rule: number,
): number {
  let left = to;
  let right = to + end - start - 1;
  for (let i = start; i < end; i++) {
    const entry = entries[i];
    const bin = codes[(offset + rowOf(entry)) | 0];
    const goesRight = (rightBins[(rule + (bin >> 5)) | 0] >> bin) & 1;
    entries[left] = entry;
    entries[right] = entry;
    left = (left + 1 - goesRight) | 0;
    right = (right - goesRight) | 0;
  }
  return left - to;
}
