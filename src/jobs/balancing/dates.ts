// The dates of new rows. Date formats are too varied to imitate, so a new row can only have a date that a real one has.
import type { Column } from '../../engine/dataset/dataset';
import { indices } from '../../engine/math/arrays';
import { findOrderings, keepOrderings } from '../../engine/sampling/orderings';
import type { Loaded } from '../loading/load';

/**
 * Makes a function that moves the dates of some new rows to real ones, in place. Two dates that each move to the nearest
 * may pass one another, so their orderings are then restored.
 * @param nearestIn For a column's values, finds the nearest one that a new row may have.
 */
export function dateSnapper(
  { data, specs }: Loaded,
  nearestIn: (values: Float64Array) => (value: number) => number,
): (valuesOf: (feature: number) => Float64Array, sources: Int32Array) => void {
  const features = [...specs.keys()].filter((feature) => specs[feature].spelling.type === 'date');
  if (features.length < 2) return () => {};
  const columns: Column[] = features.map((feature) => data.columns[feature]);
  const orderings = findOrderings(columns, indices(data.labels.length));
  const finders = columns.map(({ values }) => nearestIn(values));
  return (valuesOf, sources) => {
    const { length } = sources;
    const values = new Float64Array(features.length * length);
    features.forEach((feature, c) => {
      const snapped = valuesOf(feature).map((value) => (Number.isNaN(value) ? value : finders[c](value)));
      values.set(snapped, c * length);
    });
    keepOrderings(orderings, columns, { sources, values });
    features.forEach((feature, c) => valuesOf(feature).set(values.subarray(c * length, (c + 1) * length)));
  };
}
