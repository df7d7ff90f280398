import * as v from 'valibot';
import type { Column } from './dataset';
import { extent } from './extent';
import { medianOf, nthLeast } from './select';

/** Medians and moments come from at most this many evenly spaced rows. The range comes from all. */
const SUMMARY_ROWS = 4096;
/** The share at each end that is pulled in before the mean and variance are taken. */
const TRIMMED = 0.005;

const finite = v.pipe(v.number(), v.finite());
/** A cell becomes `(cell − offset) × scale`; a missing one is `fill` first. */
export const numberFeature = v.object({
  kind: v.literal('number'),
  fill: finite,
  offset: finite,
  scale: v.pipe(finite, v.gtValue(0)),
});
export type NumberFeature = v.InferOutput<typeof numberFeature>;

/** @returns null if the rows hold fewer than two different values. */
export function fitNumbers({ values }: Column, rows: Int32Array, standardise: boolean): NumberFeature | null {
  const { min, max, present } = extent(values, rows);
  // Halved first, because the range itself can overflow.
  const unit = 0.5 / (max / 2 - min / 2);
  if (!(unit > 0 && unit < Infinity)) return null;
  const sample = evenSample(values, rows, present);
  const fill = medianOf(sample);
  if (!standardise) return { kind: 'number', fill, offset: min, scale: unit };
  for (let i = 0; i < sample.length; i++) sample[i] = (sample[i] / 2 - fill / 2) * unit * 2;
  const { mean, deviation } = winsorisedMoments(sample);
  const scale = unit / deviation;
  // A column that is constant but for a few rows has no deviation left, so its range serves.
  return { kind: 'number', fill, offset: fill + mean / unit, scale: scale < Infinity ? scale : unit };
}

function evenSample(values: Float64Array, rows: Int32Array, present: number): Float64Array {
  const sample = new Float64Array(Math.min(present, SUMMARY_ROWS));
  const stride = present / sample.length;
  // Without gaps the sampled rows can be reached directly.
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
  const cut = Math.floor(values.length * TRIMMED);
  const low = nthLeast(values, cut);
  const high = nthLeast(values, values.length - 1 - cut);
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
