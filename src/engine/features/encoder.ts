// Median imputation, min-max or standard scaling, and one-hot encoding. Together they turn rows into points.
import * as v from 'valibot';
import type { Column, Dataset } from '../dataset/dataset';
import { cached, type TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import { indices } from '../math/arrays';
import { finiteNumber } from '../math/bounded';
import type { Points } from '../math/distances';
import { medianOf, nthLeast, sortedNumbers } from '../math/sorting';
import { extent } from '../math/statistics';
import type { Transformer } from './transformer';
import { tameRange } from './wild-values';

/** Medians and moments come from at most this many evenly spaced rows. The range comes from all. */
const SUMMARY_ROWS = 4096;
/** The share of the values at each end that is clipped before the mean and variance are taken. */
const WINSORISED_SHARE = 0.005;

/** Wild values are clipped to this share of the range outside it, so that they still differ from the real ones. */
const CLIP_MARGIN = 0.1;
const MAX_LEVELS_PER_COLUMN = 64;
/** A level seen once says nothing about any other training row. */
const MIN_LEVEL_ROWS = 2;

/** The categorical columns share this many levels, so that a table with many of them still has a narrow encoding. */
const MAX_LEVELS_IN_ALL = 1024;
/** Standard deviations beyond which a standardised value grows only logarithmically. */
export const STANDARD_TAIL = 3;
/** Keeps a new row that lies far outside the training range from overflowing a squared distance. */
export const MAX_MAGNITUDE = 1e6;
/** Rows encoded at a time: few enough to stay in the cache, and to keep memory flat on wide tables. */
const BLOCK_ROWS = 256;

/** A cell becomes `(cell − offset) × scale`. A missing cell is first replaced by `fill`. */
const numberFeature = v.object({
  kind: v.literal('number'),
  fill: finiteNumber,
  offset: finiteNumber,
  scale: v.pipe(finiteNumber, v.gtValue(0)),
  /** Where the training rows had wild values on one side, cells are first clipped to this bound. */
  low: v.optional(finiteNumber),
  high: v.optional(finiteNumber),
});
export type NumberFeature = v.InferOutput<typeof numberFeature>;

const slot = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_LEVELS_PER_COLUMN));
/** One coordinate, or slot, per common level. The last, `pooledSlot`, stands for every rare or unseen one. */
const categoryFeature = v.pipe(
  v.object({ kind: v.literal('category'), slotOf: v.array(slot), missingSlot: slot, pooledSlot: slot }),
  v.check((f) => f.missingSlot <= f.pooledSlot && f.slotOf.every((s) => s <= f.pooledSlot), 'A slot is out of range.'),
);
export type CategoryFeature = v.InferOutput<typeof categoryFeature>;

const encodingSchema = v.object({
  /** `unit` maps each column's range to 0…1. `standard` gives mean 0 and variance 1, unmoved by outliers. */
  scaling: v.picklist(['unit', 'standard']),
  /** One per column; null for a column that did not vary. */
  features: v.array(v.nullable(v.union([numberFeature, categoryFeature]))),
});
/** How rows become points. Everything that measures distance uses it. */
export type Encoding = v.InferOutput<typeof encodingSchema>;
export type Scaling = Encoding['scaling'];

export const encoder: Transformer<Encoding, Scaling, Points> = {
  schema: encodingSchema,
  fit: fitEncoding,
  apply: encodeRows,
};

/** The encoding of the training rows, fitted once for all methods. */
export function encodingOf(trainSet: TrainSet, executor: Executor, scaling: Scaling = 'unit'): Promise<Encoding> {
  const { data, rows } = trainSet;
  return cached(trainSet, `${scaling} encoding`, () => executor.run(encoder.fit, data, rows, scaling));
}

function fitEncoding({ columns }: Dataset, rows: Int32Array, scaling: Scaling): Encoding {
  const categorical = columns.filter(({ kind }) => kind === 'categorical').length;
  const maxLevels = Math.max(2, Math.floor(MAX_LEVELS_IN_ALL / categorical));
  const features = columns.map((column) =>
    column.kind === 'categorical'
      ? fitCategories(column, rows, maxLevels)
      : fitNumbers(column, rows, scaling === 'standard'),
  );
  return { scaling, features };
}

