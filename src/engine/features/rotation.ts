// PCA on random groups of columns, as in Rotation Forest (Rodríguez, Kuncheva and Alonso, 2006). It adds one column
// for each principal axis of the standardised numeric columns, which lets trees split obliquely.
import * as v from 'valibot';
import type { Column } from '../dataset/dataset';
import { gather, indices, ranges } from '../math/arrays';
import { boundedFloats } from '../math/bounded';
import { principalAxes, project, type Axis } from '../math/pca';
import { rotationToOnnx } from '../onnx/features';
import { encoder, widthOf, type Encoding } from './encoder';
import type { ColumnTransformer } from './transformer';

/** Small groups keep the cost linear in the number of columns. */
const GROUP_SIZE = 12;
/** Columns that fill several groups are shuffled and regrouped repeatedly, until there are about this many axes. */
const AXES_WANTED = 40;
const COVARIANCE_ROWS = 1000;

export interface Rotation {
  readonly encoding: Encoding;
  readonly axes: readonly Axis[];
}

export const rotation: ColumnTransformer<Rotation> = {
  schema: v.pipe(
    v.object({
      encoding: encoder.schema,
      axes: v.array(v.object({ coordinates: v.instance(Int32Array), weights: boundedFloats })),
    }),
    v.check((state) => axesFitEncoding(state)),
  ),

  fit(data, rows, { sample, random }) {
    const standard = encoder.fit(data, rows, 'standard');
    const encoding = { ...standard, features: standard.features.map((f) => (f?.kind === 'number' ? f : null)) };
    const points = encoder.apply(encoding, data.columns, random.sample(sample, COVARIANCE_ROWS));
    const { width } = points;
    const shuffles = width < 2 ? 0 : width <= GROUP_SIZE ? 1 : Math.max(1, Math.round(AXES_WANTED / width));
    const axes = Array.from({ length: shuffles }, () => random.shuffled(indices(width))).flatMap((order) =>
      ranges(width, GROUP_SIZE).flatMap(({ start, end }) => principalAxes(points, order.slice(start, end))),
    );
    return { encoding, axes };
  },

  apply({ encoding, axes }, columns, rows) {
    const points = encoder.apply(encoding, columns, rows);
    const added = axes.map((axis, a): Column => {
      const values = project(points, axis, new Float64Array(rows.length));
      return { name: `axis ${a + 1}`, kind: 'continuous', levels: [], values };
    });
    return [...columns.map((column) => ({ ...column, values: gather(column.values, rows) })), ...added];
  },

  toOnnx: rotationToOnnx,
};

function axesFitEncoding({ encoding, axes }: Rotation): boolean {
  const width = widthOf(encoding);
  return axes.every(
    ({ coordinates, weights }) =>
      coordinates.length === weights.length && coordinates.every((c) => c >= 0 && c < width),
  );
}
