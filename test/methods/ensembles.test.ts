import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { word } from '../../src/diagnostics/diagnostic';
import { countClasses } from '../../src/engine/dataset/dataset';
import { trainSetOf } from '../../src/engine/dataset/train-set';
import { inlineExecutor } from '../../src/engine/executor';
import { predictScores } from '../../src/engine/learners/model';
import { allButOnePart, bagOf, bootstrapCounts } from '../../src/engine/learners/trees/bootstrap';
import { rowOf, rowsOf } from '../../src/engine/learners/trees/entries';
import { indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { transformTrainSet } from '../../src/engine/methods/pipeline';
import { pipelineFor } from '../../src/engine/methods/registry';
import { drawByHardness } from '../../src/engine/methods/self-paced';
import { trainSetFrom, waves } from '../sampling/tables';

const fit = (id, trainSet, options = {}) => pipelineFor(id, { [id]: options }).fit(trainSet, inlineExecutor);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function noise(rows, everyNth) {
  const random = new Random(5);
  const labels = Array.from({ length: rows }, (_, i) => Number(i % everyNth === 0));
  return trainSetFrom(
    labels,
    ['continuous', labels.map(() => random.uniform())],
    ['continuous', labels.map(() => random.uniform())],
  );
}

describe('bags', () => {
  it('hold out whole groups, and have exactly the rows wanted of each class', () => {
    const rows = fc.array(fc.tuple(fc.constantFrom(0, 0, 1), fc.nat(15)), { maxLength: 60, size: 'max' });
    const count = fc.integer({ min: 1, max: 80 });
    const property = fc.property(rows, count, count, fc.nat(), (rest, positives, negatives, seed) => {
      const table = [[1, 0], [0, seed % 2], ...rest];
      const groups = Int32Array.from(table, ([, group]) => group);
      const { data } = trainSetFrom(table.map(([label]) => label));
      const trainSet = trainSetOf(data, indices(table.length), 1, groups);
      const random = new Random(seed);
      for (const times of [bootstrapCounts(trainSet.groups, random), allButOnePart(trainSet.groups, 0, 5, random)]) {
        const { inBag, outOfBag } = bagOf(trainSet, times, { positives, negatives }, random);
        const heldOut = new Set([...outOfBag].map((entry) => groups[rowOf(entry)]));
        expect(outOfBag.map(rowOf).sort()).toEqual(indices(table.length).filter((row) => heldOut.has(groups[row])));
        expect([...rowsOf(inBag)].filter((row) => heldOut.has(groups[row]))).toEqual([]);
        expect(countClasses(data.labels, rowsOf(inBag))).toEqual({ positives, negatives });
      }
    });
    fc.assert(property, { seed: 1 });
  });

  it('draw from every group that is not held out, even if the groups take turns in the table', () => {
    const { data, rows } = noise(2000, 2000);
    const groups = rows.map((row) => row % 10);
    const trainSet = trainSetOf(data, rows, 1, groups);
    const { inBag } = bagOf(trainSet, new Uint8Array(10).fill(1), { positives: 1, negatives: 200 }, new Random(1));
    const drawn = [...rowsOf(inBag)].map((row) => groups[row]);
    for (const group of indices(10)) expect(drawn.filter((own) => own === group).length).toBeGreaterThan(8);
  });

  it('leave each row out once in a round of parts', () => {
    const { groups } = waves();
    const parts = [0, 1, 2, 3, 4].map((part) => allButOnePart(groups, part, 5, new Random(9)));
    expect([...parts[0]].map((_, group) => parts.filter((times) => times[group] === 0).length)).toEqual(
      Array(60).fill(1),
    );
  });
});

describe('bagging', () => {
  it.each(['kde-ensemble', 'smote-bagging'])('%s balances each bootstrap, and discloses its cap', async (id) => {
    const trainSet = noise(600, 10);
    const whole = await fit(id, trainSet, { members: 2 });
    expect(whole).toMatchObject({ balance: { positives: 540, negatives: 540, synthetic: 480 }, notes: [] });
    const capped = await fit(id, trainSet, { members: 2, maxRows: 100 });
    expect(capped.balance).toEqual({ positives: 100, negatives: 100, synthetic: 40 });
    expect(capped.notes.map(word).join()).toContain('drew 100 of the common rows');
  });

  it.each(['random-forest', 'extra-trees'])('%s draws no more common rows than its cap, and says so', async (id) => {
    // A constant column leaves each tree one leaf: the rare share of its bag.
    const trainSet = trainSetFrom(
      Array.from({ length: 1000 }, (_, row) => Number(row < 25)),
      ['integer', Array(1000).fill(1)],
    );
    const { model, notes } = await fit(id, trainSet, { maxRows: 100 });
    expect(predictScores(model, trainSet.data.columns, indices(1))[0]).toBeCloseTo(25 / 125, 6);
    expect(notes.map(word).join()).toContain('drew 100 of the common rows');
  });

  it.each([
    [3000, 10, 1000],
    // It draws √(400 × 1,600) = 800 rare rows, and 1.5 common ones for each.
    [6400, 4, 1200],
  ])('kde-ensemble caps the bags of %i rows, one in %i rare, at %i of each class', async (rows, every, each) => {
    const { balance } = await fit('kde-ensemble', noise(rows, every), { members: 1 });
    expect(balance).toMatchObject({ positives: each, negatives: each });
  });

  it.each(['balanced-forest', 'under-bagging'])('%s cuts the common class to the rare one’s size', async (id) => {
    expect((await fit(id, noise(600, 10), { members: 2 })).balance).toEqual({
      positives: 60,
      negatives: 60,
      synthetic: 0,
    });
  });

  it('scores the KDE ensemble by its share of votes', async () => {
    const trainSet = waves();
    const { model } = await fit('kde-ensemble', trainSet, { members: 4 });
    const shares = new Set(predictScores(model, trainSet.data.columns, trainSet.rows));
    expect([...shares].sort()).toEqual([0, 0.25, 0.5, 0.75, 1]);
  });
});

it('a transformed sample has the same rows however they are grouped, and holds out only whole groups', () => {
  const { data, rows } = noise(1000, 10);
  const groups = rows.map((row) => (row < 600 ? row % 2 : row >> 1));
  const { taken, unseen } = transformTrainSet('rotation', trainSetOf(data, rows, 1, groups), 300);
  expect(taken).toEqual(transformTrainSet('rotation', noise(1000, 10), 300).taken);
  expect(countClasses(data.labels, taken)).toEqual({ positives: 100, negatives: 200 });
  const seen = new Set([...taken].map((row) => groups[row]));
  expect([...unseen]).toEqual([...rows].filter((row) => !seen.has(groups[row])));
});

describe('boosting', () => {
  it('RUSBoost keeps all its members when rounds are no better than chance, and says so', async () => {
    const constant = trainSetFrom([1, 1, 0, 0, 0, 0], ['integer', [1, 1, 1, 1, 1, 1]]);
    const { model, notes } = await fit('rus-boost', constant, { members: 7 });
    expect(model.groves[0].roots).toHaveLength(7);
    expect(notes.map(word).join()).toContain('no tree better than chance');
  });

  it('gradient boosting approaches each category’s true rate', async () => {
    const rates = [0.05, 0.5, 0.1, 0.8];
    const level = Array.from({ length: 4000 }, (_, i) => i % 4);
    const trainSet = trainSetFrom(
      level.map((l, i) => Number(((i >> 2) % 20) / 20 < rates[l])),
      ['categorical', level],
    );
    const scores = predictScores((await fit('boosting', trainSet)).model, trainSet.data.columns, indices(4));
    rates.forEach((rate, l) => expect(Math.abs(scores[l] - rate)).toBeLessThan(0.03));
  });

  it('gradient boosting keeps the true prevalence when it thins the common class, and says so', async () => {
    const trainSet = noise(20_000, 200);
    const { model, notes } = await fit('boosting', trainSet, { maxRows: 100 });
    expect(mean(predictScores(model, trainSet.data.columns, trainSet.rows))).toBeCloseTo(0.005, 2.5);
    expect(notes.map(word).join()).toContain('4,000 of the common rows');
  });

  it('RUSBoost thins the common class past its cap, and says so', async () => {
    const { notes } = await fit('rus-boost', noise(20_000, 200), { maxRows: 100, members: 5 });
    expect(notes.map(word).join()).toContain('4,000 of the common rows');
  });

  it('gradient boosting grows the same trees however the rows are grouped', async () => {
    const { data, rows } = noise(2000, 5);
    const grouped = trainSetOf(
      data,
      rows,
      1,
      rows.map((row) => row % 7),
    );
    const [alone, together] = await Promise.all(
      [noise(2000, 5), grouped].map((set) => fit('boosting', set, { members: 20 })),
    );
    expect(together.model).toEqual(alone.model);
  });

  it('gradient boosting stops early on noise', async () => {
    const trainSet = noise(1000, 10);
    const { model, heldOut } = await fit('boosting', trainSet);
    expect(model.groves[0].roots.length).toBeLessThan(100);
    expect(mean(await heldOut())).toBeCloseTo(0.1, 1);
  });

  it('self-pacing shares rows by 1 / (hardness + pace)', () => {
    const hardness = Float64Array.from({ length: 200 }, (_, i) => (i < 100 ? 0.1 : 0.9));
    const hardDrawn = (pace, count) => {
      const drawn = drawByHardness(indices(200), hardness, pace, count, new Random(1));
      expect(new Set(drawn).size).toBe(count);
      return drawn.filter((row) => row >= 100).length;
    };
    expect([hardDrawn(0, 50), hardDrawn(0.3, 40), hardDrawn(1e6, 50), hardDrawn(0, 150)]).toEqual([5, 10, 25, 50]);
  });
});
