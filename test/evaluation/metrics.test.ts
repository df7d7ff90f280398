import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { chooseClasses, confusionMetrics, macroMetrics } from '../../src/engine/metrics/confusion';
import { confusionAt, exactCurve, rankingMetrics, thinCurve } from '../../src/engine/metrics/curve';
import { bestPoint } from '../../src/engine/metrics/objective';
import { formatObjective, parseObjective } from '../../src/protocol/option-text';

const curveOf = (scores, labels) => exactCurve(Float64Array.from(scores), Uint8Array.from(labels));
const near = (figures) => Object.fromEntries(Object.entries(figures).map(([id, x]) => [id, expect.closeTo(x, 9)]));
const curve = curveOf(
  [0.9, 0.9, 0.8, 0.6, 0.6, 0.6, 0.4, 0.3, 0.3, 0.2, 0.1, 0.1],
  [1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0, 0],
);

describe('metrics', () => {
  it('match scikit-learn on tied scores', () => {
    expect(rankingMetrics(curve)).toEqual(near({ rocAuc: 0.75, averagePrecision: 0.5277777777777778 }));
    expect(confusionAt(curve, 0.6)).toEqual({ tp: 3, fp: 3, fn: 1, tn: 5 });
    expect(confusionMetrics(confusionAt(curve, 0.6))).toEqual(
      near({
        precision: 0.5,
        recall: 0.75,
        f1: 0.6,
        specificity: 0.625,
        negativePrecision: 0.8333333333,
        negativeF1: 0.7142857143,
        macroPrecision: 0.6666666667,
        macroF1: 0.6571428571,
        mcc: 0.3535533906,
        accuracy: 8 / 12,
        balancedAccuracy: 0.6875,
        gMean: Math.sqrt(0.75 * 0.625),
      }),
    );
  });

  it('match scikit-learn’s macro means', () => {
    const ranking = [0.5, 0.7, 0.9].map((rocAuc) => ({ rocAuc, averagePrecision: null, brier: null }));
    expect(
      macroMetrics(
        [
          [3, 1, 1],
          [1, 3, 0],
          [0, 1, 2],
        ],
        ranking,
      ),
    ).toMatchObject(
      near({ precision: 0.6722222222, recall: 0.6722222222, macroF1: 0.6666666667, accuracy: 8 / 12, rocAuc: 0.7 }),
    );
  });

  it('give constant scores the prevalence and no more', () => {
    expect(rankingMetrics(curveOf([0.3, 0.3, 0.3, 0.3], [1, 0, 0, 0]))).toEqual({
      averagePrecision: 0.25,
      rocAuc: 0.5,
    });
  });

  it('are null where they are undefined', () => {
    expect(confusionMetrics({ tp: 0, fp: 0, fn: 2, tn: 8 })).toMatchObject({ precision: null, mcc: null, f1: 0 });
    expect(confusionMetrics({ tp: 0, fp: 1, fn: 0, tn: 9 })).toMatchObject({ recall: null, f1: null, accuracy: 0.9 });
    expect(rankingMetrics(curveOf([0.1, 0.2], [0, 0]))).toEqual({ averagePrecision: null, rocAuc: null });
  });

  it('agree with counting pairs', () => {
    const rows = fc.array(fc.tuple(fc.nat(6), fc.nat(1)), { maxLength: 40 });
    const property = fc.property(rows, (drawn) => {
      const all = [...drawn, [3, 0], [3, 1]];
      const [negatives, positives] = [0, 1].map((label) => all.filter((row) => row[1] === label).map(([s]) => s));
      const mean = (values) => values.reduce((a, b) => a + b) / values.length;
      const atLeast = (scores, bound) => scores.filter((s) => s >= bound).length;
      expect(
        rankingMetrics(
          curveOf(
            all.map(([s]) => s),
            all.map(([, label]) => label),
          ),
        ),
      ).toEqual(
        near({
          rocAuc: mean(positives.flatMap((p) => negatives.map((n) => (Math.sign(p - n) + 1) / 2))),
          averagePrecision: mean(
            positives.map((p) => atLeast(positives, p) / atLeast([...positives, ...negatives], p)),
          ),
        }),
      );
    });
    fc.assert(property, { seed: 1 });
  });
});

it('thins a long curve to a bounded one that keeps the top, the end and the chosen point', () => {
  const rows = Array.from({ length: 50_000 }, (_, i) => i);
  const long = curveOf(
    rows,
    rows.map((i) => +(i % 97 === 0)),
  );
  const thin = thinCurve(long, 100, 12_345);
  expect(thin.tp.length).toBeLessThanOrEqual(103);
  expect(thin.thresholds.slice(0, 2)).toEqual([49_999, 49_998]);
  for (const at of [long.thresholds[12_345], 0]) expect(confusionAt(thin, at)).toEqual(confusionAt(long, at));
});

describe('objectives', () => {
  it.each([
    ['gmean', 0.6],
    ['f1', 0.3],
    ['recall:0.5', 0.8],
    ['recall:100%', 0.3],
    ['precision:0.6', 0.8],
    ['precision:0.99', 0.8],
    ['flagged:25%', 0.8],
    ['flagged:1%', 1],
    ['cost:10:1', 0.3],
    ['cost:1:10', 1],
  ])('%s picks the threshold %d', (text, threshold) => {
    const objective = parseObjective(text);
    expect(curve.thresholds[bestPoint(curve, objective)] ?? 1).toBe(threshold);
    expect(parseObjective(formatObjective(objective))).toEqual(objective);
  });

  it('flags nothing on an empty curve', () => expect(bestPoint(curveOf([], []), { goal: 'f1' })).toBe(-1));

  it.each(['', 'auc', 'f1:2', 'recall', 'recall:90', 'recall:', 'flagged:0', 'cost:5', 'cost:1:-1', 'cost:1:2:3'])(
    'refuses "%s"',
    (text) => expect(() => parseObjective(text)).toThrow(/Cannot optimize/),
  );
});

it('chooses the class that clears its own threshold by most', () => {
  const probabilities = [
    [0.7, 0.9],
    [0.2, 0.08],
    [0.1, 0.02],
  ].map((ofClass) => Float64Array.from(ofClass));
  expect([...chooseClasses(probabilities, [0.6, 0.35, 0.05])]).toEqual([2, 0]);
});
