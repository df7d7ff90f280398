import { sum } from '../../src/engine/math/statistics';

export const mean = (values: readonly number[]): number => sum(values) / values.length;
export const geometricMean = (values: readonly number[]): number => Math.exp(mean(values.map(Math.log)));
export const columnMeans = (rows: readonly (readonly number[])[]): number[] =>
  rows[0].map((_, column) => mean(rows.map((row) => row[column])));
