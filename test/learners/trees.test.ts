import fc from 'fast-check';
import { DecisionTreeClassifier } from 'ml-cart';
import { describe, expect, it } from 'vitest';
import { rowsOfClass } from '../../src/engine/dataset/dataset';
import { inlineExecutor } from '../../src/engine/executor';
import { binnedTrainSet, numericBins, writeBins } from '../../src/engine/features/binner';
import { predictScores } from '../../src/engine/learners/model';
import { expectedErrors } from '../../src/engine/learners/trees/c45';
import { entriesOf } from '../../src/engine/learners/trees/entries';
import { Grower } from '../../src/engine/learners/trees/grower';
import { classHistograms } from '../../src/engine/learners/trees/histogram-builders';
import { c45Params, cartParams, extraTreeParams } from '../../src/engine/learners/trees/params';
import { thresholdOf } from '../../src/engine/learners/trees/rules';
import { indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { fitSingleTree } from '../../src/engine/methods/single-tree';
import { trainSetFrom, waves } from '../sampling/tables';

async function grown(trainSet, params, rows = trainSet.rows) {
  const model = await fitSingleTree(trainSet, { rows }, params, inlineExecutor);
  const score = (table = trainSet) => [...predictScores(model, table.data.columns, table.rows)];
  return { ...model.groves[0], score };
}
const stump = { ...cartParams, maxDepth: 1 };
const times = (count, value) => Array(count).fill(value);

describe('bins', () => {
  it('place any value as a count of the edges below it would', () => {
    const doubles = fc.array(fc.double({ noDefaultInfinity: true }), { minLength: 1, maxLength: 600, size: 'max' });
    const property = fc.property(doubles, doubles, (seen, unseen) => {
      const all = indices(seen.length);
      const { edges } = numericBins(Float64Array.from(seen), all.subarray(0, 3), all.subarray(3));
      const values = Float64Array.from([...seen, ...unseen, ...edges]);
      const codes = new Uint8Array(values.length);
      writeBins({ kind: 'numeric', edges }, values, indices(values.length), codes, indices(values.length));
      expect([...codes]).toEqual([...values].map((x) => (Number.isNaN(x) ? 0 : 1 + edges.filter((e) => e < x).length)));
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('resolve a rare class that one quantile bin would swallow', () => {
    const values = Float64Array.from(indices(50_000));
    const labels = Uint8Array.from(values, (x) => Number(x >= 30_000 && x < 30_020));
    const all = indices(values.length);
    const { edges } = numericBins(values, rowsOfClass(labels, all, 1), rowsOfClass(labels, all, 0));
    expect(edges).toContain(29_999.5);
    expect(edges).toContain(30_019.5);
  });

  it('keep neighbouring millisecond timestamps apart', async () => {
    const trainSet = trainSetFrom([0, 0, 1, 1], ['integer', [0, 1, 2, 3].map((ms) => 1_700_000_000_000 + ms)]);
    expect((await grown(trainSet, cartParams)).score()).toEqual([0, 0, 1, 1]);
  });
});

describe('the grower', () => {
  const gini = (p) => p * (1 - p);
  const entropy = (p) => -[p, 1 - p].reduce((sum, q) => sum + (q > 0 ? q * Math.log(q) : 0), 0);

  it.each([
    ['variance', gini],
    ['entropy', entropy],
  ])('finds the split that brute force finds, by %s', async (criterion, impurity) => {
    const cell = fc.constantFrom(0, 1, 2, 3, NaN);
    const rows = fc.array(fc.tuple(fc.constantFrom(0, 1), cell, cell, fc.integer({ min: 3, max: 20 })), {
      minLength: 2,
      maxLength: 14,
    });
    const property = fc.asyncProperty(rows, async (distinct) => {
      const table = distinct.flatMap((row) => times(row[3], row));
      const labels = table.map((row) => row[0]);
      const costOf = (part) => (part.length ? part.length * impurity(part.filter(Boolean).length / part.length) : 0);
      const cost = (isLeft) =>
        [true, false].reduce((sum, side) => sum + costOf(labels.filter((_, i) => isLeft(i) === side)), 0);
      const place = (value) => (Number.isNaN(value) ? 4 : value);
      const bySubset = [...indices(32)].map((set) => cost((i) => ((set >> place(table[i][2])) & 1) === 1));
      const byThreshold = [-1, 0, 1, 2, 3].flatMap((t) => [
        cost((i) => table[i][1] <= t),
        cost((i) => !(table[i][1] > t)),
      ]);

      const trainSet = trainSetFrom(
        labels,
        ['integer', table.map((r) => r[1])],
        ['categorical', table.map((r) => r[2])],
      );
      const scores = (await grown(trainSet, { ...stump, criterion })).score();
      expect(cost((i) => scores[i] === scores[0])).toBeCloseTo(Math.min(...bySubset, ...byThreshold), 6);
    });
    await fc.assert(property, { seed: 2, numRuns: 100 });
  });

  it('finds the best split in every node, though most histograms come from subtraction', async () => {
    const random = new Random(4);
    const columns = [0, 1, 2].map(() => times(600, 0).map(() => random.below(40)));
    const labels = columns[0].map((x, row) => Number(random.below(60) < (x * columns[1][row]) / 80));
    const trainSet = trainSetFrom(labels, ...columns.map((values) => ['integer', values]));
    const model = await fitSingleTree(trainSet, { rows: trainSet.rows }, cartParams, inlineExecutor);
    const [{ left, column, rule }] = model.groves;
    const costOf = (rows) => rows.length * gini(rows.filter((row) => labels[row]).length / rows.length) || 0;
    const sides = (rows, c, t) => [false, true].map((right) => rows.filter((row) => columns[c][row] > t === right));
    const check = (node, rows) => {
      const costs = columns.flatMap((_, c) => [...indices(40)].map((t) => sides(rows, c, t).map(costOf)));
      const children = sides(rows, column[node], thresholdOf(rule[node], model.bins[column[node]].edges));
      expect(costOf(children[0]) + costOf(children[1])).toBeCloseTo(Math.min(...costs.map(([a, b]) => a + b)), 9);
      children.forEach((part, side) => left[left[node] + side] && check(left[node] + side, part));
    };
    expect(left.length).toBeGreaterThan(50);
    check(0, [...trainSet.rows]);
  });

  it('agrees with ml-cart on tie-free data', async () => {
    const trainSet = waves();
    const matrix = [...trainSet.rows].map((row) => trainSet.data.columns.map(({ values }) => values[row]));
    const theirs = new DecisionTreeClassifier({ maxDepth: 2, minNumSamples: 1, gainThreshold: 0 });
    theirs.train(matrix, [...trainSet.data.labels]);
    expect((await grown(trainSet, { ...cartParams, maxDepth: 2, leaf: 'vote' })).score()).toEqual(
      theirs.predict(matrix),
    );
  });

  it('counts a repeated row as often as it is given', async () => {
    const trainSet = trainSetFrom([0, 1], ['integer', [5, 5]]);
    const { score } = await grown(trainSet, cartParams, Int32Array.from([...times(48, 0), ...times(16, 1)]));
    expect(score()).toEqual([0.25, 0.25]);
  });

  it('splits XOR although no first split gains', async () => {
    const trainSet = trainSetFrom([0, 1, 1, 0], ['integer', [0, 0, 1, 1]], ['integer', [0, 1, 0, 1]]);
    expect((await grown(trainSet, cartParams)).score()).toEqual([0, 1, 1, 0]);
  });

  it('sends an unseen category or missing cell with the larger part', async () => {
    for (const kind of ['categorical', 'integer']) {
      for (const common of [0, 1]) {
        const cells = [...times(9, common), ...times(4, 1 - common)];
        const { score } = await grown(trainSetFrom(cells, [kind, cells]), cartParams);
        expect(score(trainSetFrom([0, 0], [kind, [NaN, kind === 'integer' ? NaN : 9]]))).toEqual([common, common]);
      }
    }
  });

  it('fits every row of a random table with random splits', async () => {
    const random = new Random(3);
    const labels = times(400, 0).map(() => random.below(2));
    const noise = () => labels.map(() => random.uniform());
    const holes = noise().map((x) => (x < 0.2 ? NaN : x));
    const trainSet = trainSetFrom(labels, ['continuous', noise()], ['continuous', noise()], ['continuous', holes]);
    expect((await grown(trainSet, { ...cartParams, splitPenalty: Infinity, columnsTried: 1 })).score()).toEqual(labels);
  });
});

describe('C4.5', () => {
  it('expects the error rate at which so few errors would be seen a quarter of the time', () => {
    for (const rows of [1, 6, 9]) expect((1 - expectedErrors(rows, 0) / rows) ** rows).toBeCloseTo(0.25, 9);
    // With errors the limit is a normal approximation to the binomial's.
    const rate = expectedErrors(16, 1) / 16;
    expect((1 - rate) ** 16 + 16 * rate * (1 - rate) ** 15).toBeCloseTo(0.25, 1);
  });

  it('prefers gain ratio to gain, among columns of at least average gain', async () => {
    // Column 0 splits 40 rows into 17+3 | 3+17: gain 0.270 nats, ratio 0.390.
    // Column 1 splits them into 11+0 | 9+20: gain 0.244, ratio 0.415. Column 2 is weak and lowers the average.
    const labels = [...times(20, 1), ...times(20, 0)];
    const columns = [
      [...times(17, 1), ...times(3, 0), ...times(3, 1), ...times(17, 0)],
      [...times(11, 1), ...times(29, 0)],
      [...times(9, 0), ...times(11, 1), ...times(9, 1), ...times(11, 0)],
    ];
    const trainSet = trainSetFrom(labels, ...columns.map((values) => ['integer', values]));
    expect((await grown(trainSet, { ...stump, criterion: 'entropy' })).column[0]).toBe(0);
    expect((await grown(trainSet, { ...c45Params, maxDepth: 1 })).column[0]).toBe(1);
  });

  it('prunes a split that changes no answer, and smooths the leaf', async () => {
    const trainSet = trainSetFrom([1, 1, 0, 0, 0, 0, ...times(12, 0)], ['integer', [...times(6, 0), ...times(12, 1)]]);
    expect((await grown(trainSet, { ...c45Params, prune: false })).left[0]).not.toBe(0);
    expect((await grown(trainSet, c45Params)).score()[0]).toBeCloseTo((2 + 1) / (18 + 2), 6);
  });
});

it('an extra tree is the same whether small nodes are cut by their range or by a histogram', async () => {
  const random = new Random(1);
  const labels = Array.from({ length: 400 }, () => random.below(2));
  const trainSet = trainSetFrom(
    labels,
    ['continuous', labels.map(() => random.normal())],
    ['integer', labels.map(() => (random.below(10) ? random.below(5) : NaN))],
  );
  const table = await binnedTrainSet(trainSet, inlineExecutor);
  const repeated = trainSet.rows.map(() => random.below(400));
  // Only the class builder itself takes the short cut, and not a copy of it.
  const [byRange, byHistogram] = [classHistograms, { ...classHistograms }].map((builder) => {
    const grower = new Grower(extraTreeParams(trainSet), builder, table.bins);
    grower.grow(table, entriesOf(repeated, trainSet.data.labels), new Random(2));
    return grower.trees.build();
  });
  expect(byRange.left.length).toBeGreaterThan(100);
  expect(byRange).toEqual(byHistogram);
});
