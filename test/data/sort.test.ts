import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sortedNumbers } from '../../src/engine/math/sorting';

it.each([
  ['any doubles', fc.double({ noNaN: true })],
  ['evenly spread numbers', fc.integer().map((x) => x / 7)],
  ['ties', fc.integer({ min: -3, max: 3 })],
  ['a long tail', fc.integer({ min: 0, max: 400 }).map((x) => 1.1 ** x)],
  ['the smallest doubles', fc.integer({ min: 0, max: 9 }).map((x) => x * Number.MIN_VALUE)],
])('sorts %s as the built-in sort does', (_, number) => {
  const property = fc.property(fc.array(number, { maxLength: 300, size: 'max' }), (numbers) => {
    // Adding 0 makes the two zeros one.
    const values = Float64Array.from(numbers, (x) => x + 0);
    expect(sortedNumbers(values)).toEqual(values.toSorted());
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
