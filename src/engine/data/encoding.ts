import * as v from 'valibot';
import type { Column } from './dataset';
import { categoryFeature, fitCategories, slotOfCell, type CategoryFeature } from './encoding-categories';
import { fitNumbers, numberFeature, type NumberFeature } from './encoding-numbers';
import type { Points } from './points';
import { defineTask, type Runner } from './task';
import { once, type Training } from './training';

export type { Points };

/** Shared among the categorical columns, so that a table of many stays narrow. */
const MAX_LEVELS_IN_ALL = 1024;
/** Standard deviations beyond which a standardised value grows only logarithmically. */
const TAIL = 3;
/** Keeps a new row that lies far outside the training range from overflowing a squared distance. */
const FARTHEST = 1e6;
/** Rows encoded at a time: few enough to stay in the cache, and to keep memory flat on wide tables. */
const BLOCK_ROWS = 256;

export const encodingSchema = v.object({
  /** `unit` maps each column's range to 0…1. `standard` gives mean 0 and variance 1, unmoved by outliers. */
  scaling: v.picklist(['unit', 'standard']),
  /** One per column; null for a column that did not vary. */
  features: v.array(v.nullable(v.union([numberFeature, categoryFeature]))),
});
/** How rows become points. Everything that measures distance uses it. */
export type Encoding = v.InferOutput<typeof encodingSchema>;
export type Scaling = Encoding['scaling'];

export function fitEncoding(columns: readonly Column[], rows: Int32Array, scaling: Scaling = 'unit'): Encoding {
  const categorical = columns.filter(({ kind }) => kind === 'categorical').length;
  const maxLevels = Math.max(2, Math.floor(MAX_LEVELS_IN_ALL / categorical));
  const features = columns.map((column) =>
    column.kind === 'categorical'
      ? fitCategories(column, rows, maxLevels)
      : fitNumbers(column, rows, scaling === 'standard'),
  );
  return { scaling, features };
}

const encodingTask = defineTask(
  'fit encoding',
  ({ columns, rows, scaling }: { columns: readonly Column[]; rows: Int32Array; scaling: Scaling }) =>
    fitEncoding(columns, rows, scaling),
);

/** The encoding of a training's rows, fitted once for all methods. */
export function encodingOf(training: Training, run: Runner, scaling: Scaling = 'unit'): Promise<Encoding> {
  const { data, rows } = training;
  return once(training, `${scaling} encoding`, () => run(encodingTask, { columns: data.columns, rows, scaling }));
}

function featureWidth(feature: Encoding['features'][number]): number {
  if (!feature) return 0;
  return feature.kind === 'number' ? 1 : feature.pooledSlot + 1;
}

export function widthOf({ features }: Encoding): number {
  return features.reduce((width, feature) => width + featureWidth(feature), 0);
}

export function encodeRows(encoding: Encoding, columns: readonly Column[], rows: Int32Array): Points {
  const width = widthOf(encoding);
  const points = { count: rows.length, width, values: new Float64Array(rows.length * width) };
  const standard = encoding.scaling === 'standard';
  // A mismatch then adds 1 to a squared distance, or 2 as two standardised numbers do on average.
  const hot = standard ? 1 : Math.SQRT1_2;
  let first = 0;
  encoding.features.forEach((feature, c) => {
    if (feature?.kind === 'number') encodeNumbers(feature, columns[c].values, rows, standard, points, first);
    else if (feature) encodeCategories(feature, columns[c].values, rows, hot, points, first);
    first += featureWidth(feature);
  });
  return points;
}

/** The points of `rows`, a block at a time, each with the position of its first row. */
export function* encodedBlocks(
  encoding: Encoding,
  columns: readonly Column[],
  rows: Int32Array,
): Generator<[Points, number]> {
  for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
    yield [encodeRows(encoding, columns, rows.subarray(start, start + BLOCK_ROWS)), start];
  }
}

/** Calls `visit` with each row's point, in order. */
export function forEachPoint(
  encoding: Encoding,
  columns: readonly Column[],
  rows: Int32Array,
  visit: (points: Points, point: number, position: number) => void,
): void {
  for (const [points, start] of encodedBlocks(encoding, columns, rows)) {
    for (let point = 0; point < points.count; point++) visit(points, point, start + point);
  }
}

function encodeNumbers(
  { fill, offset, scale }: NumberFeature,
  cells: Float64Array,
  rows: Int32Array,
  standard: boolean,
  { width, values }: Points,
  coordinate: number,
): void {
  const limit = standard ? TAIL : FARTHEST;
  for (let i = 0; i < rows.length; i++) {
    const cell = cells[rows[i]];
    let value = ((Number.isNaN(cell) ? fill : cell) - offset) * scale;
    if (Math.abs(value) > limit) {
      const size = Math.min(Math.abs(value), FARTHEST);
      value = Math.sign(value) * (standard ? TAIL + Math.log1p(size - TAIL) : size);
    }
    values[i * width + coordinate] = value;
  }
}

function encodeCategories(
  feature: CategoryFeature,
  cells: Float64Array,
  rows: Int32Array,
  hot: number,
  { width, values }: Points,
  first: number,
): void {
  for (let i = 0; i < rows.length; i++) values[i * width + first + slotOfCell(feature, cells[rows[i]])] = hot;
}
