import fc from 'fast-check';
import { kmeans } from 'ml-kmeans';
import { expect, test } from 'vitest';
import { sweepK } from '../../src/engine/clustering/choose-k';
import { innermost, kMeans, startingCentres } from '../../src/engine/clustering/k-means';
import { silhouettes } from '../../src/engine/clustering/silhouettes';
import { inlineExecutor } from '../../src/engine/executor';
import { indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { blobs, pointsOf, squaredDistance } from '../support/points';

const corners = [0, 1, 2, 3, 4].map((corner) => [0, 1, 2, 3, 4].map((d) => +(d === corner)));
const sweep = (rows, kVotes = 1) => sweepK(pointsOf(rows), { minK: 3, maxK: 10, kVotes }, 1, inlineExecutor);

// With under 200 points the search goes on until none moves.
test.each([2, 3, 7, 12])('k-means with k = %i ends where ml-kmeans does from the same start', (k) => {
  const rows = blobs(corners, [30, 30, 30, 30, 30], 0.5, k);
  const starts = startingCentres(pointsOf(rows), k, new Random(k));
  const expected = kmeans(rows, k, { initialization: Array.from(starts, (i) => rows[i]), tolerance: 0 });
  const { centres, clusterOf } = kMeans(pointsOf(rows), starts);
  expect([...clusterOf]).toEqual(expected.clusters);
  expect([...centres.values]).toEqual(expected.centroids.flat().map((value) => expect.closeTo(value, 9)));
});

test("silhouettes are scikit-learn's, with 0 for a point alone", () => {
  const rows = [0, 1, 0, 5, 6, 9, 3].map((x, i) => [x, [0, 0, 2, 5, 4, 0, 3][i]]);
  const [values] = silhouettes(pointsOf(rows), [Int32Array.of(0, 0, 0, 1, 1, 2, 0)]);
  const expected = [0.6619, 0.6438, 0.5942, 0.7444, 0.7172, 0, -0.1839];
  expect([...values]).toEqual(expected.map((value) => expect.closeTo(value, 3)));
});

test('several clusterings at once each get the silhouettes of the definition', () => {
  const rows = blobs(corners, [9, 9, 9, 9, 9], 0.5);
  const clusterings = [2, 3, 4].map((k) => indices(rows.length).map((i) => (i * 7) % k));
  silhouettes(pointsOf(rows), clusterings).forEach((values, c) => {
    const clusterOf = clusterings[c];
    rows.forEach((row, i) => {
      const means = Array.from({ length: c + 2 }, (_, cluster) => {
        const others = rows.filter((_, j) => j !== i && clusterOf[j] === cluster);
        return others.reduce((sum, other) => sum + Math.sqrt(squaredDistance(row, other)), 0) / others.length;
      });
      const [within] = means.splice(clusterOf[i], 1);
      expect(values[i]).toBeCloseTo((Math.min(...means) - within) / Math.max(Math.min(...means), within), 9);
    });
  });
});

test.each([1, 3])('the sweep finds five clusters with %i votes, a tiny one past the sample included', async (votes) => {
  const { candidates, chosen } = await sweep(blobs(corners, [400, 400, 300, 300, 4], 0.01), votes);
  expect(candidates.map(({ centres }) => centres.count)).toEqual([3, 4, 5, 6, 7, 8, 9, 10]);
  expect(chosen.profiles.map(({ share }) => Math.round(share * 1404)).sort()).toEqual([300, 300, 4, 400, 400]);
  expect(chosen.profiles.every(({ silhouettes }) => silhouettes.length >= 2 && silhouettes[0] > 0.9)).toBe(true);
});

test.each([
  [1, [1], null],
  [2, [2], 1],
  [4, [3, 4], 1],
])('%i distinct rows give no more clusters than that', async (distinct, ks, silhouette) => {
  const { candidates, chosen } = await sweep(blobs(corners.slice(0, distinct), [5, 5, 5, 5], 0));
  expect(candidates.map(({ centres }) => centres.count)).toEqual(ks);
  expect(chosen.silhouette).toBe(silhouette);
});

test('the innermost rows are the first of a stable sort by distance', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(6), { size: 'medium' }), fc.integer({ min: 1, max: 40 }), (distances, count) => {
      const rows = indices(distances.length);
      const expected = rows.toSorted((a, b) => distances[a] - distances[b]).slice(0, count);
      expect(innermost({ rows, distances: Float64Array.from(distances) }, count)).toEqual(expected.sort());
    }),
    { seed: 1 },
  );
});
