// Principal component analysis, by the eigenvectors of the covariance matrix.
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import type { Points } from './distances';

/** A direction through some of the coordinates, with one weight for each. */
export interface Axis {
  readonly coordinates: Int32Array;
  readonly weights: Float64Array;
}

/** The principal axes of centred points within the given coordinates, from the least variance to the most. */
export function principalAxes({ count, width, values }: Points, coordinates: Int32Array): Axis[] {
  if (coordinates.length === 0) return [];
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

/** Writes each point's position along an axis to `along`. */
export function project(
  { count, width, values }: Points,
  { coordinates, weights }: Axis,
  along: Float64Array,
): Float64Array {
  for (let i = 0; i < count; i++) {
    let sum = 0;
    for (let c = 0; c < coordinates.length; c++) sum += weights[c] * values[i * width + coordinates[c]];
    along[i] = sum;
  }
  return along;
}
