// Schemas for the numbers in a saved model, which must not overflow when it predicts.
import * as v from 'valibot';

/** Far above any fitted value, and far enough below overflow that sums of products stay finite. */
export const LARGEST = 1e100;

export const finiteNumber = v.pipe(v.number(), v.finite());
export const boundedNumber = v.pipe(v.number(), v.minValue(-LARGEST), v.maxValue(LARGEST));
export const boundedFloats = v.custom<Float64Array>(
  (input) => input instanceof Float64Array && input.every((value) => Math.abs(value) <= LARGEST),
  'Expected an array of finite numbers.',
);
