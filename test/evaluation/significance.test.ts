import { expect, it } from 'vitest';
import { indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { sum } from '../../src/engine/math/statistics';
import { exactCurve, rankingMetrics } from '../../src/engine/metrics/curve';
import { criticalDifference, friedmanTest, ranksOf, wilcoxonTest } from '../../src/engine/metrics/ranks';
import { holm, leaveOneOut, twoProportionZ } from '../../src/engine/metrics/significance';

// The expected values were recorded from SciPy and statsmodels.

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
    p: expect.closeTo(34 / 216, 12),
  });
  expect(
    friedmanTest([
      [1.5, 1.5],
      [1.5, 1.5],
    ]),
  ).toBeNull();
  expect(criticalDifference(5, 16)).toBeCloseTo(1.525, 3);
});

it('gives Friedman’s exact p for a small study, and the chi-square’s for a large one', () => {
  const wins = (first, second) => [...Array(first).fill([1, 2]), ...Array(second).fill([2, 1])];
  expect(friedmanTest(wins(4, 0)).p).toBeCloseTo(2 / 16, 12);
  // With two methods it is the sign test, and 15 wins in 20 have a two-sided binomial p of 0.0414.
  expect(friedmanTest(wins(15, 5)).p).toBeCloseTo(0.0414, 2);
  expect(friedmanTest(wins(40, 24)).p).toBeCloseTo(0.0455003, 6);
});

it('gives the p of Wilcoxon’s test that trying every sign gives', () => {
  const differences = [0.3, -0.1, 0.1, 0.5, 0, 0.7, 0.2, -0.4];
  const ranks = [4, -1.5, 1.5, 6, 7, 3, -5];
  const total = (signs) => Math.abs(sum(ranks.map((rank, i) => (signs & (1 << i) ? -rank : rank))));
  const extreme = indices(2 ** ranks.length).filter((signs) => total(signs) >= total(0));
  expect(wilcoxonTest(differences)).toBeCloseTo(extreme.length / 2 ** ranks.length, 12);
  expect(wilcoxonTest([0, 0])).toBe(1);
});

const averagePrecision = (scores, labels) => rankingMetrics(exactCurve(scores, labels)).averagePrecision;

it('finds the change in average precision that leaving each row out makes', () => {
  const random = new Random(3);
  const labels = Uint8Array.from({ length: 60 }, (_, i) => +(i % 4 === 0));
  const scores = Float64Array.from(labels, (label) => (random.below(12) + 4 * label) / 16);
  leaveOneOut(scores, labels).forEach((change, row) => {
    const others = (_, i) => i !== row;
    expect(change).toBeCloseTo(
      averagePrecision(scores.filter(others), labels.filter(others)) - averagePrecision(scores, labels),
      12,
    );
  });
});
