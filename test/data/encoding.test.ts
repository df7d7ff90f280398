import fc from 'fast-check';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { encoder, widthOf } from '../../src/engine/features/encoder';
import { indices } from '../../src/engine/math/arrays';
import { categories, numbers, rowsOf, squaredDistance } from '../support/points';

/** Fits on the first `trained` rows and encodes all. */
function encode(columns, trained, scaling = 'unit') {
  const encoding = encoder.fit({ columns }, indices(trained), scaling);
  return rowsOf(encoder.apply(encoding, columns, indices(columns[0].values.length)));
}

test('numbers are scaled by the training rows alone, with their median for a missing cell', () => {
  expect(encode([numbers([2, 4, NaN, 10, 18, NaN])], 4).flat()).toEqual([0, 0.25, 0.25, 1, 2, 0.25]);
});

test('a mismatch counts 1, missing is a level, and rare and unseen levels are pooled', () => {
  const [a, , b, , missing, , rare, onlyInTest, unseen] = encode([categories([0, 0, 1, 1, NaN, NaN, 2, 3, 9], 4)], 7);
  for (const other of [b, missing, rare]) expect(squaredDistance(a, other)).toBeCloseTo(1);
  expect(squaredDistance(missing, rare)).toBeCloseTo(1);
  expect([onlyInTest, unseen]).toEqual([rare, rare]);
});

test('columns that do not vary take no room', () => {
  const columns = [numbers([3, 3, NaN]), numbers([NaN, NaN, NaN]), categories([1, 1, 1], 2), categories([0, 1, 2], 3)];
  expect(widthOf(encoder.fit({ columns }, indices(3), 'unit'))).toBe(0);
});

test('many columns of many levels stay narrow', () => {
  const column = categories(
    Array.from(indices(1000), (row) => row % 500),
    500,
  );
  expect(widthOf(encoder.fit({ columns: [column] }, indices(1000), 'unit'))).toBe(65);
  expect(widthOf(encoder.fit({ columns: Array(100).fill(column) }, indices(1000), 'unit'))).toBe(1100);
});

test('one wild value neither flattens a standardised column nor loses its rank', () => {
  const values = [...Array.from({ length: 999 }, (_, i) => (i % 2 ? 1 : -1)), 1e4, 1e5];
  const encoded = encode([numbers(values)], 1000, 'standard').flat();
  expect(encoded[1] - encoded[0]).toBeCloseTo(2, 2);
  expect(encoded[999]).toBeLessThan(15);
  expect(encoded[1000]).toBeGreaterThan(encoded[999]);
});

test('any finite or missing cells give a valid encoding and finite points', () => {
  const cell = fc.oneof(fc.double({ noDefaultInfinity: true }), fc.constantFrom(NaN, 0, 1));
  fc.assert(
    fc.property(fc.array(cell, { minLength: 3 }), fc.constantFrom('unit', 'standard'), (values, scaling) => {
      const columns = [numbers(values)];
      v.parse(encoder.schema, encoder.fit({ columns }, indices(values.length - 1), scaling));
      expect(
        encode(columns, values.length - 1, scaling)
          .flat()
          .every(Number.isFinite),
      ).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