/** @returns null if the rows hold fewer than two different values. */
function fitNumbers({ values }: Column, rows: Int32Array, standardise: boolean): NumberFeature | null {
  const whole = extent(values, rows);
  if (!(whole.max > whole.min)) return null;
  const sample = sortedNumbers(evenSample(values, rows, whole.present));
  const tame = tameRange(sample, whole);
  const margin = CLIP_MARGIN * tame.high - CLIP_MARGIN * tame.low;
  const bounds = {
    ...(tame.low > whole.min && { low: tame.low - margin }),
    ...(tame.high < whole.max && { high: tame.high + margin }),
  };
  const { low: min = whole.min, high: max = whole.max } = bounds;
  // The ends are halved first, because `max − min` can overflow.
  const inverseRange = 0.5 / (max / 2 - min / 2);
  if (!(inverseRange > 0 && inverseRange < Infinity)) return null;
  const fill = medianOf(sample);
  if (!standardise) return { kind: 'number', fill, offset: min, scale: inverseRange, ...bounds };

  for (let i = 0; i < sample.length; i++)
    sample[i] = (Math.min(max, Math.max(min, sample[i])) / 2 - fill / 2) * inverseRange * 2;
  const { mean, deviation } = winsorisedMoments(sample);
  const scale = inverseRange / deviation;
  // A column that is constant but for a few rows has no deviation after clipping, so it is scaled by its range.
  return {
    kind: 'number',
    fill,
    offset: fill + mean / inverseRange,
    scale: scale < Infinity ? scale : inverseRange,
    ...bounds,
  };
}

function evenSample(values: Float64Array, rows: Int32Array, present: number): Float64Array {
  const sample = new Float64Array(Math.min(present, SUMMARY_ROWS));
  const stride = present / sample.length;
  // With no missing cells, the sampled rows can be indexed directly.
  if (present === rows.length) {
    for (let i = 0; i < sample.length; i++) sample[i] = values[rows[Math.floor(i * stride)]];
    return sample;
  }
  for (let i = 0, seen = 0, taken = 0; taken < sample.length; i++) {
    const value = values[rows[i]];
    if (!Number.isNaN(value) && seen++ >= Math.floor(taken * stride)) sample[taken++] = value;
  }
  return sample;
}

function winsorisedMoments(values: Float64Array): { mean: number; deviation: number } {
  const clipped = Math.floor(values.length * WINSORISED_SHARE);
  const low = nthLeast(values, clipped);
  const high = nthLeast(values, values.length - 1 - clipped);
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    const value = Math.min(high, Math.max(low, values[i]));
    sum += value;
    squares += value * value;
  }
  const mean = sum / values.length;
  return { mean, deviation: Math.sqrt(squares / values.length - mean ** 2) };
}

/** "Missing" is a level like any other. @returns null if all the rows would share one slot. */
function fitCategories({ values, levels }: Column, rows: Int32Array, maxLevels: number): CategoryFeature | null {
  const missing = levels.length;
  const counts = new Int32Array(missing + 1);
  for (let i = 0; i < rows.length; i++) {
    const cell = values[rows[i]];
    counts[Number.isNaN(cell) ? missing : cell | 0]++;
  }
  const common = indices(counts.length)
    .filter((level) => counts[level] >= MIN_LEVEL_ROWS)
    .sort((a, b) => counts[b] - counts[a] || a - b)
    .subarray(0, Math.min(maxLevels, MAX_LEVELS_PER_COLUMN));
  if (common.length === 0 || counts[common[0]] === rows.length) return null;
  const slots = new Array<number>(counts.length).fill(common.length);
  common.forEach((level, slot) => (slots[level] = slot));
  return { kind: 'category', slotOf: slots.slice(0, missing), missingSlot: slots[missing], pooledSlot: common.length };
}

export function slotOfCell({ slotOf, missingSlot, pooledSlot }: CategoryFeature, cell: number): number {
  if (Number.isNaN(cell)) return missingSlot;
  return cell < slotOf.length ? slotOf[cell | 0] : pooledSlot;
}

function featureWidth(feature: Encoding['features'][number]): number {
  if (!feature) return 0;
  return feature.kind === 'number' ? 1 : feature.pooledSlot + 1;
}

export function widthOf({ features }: Encoding): number {
  return features.reduce((width, feature) => width + featureWidth(feature), 0);
}

/** Differing categories then add 1 to a squared distance, or under standard scaling 2, as a number does on average. */
export const hotValue = (scaling: Scaling): number => (scaling === 'standard' ? 1 : Math.SQRT1_2);

function encodeRows(encoding: Encoding, columns: readonly Column[], rows: Int32Array): Points {
  const width = widthOf(encoding);
  const points = { count: rows.length, width, values: new Float64Array(rows.length * width) };
  const standard = encoding.scaling === 'standard';
  const hot = hotValue(encoding.scaling);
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
  { fill, offset, scale, low = -Infinity, high = Infinity }: NumberFeature,
  cells: Float64Array,
  rows: Int32Array,
  standard: boolean,
  { width, values }: Points,
  coordinate: number,
): void {
  const limit = standard ? STANDARD_TAIL : MAX_MAGNITUDE;
  for (let i = 0; i < rows.length; i++) {
    const cell = cells[rows[i]];
    let value = ((Number.isNaN(cell) ? fill : cell < low ? low : cell > high ? high : cell) - offset) * scale;
    if (Math.abs(value) > limit) {
      const size = Math.min(Math.abs(value), MAX_MAGNITUDE);
      value = Math.sign(value) * (standard ? STANDARD_TAIL + Math.log1p(size - STANDARD_TAIL) : size);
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
