// Descriptive statistics.

type Figures = readonly (number | null)[];

const known = (figures: Figures): number[] => figures.filter((figure) => figure !== null);
export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** The mean of the figures that are defined. */
export function meanOf(figures: Figures): number | null {
  const values = known(figures);
  return values.length > 0 ? sum(values) / values.length : null;
}

/** The sample standard deviation of the figures that are defined. */
export function spreadOf(figures: Figures): number | null {
  const values = known(figures);
  const mean = sum(values) / values.length;
  return values.length > 1 ? Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / (values.length - 1)) : null;
}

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
