import fc from 'fast-check';
import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/engine/math/random';
import { probabilityOf } from '../../src/engine/metrics/calibration';
import { exactCurve } from '../../src/engine/metrics/curve';
import { decide, decisionSchema } from '../../src/engine/metrics/threshold';
import { parseObjective } from '../../src/protocol/option-text';

const sigmoid = (x) => 1 / (1 + Math.exp(-x));
const repeated = (count, make) => Array.from({ length: count }, make);

function decideOn(positives, negatives, objective = 'gmean') {
  const labels = Uint8Array.from([...positives.map(() => 1), ...negatives.map(() => 0)]);
  const curve = exactCurve(Float64Array.from([...positives, ...negatives]), labels);
  const decision = decide(
    curve,
    { positives: positives.length, negatives: negatives.length },
    parseObjective(objective),
  );
  const probability = (score) => probabilityOf(decision.calibration, score);
  return { decision, probability, flags: (score) => probability(score) >= decision.threshold };
}

describe('on scores that are right for equal classes, when the real ratio is 1 to 19', () => {
  // Two unit normals at ±1 give log-odds of 2x − ln 19.
  const random = new Random(1);
  const positives = repeated(1000, () => sigmoid(2 * (random.normal() + 1)));
  const negatives = repeated(19_000, () => sigmoid(2 * (random.normal() - 1)));

  it.each([
    ['all', negatives],
    ['a quarter', negatives.map((score, i) => (i % 4 ? NaN : score))],
  ])('recovers the real probabilities with %s of the negatives held out', (_, scored) => {
    const { probability } = decideOn(positives, scored);
    for (const x of [-1, 0, 1, 2]) expect(probability(sigmoid(2 * x))).toBeCloseTo(sigmoid(2 * x - Math.log(19)), 1);
  });

  it.each([
    ['gmean', 0],
    ['cost:19:1', 0],
    ['cost:1:1', Math.log(19) / 2],
    ['recall:0.84', 0],
    ['flagged:0.047', 1],
  ])('finds the known threshold for %s', (objective, x) => {
    const { flags } = decideOn(positives, negatives, objective);
    expect([flags(sigmoid(2 * (x - 0.2))), flags(sigmoid(2 * (x + 0.2)))]).toEqual([false, true]);
  });
});

it.each(['gmean', 'f1', 'recall:0.9', 'precision:0.9', 'cost:5:1'])(
  'keeps a perfect separation for %s',
  (objective) => {
    for (const [rare, common] of [
      [2, 5000],
      [3, 20],
      [700, 3000],
    ]) {
      for (const [high, low] of [
        [1, 0],
        [0.51, 0.49],
        [0.02, 0.001],
      ]) {
        const { flags } = decideOn(
          repeated(rare, () => high),
          repeated(common, () => low),
          objective,
        );
        expect([flags(high), flags(low)]).toEqual([true, false]);
      }
    }
  },
);

it('falls back on the model’s own boundary without held-out scores', () => {
  const { flags, probability } = decideOn(
    [NaN],
    repeated(9, () => NaN),
  );
  expect([flags(0.49), flags(0.5)]).toEqual([false, true]);
  expect(probability(0.5)).toBeCloseTo(0.1);
});

it('flags what is unusual among the negatives when no positive is held out', () => {
  const { flags } = decideOn(
    [NaN],
    repeated(100, (_, i) => i / 1000),
  );
  expect([flags(0.094), flags(0.095)]).toEqual([false, true]);
});

it('gives a decision that can be saved and keeps the order of scores, whatever they are', () => {
  const scores = fc.array(fc.oneof(fc.constantFrom(0, 1, 0.5), fc.double({ min: 0, max: 1, noNaN: true })), {
    minLength: 1,
  });
  const objectives = fc.constantFrom('gmean', 'f1', 'recall:1', 'precision:0.9', 'flagged:0.1', 'cost:1:9');
  const property = fc.property(scores, scores, objectives, (positives, negatives, objective) => {
    const { decision, probability } = decideOn(positives, negatives, objective);
    expect(v.parse(decisionSchema, decision)).toEqual(decision);
    const rising = [0, 1e-200, 1e-30, 0.001, 0.5, 0.501, 0.999, 1].map(probability);
    expect([...rising, 1].every((p, i) => p > (rising[i - 1] ?? 0))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
