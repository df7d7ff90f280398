import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { word } from '../../src/diagnostics/diagnostic';
import { trainSetOf } from '../../src/engine/dataset/train-set';
import { inlineExecutor } from '../../src/engine/executor';
import { encoder } from '../../src/engine/features/encoder';
import { modelSchema, predictScores } from '../../src/engine/learners/model';
import { solveSvm } from '../../src/engine/learners/svm';
import { indices } from '../../src/engine/math/arrays';
import { expOfNegative } from '../../src/engine/math/exponentials';
import { capNotes, learn } from '../../src/engine/methods/plain-learners';
import { pipelineFor } from '../../src/engine/methods/registry';
import { blobs, categories, datasetOf, numbers, pointsOf, squaredDistance } from '../support/points';

const table = Array.from(indices(128), (i) => [
  Math.sin(i * 1.7),
  10 * Math.cos(i * i * 0.3),
  Math.sin(i * i * i * 0.11) + 5,
]);
const waves = datasetOf(
  table,
  table.map(([a, b], i) => +(a + (b / 10) * a + b / 20 + 0.5 * Math.sin(i * 5.3) > 0.6)),
);

const learners = {
  svm: { kind: 'svm', C: 1, gamma: 0.5, maxRows: 4000 },
  knn: { kind: 'knn', neighbours: 15, maxRows: 4000 },
  bayes: { kind: 'naive-bayes', smoothing: 0 },
  logistic: { kind: 'logistic', C: 1, maxRows: 4000 },
};

function fit(learner, data, trained = data.labels.length, scaling = 'unit') {
  const rows = indices(trained);
  return learn({ data, rows, encoding: encoder.fit(data, rows, scaling), seed: 1 }, learner);
}
const scoresOf = (model, { columns }) => [...predictScores(model, columns, indices(columns[0].values.length))];
const near = (expected, digits) => expected.map((value) => expect.closeTo(value, digits));

describe('as scikit-learn 1.8 on the last 8 rows, after MinMaxScaler or StandardScaler', () => {
  const lastScores = (learner, scaling?) => scoresOf(fit(learner, waves, 120, scaling), waves).slice(120);
  const margin = (score) => Math.log(score / (1 - score)) / 2;

  test('SVC(gamma=0.5)', () => {
    const expected = [-1.7169, -1.4306, -1.4908, -0.5679, -0.9839, -1.6003, 0.8454, 0.9154];
    expect(lastScores(learners.svm).map(margin)).toEqual(near(expected, 2));
  });

  test('SVC(gamma=1/3, C=10)', () => {
    const expected = [-2.6108, -1.3086, -2.3713, -2.8495, -1.7871, -3.5057, 2.0467, 2.5104];
    const scores = lastScores({ ...learners.svm, C: 10, gamma: 0 }, 'standard');
    expect(scores.map(margin)).toEqual(near(expected, 2));
  });

  test('GaussianNB', () => {
    expect(lastScores(learners.bayes)).toEqual(near([0, 0, 0.0001, 0.0157, 0.0001, 0, 0.9022, 0.9601], 3));
  });

  test('KNeighborsClassifier(15)', () => {
    expect(lastScores(learners.knn).map((score) => Math.floor(16 * score))).toEqual([0, 0, 1, 5, 3, 0, 15, 15]);
  });

  test('LogisticRegression', () => {
    const expected = [0.0078, 0.0218, 0.0143, 0.2744, 0.079, 0.0275, 0.8965, 0.901];
    expect(lastScores(learners.logistic, 'standard')).toEqual(near(expected, 3));
  });

  test('LogisticRegression(C=0.1)', () => {
    const expected = [0.0924, 0.1344, 0.1165, 0.3475, 0.22, 0.1485, 0.6647, 0.6738];
    expect(lastScores({ ...learners.logistic, C: 0.1 }, 'standard')).toEqual(near(expected, 3));
  });
});

test('naive Bayes counts categories with one extra row in each slot, and skips missing numbers', () => {
  const columns = [categories([0, 0, 1, 1, 1, 0], 2), numbers([1, 2, 5, 6, 7, NaN])];
  const data = { columns, labels: Uint8Array.of(1, 1, 0, 0, 0, 0) };
  const odds = (2 / 3) * (3 / 5 / (1 / 6));
  expect(scoresOf(fit(learners.bayes, data, 5), data)[5]).toBeCloseTo(odds / (1 + odds));
});

