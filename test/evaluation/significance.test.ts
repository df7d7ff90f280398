import { expect, it } from 'vitest';
import { indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { exactCurve, rankingMetrics } from '../../src/engine/metrics/curve';
import { criticalDifference, friedmanTest, ranksOf } from '../../src/engine/metrics/ranks';
import {
  bootstrapAveragePrecision,
  bootstrapP,
  correctedT,
  holm,
  twoProportionZ,
} from '../../src/engine/metrics/significance';

// The expected values were recorded from SciPy and statsmodels.

it('computes the corrected resampled t-test', () => {
  expect(correctedT([0.05, 0.02, 0.08, -0.01, 0.04], 0.25)).toBeCloseTo(0.185622454, 8);
  expect(correctedT([0, 0, 0], 0.5)).toBe(1);
  expect(correctedT([0.3], 0.5)).toBeNull();
});

it('corrects by Holm’s method', () => {
  const corrected = holm([0.01, 0.04, null, 0.03, 0.005, 0.04]);
  expect(corrected).toEqual([0.04, 0.09, null, 0.09, 0.025, 0.09].map((p) => p && expect.closeTo(p, 12)));
});

it('computes the two-proportion z-test', () => {
  expect(twoProportionZ(0.9, 0.82, 200)).toEqual({
    z: expect.closeTo(2.30556167, 7),
    p: expect.closeTo(0.021135137, 8),
  });
  expect(twoProportionZ(1, 1, 200)).toEqual({ z: null, p: null });
});

it('computes Friedman’s test with ties, and Nemenyi’s critical difference', () => {
  const ranks = [
    [0.9, 0.8, 0.7],
    [0.6, 0.6, 0.5],
    [0.8, 0.9, 0.4],
    [0.7, 0.5, 0.6],
  ].map(ranksOf);
  expect(ranks[1]).toEqual([1.5, 1.5, 3]);
  expect(friedmanTest(ranks)).toEqual({
    statistic: expect.closeTo(4.1333333, 6),
    df: 2,
    p: expect.closeTo(0.1266071, 6),
  });
  expect(
    friedmanTest([
      [1.5, 1.5],
      [1.5, 1.5],
    ]),
  ).toBeNull();
  expect(criticalDifference(5, 16)).toBeCloseTo(1.525, 3);
});

it('bootstraps the average precision that each resample has when written out', () => {
  const random = new Random(3);
  const labels = Uint8Array.from({ length: 60 }, (_, i) => +(i % 4 === 0));
  const scores = Float64Array.from(labels, (label) => (random.below(6) + 2 * label) / 8);
  const draws = bootstrapAveragePrecision({ labels, scores, groups: { of: indices(60), count: 60 }, seed: 9 });
  const stream = new Random(9, 'bootstrap');
  for (const draw of draws.slice(0, 20)) {
    const rows = Array.from(labels, () => stream.below(60));
    const curve = exactCurve(
      Float64Array.from(rows, (i) => scores[i]),
      Uint8Array.from(rows, (i) => labels[i]),
    );
    expect(draw).toBeCloseTo(rankingMetrics(curve).averagePrecision, 12);
  }
  expect(bootstrapP(1.959964, [-1, 0, 1])).toBeCloseTo(0.05, 6);
});
