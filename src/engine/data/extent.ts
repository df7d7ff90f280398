export interface Extent {
  readonly min: number;
  readonly max: number;
  /** How many of the cells are not missing. */
  readonly present: number;
}

export function extent(values: Float64Array, rows: Int32Array): Extent {
  let min = Infinity;
  let max = -Infinity;
  let present = 0;
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (value < min) min = value;
    if (value > max) max = value;
    if (!Number.isNaN(value)) present++;
  }
  return { min, max, present };
}
