import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indices } from '../../src/engine/math/arrays';
import { Distances } from '../../src/engine/math/distances';
import { nearestNeighbours } from '../../src/engine/math/neighbours';
import { blobs, pointsOf, squaredDistance } from '../support/points';

test('neighbours are those of a full sort, ties going to the earlier, with or without the point itself', () => {
  const point = fc.array(fc.integer({ min: -2, max: 2 }), { minLength: 3, maxLength: 3 });
  const table = fc.array(point, { minLength: 1, maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(table, fc.integer({ min: 1, max: 12 }), fc.boolean(), (rows, k, skipSelf) => {
      const points = pointsOf(rows);
      const found = nearestNeighbours(points, points, k, skipSelf ? indices(rows.length) : undefined);
      const expected = rows.flatMap((row, self) =>
        rows
          .map((other, index) => ({ index, distance: squaredDistance(row, other) }))
          .filter(({ index }) => !skipSelf || index !== self)
          .sort((a, b) => a.distance - b.distance)
          .slice(0, k),
      );
      expect([...found.indices]).toEqual(expected.map(({ index }) => index));
      expect([...found.squaredDistances]).toEqual(expected.map(({ distance }) => distance));
    }),
    { seed: 1 },
  );
});

test('a point is exactly 0 from itself, whatever the rounding', () => {
  const points = pointsOf(blobs([Array(37).fill(0.3)], [21], 0.2));
  const distances = new Distances(points);
  for (let i = 0; i < points.count; i++) expect(distances.from(points, i)[i]).toBe(0);
});

test('distances to more targets than one block holds are those of the plain sum', () => {
  const rows = blobs([Array(500).fill(0)], [70], 1);
  const points = pointsOf(rows);
  const squared = new Distances(points).from(points, 3).subarray(0, rows.length);
  expect([...squared]).toEqual(rows.map((row) => expect.closeTo(squaredDistance(row, rows[3]), 6)));
});