test('the SVM meets the optimality conditions when its kernel cache overflows', () => {
  const rows = blobs([[0], [0.3]], [2300, 2300], 1);
  const costs = Float64Array.from(rows, (_, i) => (i < 2300 ? -1 : 1));
  const { weights, bias } = solveSvm(pointsOf(rows), costs, 0.5);
  expect(weights.filter(Boolean).length * rows.length * 4).toBeGreaterThan(64 * 2 ** 20);
  for (let i = 0; i < rows.length; i += 50) {
    const value = rows.reduce((sum, row, j) => sum + weights[j] * Math.exp(-squaredDistance(row, rows[i]) / 2), bias);
    if (weights[i] !== 0) expect(costs[i] * value).toBeLessThan(1.002);
    if (weights[i] !== costs[i]) expect(costs[i] * value).toBeGreaterThan(0.998);
  }
});

test('a cap keeps the rare rows, is disclosed, and leaves logistic probabilities at the true prevalence', () => {
  const rows = blobs([[0], [1]], [5000, 100], 1);
  const data = datasetOf(
    rows,
    rows.map((_, i) => +(i >= 5000)),
  );
  const capped = { ...learners.knn, maxRows: 500 };
  const { positives, negatives } = fit(capped, data);
  expect([positives.count, negatives.count]).toEqual([100, 400]);
  expect(word(capNotes(capped, { positives: 100, negatives: 5000 })[0])).toContain('100 rare and 400 common');
  expect(capNotes(capped, { positives: 100, negatives: 400 })).toEqual([]);
  const scores = scoresOf(fit({ ...learners.logistic, maxRows: 500 }, data, 5100, 'standard'), data);
  expect(scores.reduce((sum, score) => sum + score) / 100).toBeCloseTo(1, 0.5);
});

test.each(['knn', 'bayes', 'logistic'])('%s keeps far rows in order instead of tying them', (name) => {
  const data = datasetOf([[0], [0.1], [0.9], [1], [20], [300], [301]], [0, 0, 1, 1, 1, 1, 1]);
  expect(new Set(scoresOf(fit(learners[name], data, 4), data).slice(4)).size).toBe(3);
});

describe.each(Object.values(learners))('$kind', (learner) => {
  test.each([
    ['identical rows', [numbers([1, 1, 1, 1])]],
    ['a column that one class lacks', [numbers([NaN, 1, 2, 3])]],
    ['categories alone', [categories([0, 0, 1, 1], 2)]],
    ['extreme values', [numbers([1e308, -1e308, 0, 1])]],
  ])('gives a valid model and scores on %s', (_, columns) => {
    const data = { columns, labels: Uint8Array.of(1, 0, 0, 0) };
    const model = v.parse(modelSchema, fit(learner, data));
    expect(scoresOf(model, data).every((score) => score > 0 && score < 1)).toBe(true);
  });

  test('a model with a shortened or spoilt array is refused', () => {
    const model = fit(learner, waves);
    const key = { svm: 'vectors', knn: 'positives', 'naive-bayes': 'terms', logistic: 'weights' }[learner.kind];
    for (const spoil of [(array) => array.slice(1), (array) => array.map(() => NaN)]) {
      const part = key === 'positives' ? { ...model[key], values: spoil(model[key].values) } : spoil(model[key]);
      expect(v.is(modelSchema, { ...model, [key]: part })).toBe(false);
    }
  });
});

test('the fast exponential is exp(−x) inside its table and beyond it', () => {
  for (let x = 0; x < 40; x += 0.0137) expect(Math.abs(expOfNegative(x) / Math.exp(-x) - 1)).toBeLessThan(3e-9);
});

test('equally near rows vote in proportion to their classes', () => {
  const labels = Array.from(indices(300), (row) => +(row < 60));
  const data = datasetOf(Array(300).fill([1]), labels);
  expect(scoresOf(fit(learners.knn, data), data)[0]).toBe((3 + 0.5) / 16);
});

test('under a cap on rows, held-out scores are on the scale of the final model’s', async () => {
  const rows = blobs(
    [
      [0, 0],
      [1, 1],
    ],
    [1350, 150],
    1,
  );
  const data = datasetOf(
    rows,
    rows.map((_, i) => +(i >= 1350)),
  );
  const trainSet = trainSetOf(data, indices(1500), 1);
  const { model, heldOut } = await pipelineFor('knn', { knn: { maxRows: 400 } }).fit(trainSet, inlineExecutor);
  const meanOf = (scores) => scores.reduce((sum, score) => sum + score, 0) / scores.length;
  expect(meanOf(await heldOut()) / meanOf(scoresOf(model, data))).toBeCloseTo(1, 0.7);
});
