// Entries, the form in which trees handle rows: a row's number, weight and label are packed into one integer, so that
// the hot loops read a single array.

/** A row with a larger weight takes several entries. */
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
  // The loop is branch-free, since the CPU could not predict the repeats.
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
