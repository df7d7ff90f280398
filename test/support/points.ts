import { Random } from '../../src/engine/math/random';

export const pointsOf = (rows) => ({
  count: rows.length,
  width: rows[0]?.length ?? 0,
  values: Float64Array.from(rows.flat()),
});

export const rowsOf = ({ count, width, values }) =>
  Array.from({ length: count }, (_, i) => [...values.subarray(i * width, (i + 1) * width)]);

export const squaredDistance = (a, b) => a.reduce((sum, value, d) => sum + (value - b[d]) ** 2, 0);

/** `sizes[c]` points around each of `centres`, cluster after cluster. */
export function blobs(centres, sizes, spread, seed = 1) {
  const random = new Random(seed);
  return centres.flatMap((centre, c) =>
    Array.from({ length: sizes[c] }, () => centre.map((value) => value + spread * random.normal())),
  );
}

export const numbers = (values) => ({ name: 'x', kind: 'continuous', values: Float64Array.from(values), levels: [] });

export const categories = (values, levelCount) => ({
  ...numbers(values),
  kind: 'categorical',
  levels: Array.from({ length: levelCount }, (_, level) => `level ${level}`),
});

export const datasetOf = (rows, labels) => ({
  columns: rows[0].map((_, c) => numbers(rows.map((row) => row[c]))),
  labels: Uint8Array.from(labels),
});
