/**
 * Trees move rows around as entries: a row's number, weight and label packed in one integer,
 * so that the hot loops read one array. A row heavier than `MAX_WEIGHT` takes several entries.
 */
export const MAX_WEIGHT = 15;

export function entryOf(row: number, weight: number, label: number): number {
  return (row << 5) | (weight << 1) | label;
}
export function rowOf(entry: number): number {
  return entry >> 5;
}
export function weightOf(entry: number): number {
  return (entry >> 1) & 15;
}
export function labelOf(entry: number): number {
  return entry & 1;
}

/** @param offset Where the column starts in `codes`. */
export function binOf(entry: number, codes: Uint8Array, offset: number): number {
  return codes[(offset + rowOf(entry)) | 0];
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
    weight = (weight & (0 - repeats)) + 1;
    entries[last] = entryOf(row, weight, labels[row]);
    previous = row;
  }
  return entries.subarray(0, last + 1);
}

/** The reverse of `entriesOf`. */
export function rowsOf(entries: Int32Array): Int32Array {
  let size = 0;
  for (let i = 0; i < entries.length; i++) size += weightOf(entries[i]);
  const rows = new Int32Array(size);
  for (let i = 0, filled = 0; i < entries.length; i++) {
    for (let copy = weightOf(entries[i]); copy > 0; copy--) rows[filled++] = rowOf(entries[i]);
  }
  return rows;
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
  let gap = end - start;
  let i = start;
  // Four rows are read before any is written: a read that follows a write to a place not yet known has to wait.
  for (; i + 3 < end; i = (i + 4) | 0) {
    const a = entries[i];
    const b = entries[(i + 1) | 0];
    const c = entries[(i + 2) | 0];
    const d = entries[(i + 3) | 0];
    const aGoesRight = isIn(rightBins, rule, binOf(a, codes, offset));
    const bGoesRight = isIn(rightBins, rule, binOf(b, codes, offset));
    const cGoesRight = isIn(rightBins, rule, binOf(c, codes, offset));
    const dGoesRight = isIn(rightBins, rule, binOf(d, codes, offset));
    left = put(a, aGoesRight, entries, left, (gap = (gap - 1) | 0));
    left = put(b, bGoesRight, entries, left, (gap = (gap - 1) | 0));
    left = put(c, cGoesRight, entries, left, (gap = (gap - 1) | 0));
    left = put(d, dGoesRight, entries, left, (gap = (gap - 1) | 0));
  }
  for (; i < end; i++)
    left = put(entries[i], isIn(rightBins, rule, binOf(entries[i], codes, offset)), entries, left, --gap);
  return left - to;
}

function isIn(sets: Int32Array, place: number, bin: number): number {
  return (sets[(place + (bin >> 5)) | 0] >> bin) & 1;
}

/** Writes an entry at one end of the unfilled places, `left…left + gap`. @returns Where they now begin. */
function put(entry: number, goesRight: number, entries: Int32Array, left: number, gap: number): number {
  entries[(left + (gap & (0 - goesRight))) | 0] = entry;
  return (left + (goesRight ^ 1)) | 0;
}
