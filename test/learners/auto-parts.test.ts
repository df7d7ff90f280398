import { describe, expect, it } from 'vitest';
import { encoder } from '../../src/engine/features/encoder';
import { rotation } from '../../src/engine/features/rotation';
import { fitBlend } from '../../src/engine/learners/blend';
import { fitNetwork, predictNetwork } from '../../src/engine/learners/network';
import { indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { datasetOf } from '../support/points';

describe('the blend', () => {
  /** Labels drawn from the first member's log-odds. The others know nothing, or have it backwards. */
  function blendOf(rows, priorWeights = [1 / 3, 1 / 3, 1 / 3]) {
    const random = new Random(1);
    const truth = Float64Array.from({ length: rows }, () => 2 * random.normal() - 3);
    const labels = Uint8Array.from(truth, (logOdds) => +(random.uniform() < 1 / (1 + Math.exp(-logOdds))));
    const members = [truth.map((x) => x / 2), truth.map((x) => x + 3 * random.normal()), truth.map((x) => -x)];
    return fitBlend({ members, priorWeights, labels, classWeights: [1, 1] });
  }

  it('recovers the true log-odds from many rows', () => {
    const { bias, weights } = blendOf(20_000);
    expect([bias, ...weights]).toEqual([0, 2, 0, 0].map((value) => expect.closeTo(value, 0.7)));
    expect(Math.min(...weights)).toBeGreaterThanOrEqual(0);
  });

  it('stays nearer to the prior weights with few', () => {
    expect(blendOf(60, [0.1, 0.8, 0.1]).shares[1]).toBeGreaterThan(0.6);
    expect(blendOf(60).shares[0]).toBeLessThan(blendOf(20_000).shares[0] - 0.15);
  });
});

it('the network learns whether two columns are close, which neither tells alone', () => {
  const random = new Random(2);
  const table = Array.from({ length: 1500 }, () => [random.below(10), random.below(10), random.normal()]);
  const data = datasetOf(
    table,
    table.map(([a, b]) => +(a === b)),
  );
  const rows = indices(1000);
  const model = fitNetwork({ data, rows, encoding: encoder.fit(data, rows, 'standard'), seed: 1 }, Infinity);
  const scores = predictNetwork(model, data.columns, indices(1500)).subarray(1000);
  expect(scores.filter((score, i) => +(score > 0.5) !== data.labels[1000 + i]).length).toBeLessThan(10);
});

it('a rotation of two correlated columns gives their sum and difference', () => {
  const data = datasetOf(
    [
      [1, 1],
      [-1, -1],
      [1, 1],
      [-1, -1],
      [1, -1],
      [-1, 1],
    ],
    [0, 0, 0, 0, 1, 1],
  );
  const rows = indices(6);
  const state = rotation.fit(data, rows, { sample: rows, random: new Random(1) });
  const sizes = rotation
    .apply(state, data.columns, rows)
    .map(({ values }) => [...values].map((x) => Math.round(x * x)));
  expect(sizes.slice(2)).toEqual([
    [0, 0, 0, 0, 2, 2],
    [2, 2, 2, 2, 0, 0],
  ]);
});
