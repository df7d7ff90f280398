// PCA on random groups of columns, as in Rotation Forest (Rodríguez, Kuncheva and Alonso, 2006).
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import * as v from 'valibot';
import { indices, type Column } from '../dataset/dataset';
import { ranges } from '../executor';
import { boundedFloats } from '../learners/learner';
import type { Points } from '../math/distances';
import type { Random } from '../math/random';
import { encodeRows, encodingSchema, widthOf, type Encoding } from './encoder';

/** Columns are rotated in small random groups, which keeps the cost linear in their number. */
const GROUP_SIZE = 12;
/** A narrow table is dealt into groups again until it has about this many axes. */
const AXES_WANTED = 40;
const COVARIANCE_ROWS = 1000;

const axis = v.object({ coordinates: v.instance(Int32Array), weights: boundedFloats });
type Axis = v.InferOutput<typeof axis>;

/** New columns along which trees can cut obliquely: weighted sums of the standardised numeric columns. */
export const rotationSchema = v.pipe(
  v.object({ encoding: encodingSchema, axes: v.array(axis) }),
  v.check(({ encoding, axes }) => {
    const width = widthOf(encoding);
    return axes.every(
      ({ coordinates, weights }) =>
        coordinates.length === weights.length && coordinates.every((c) => c >= 0 && c < width),
    );
  }, 'A rotation does not match the columns.'),
);
export type Rotation = v.InferOutput<typeof rotationSchema>;

/** @param standard The standardised encoding of the training rows. */
export function fitRotation(
  columns: readonly Column[],
  rows: Int32Array,
  standard: Encoding,
  random: Random,
): Rotation {
  const encoding = { ...standard, features: standard.features.map((f) => (f?.kind === 'number' ? f : null)) };
  const points = encodeRows(encoding, columns, random.sample(rows, COVARIANCE_ROWS));
  const { width } = points;
  const deals = width < 2 ? 0 : width <= GROUP_SIZE ? 1 : Math.max(1, Math.round(AXES_WANTED / width));
  const axes = Array.from({ length: deals }, () => random.shuffled(indices(width))).flatMap((order) =>
    ranges(width, GROUP_SIZE).flatMap(({ start, end }) => principalAxes(points, order.slice(start, end))),
  );
  return { encoding, axes };
}

function principalAxes({ count, width, values }: Points, coordinates: Axis['coordinates']): Axis[] {
  const products = Matrix.zeros(coordinates.length, coordinates.length);
  for (let a = 0; a < coordinates.length; a++) {
    for (let b = 0; b <= a; b++) {
      let sum = 0;
      for (let i = 0; i < count; i++) sum += values[i * width + coordinates[a]] * values[i * width + coordinates[b]];
      products.set(a, b, sum).set(b, a, sum);
    }
  }
  const { eigenvectorMatrix } = new EigenvalueDecomposition(products, { assumeSymmetric: true });
  return Array.from(coordinates, (_, a) => ({
    coordinates,
    weights: Float64Array.from(eigenvectorMatrix.getColumn(a)),
  }));
}

/** `rows` as a table of their own: their columns, then one for each axis. */
export function rotate(
  { encoding, axes }: Rotation,
  columns: readonly Column[],
  rows: Int32Array,
  allocate = (length: number): Float64Array => new Float64Array(length),
): Column[] {
  const cells = allocate((columns.length + axes.length) * rows.length);
  const points = encodeRows(encoding, columns, rows);
  const valuesOf = (c: number): Float64Array => cells.subarray(c * rows.length, (c + 1) * rows.length);
  const own = columns.map((column, c) => {
    const values = valuesOf(c);
    for (let i = 0; i < rows.length; i++) values[i] = column.values[rows[i]];
    return { ...column, values };
  });
  const added = axes.map((axis, a): Column => {
    const values = project(points, axis, valuesOf(columns.length + a));
    return { name: `axis ${a + 1}`, kind: 'continuous', levels: [], values };
  });
  return [...own, ...added];
}

function project({ count, width, values }: Points, { coordinates, weights }: Axis, along: Float64Array): Float64Array {
  for (let i = 0; i < count; i++) {
    let sum = 0;
    for (let c = 0; c < coordinates.length; c++) sum += weights[c] * values[i * width + coordinates[c]];
    along[i] = sum;
  }
  return along;
}
