import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { trainSetOf } from '../../src/engine/dataset/train-set';
import { inlineExecutor } from '../../src/engine/executor';
import { modelSchema, predictScores } from '../../src/engine/learners/model';
import { gather, indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { methods, pipelineFor } from '../../src/engine/methods/registry';
import { samplers } from '../../src/engine/sampling/registry';
import { heldOutScores } from '../../src/engine/validation/inner-validation';
import { tasks } from '../../src/runtime/tasks';
import { trainSetFrom } from '../sampling/tables';

const ids = [...methods.map(({ id }) => id), ...samplers.map(({ id }) => `${id}+tree`), 'smote+auto'];
const fewerMembers = Object.fromEntries(
  methods.filter(({ options }) => 'members' in options).map(({ id }) => [id, { members: 30 }]),
);

/** Every column kind, with missing cells. Only the column at `informative`, if any, says something of the class. */
function table(rows, informative, seed = 1) {
  const random = new Random(seed);
  const labels = Array.from({ length: rows }, (_, i) => Number(i % 5 === 0));
  const cells = (c, make) => labels.map((y) => (random.uniform() < 0.05 ? NaN : make(c === informative ? y : 0)));
  return trainSetFrom(
    labels,
    ['continuous', cells(0, (y) => random.normal() + 4 * y)],
    ['integer', cells(1, (y) => random.below(6) + 6 * y)],
    ['categorical', cells(2, (y) => (y ? 3 : random.below(3)))],
  ).data;
}

async function fitAndScore(id, data, trainRows, groups, run = inlineExecutor) {
  const estimator = pipelineFor(id, fewerMembers);
  const trainSet = trainSetOf(data, indices(trainRows), 7, groups);
  const fit = await estimator.fit(trainSet, run);
  const test = indices(data.labels.length).subarray(trainRows);
  const heldOut = await heldOutScores(estimator, trainSet, fit, run);
  return {
    model: fit.model,
    balance: fit.balance,
    heldOut,
    scores: predictScores(fit.model, data.columns, test),
    labels: gather(data.labels, test),
  };
}

/** By its definition, over all pairs. */
function auc(scores, labels) {
  const [negatives, positives] = [0, 1].map((y) =>
    scores.filter((score, i) => labels[i] === y && !Number.isNaN(score)),
  );
  let wins = 0;
  for (const p of positives) for (const n of negatives) wins += (Math.sign(p - n) + 1) / 2;
  return wins / positives.length / negatives.length;
}

/** Ways in which 300 training rows, of which every fifth is positive, may depend on each other. */
const dependence = {
  'groups of mixed labels': { groups: indices(400).map((row) => Math.floor(row / 10)) },
  'three huge groups': { groups: indices(400).map((row) => row % 3) },
  'lone positives and huge groups of negatives': { groups: indices(400).map((row) => (row % 5 ? row % 4 : 4 + row)) },
  times: { times: Float64Array.from(indices(400), (row) => row >> 2) },
};

/** Each group of negatives lies in its own stretch of the column, and positives lie in the gaps between them. */
function unlikeGroups(rows) {
  const random = new Random(1);
  const labels = Array.from({ length: rows }, (_, row) => Number(row % 10 === 0));
  const places = labels.map(() => random.below(6));
  const { data } = trainSetFrom(labels, [
    'continuous',
    labels.map((y, row) => 2 * places[row] + y + 0.5 * random.uniform()),
  ]);
  return { ...data, groups: Int32Array.from(labels, (y, row) => (y ? 6 + row : places[row])) };
}

const degenerate = {
  'one positive': trainSetFrom([1, 0, 0, 0, 0, 0], ['continuous', [1, 2, 3, 4, 5, 6]]),
  'two rows': trainSetFrom([1, 0], ['continuous', [1, 2]]),
  'identical positives': trainSetFrom([1, 1, 1, 0, 0, 0, 0, 0], ['integer', [1, 1, 1, 2, 3, 4, 5, 6]]),
  'identical rows': trainSetFrom([1, 1, 0, 0, 0, 0], ['integer', Array(6).fill(3)], ['categorical', Array(6).fill(0)]),
  'an empty column': trainSetFrom(
    [1, 1, 0, 0, 0],
    ['continuous', Array(5).fill(NaN)],
    ['categorical', [0, 1, 2, 3, NaN]],
  ),
  'more positives than negatives': trainSetFrom([1, 1, 1, 1, 0, 0], ['continuous', [1, 2, 3, 4, 5, 6]]),
  'huge values': trainSetFrom([1, 1, 0, 0, 0, 0], ['continuous', [1e300, -1e300, 0, 1e-300, 5, 1e200]]),
};

describe.each(ids)('%s', (id) => {
  it.each([
    ['continuous', 0],
    ['integer', 1],
    ['categorical', 2],
  ])('learns from a %s column with missing cells', async (_, column) => {
    const { scores, labels } = await fitAndScore(id, table(400, column), 200);
    // NearMiss keeps only the negatives that look like positives, so it is weak by design.
    expect(auc(scores, labels)).toBeGreaterThan(id.startsWith('near-miss') ? 0.6 : 0.8);
  });

  it('is at chance on labels that mean nothing, in test and held-out scores alike', async () => {
    const data = table(1500);
    const { scores, labels, heldOut } = await fitAndScore(id, data, 500);
    expect(Math.abs(auc(scores, labels) - 0.5)).toBeLessThan(0.08);
    expect(auc(heldOut, data.labels)).toBeLessThan(0.62);
  });

  it('does not have its held-out scores inflated by duplicate rows', async () => {
    const original = indices(1200).map((row) => row % 400);
    const { columns, labels } = table(400);
    const data = {
      labels: gather(labels, original),
      columns: columns.map((column) => ({ ...column, values: gather(column.values, original) })),
    };
    expect(auc((await fitAndScore(id, data, 1200, original)).heldOut, data.labels)).toBeLessThan(0.62);
  });

  it.each(Object.entries(dependence))('learns from as many rows, and as well, with %s', async (_, extra) => {
    const plain = await fitAndScore(id, table(400, 0), 300);
    const { scores, labels, balance, heldOut } = await fitAndScore(id, { ...table(400, 0), ...extra }, 300);
    expect(balance).toEqual(plain.balance);
    expect(auc(scores, labels)).toBeGreaterThan(auc(plain.scores, labels) - 0.05);
    expect(auc(heldOut, table(400, 0).labels)).toBeGreaterThan(0.6);
  });

  it('learns from all groups of negatives when they are unlike each other', async () => {
    const data = unlikeGroups(1200);
    const [grouped, plain] = [await fitAndScore(id, data, 600), await fitAndScore(id, data, 600, indices(600))];
    expect(auc(grouped.scores, grouped.labels)).toBeGreaterThan(auc(plain.scores, plain.labels) - 0.05);
  });

  it('gives the opposite scores, from the same rows, when the common class is the positive one', async () => {
    const data = table(300, 0);
    const rare = await fitAndScore(id, data, 200);
    const common = await fitAndScore(id, { ...data, labels: data.labels.map((label) => 1 - label) }, 200);
    expect(common.scores).toEqual(rare.scores.map((score) => 1 - score));
    expect(common.balance).toEqual(rare.balance);
    expect(auc(common.heldOut, data.labels)).toBeLessThan(0.4);
  });

  it('learns nothing from test rows, neither labels nor cells', async () => {
    const changed = table(300, 0);
    changed.labels.fill(1, 200);
    for (const { values } of changed.columns) values.fill(1, 200);
    const [before, after] = [await fitAndScore(id, table(300, 0), 200), await fitAndScore(id, changed, 200)];
    expect(after.model).toEqual(before.model);
    expect(after.heldOut).toEqual(before.heldOut);
  });

  it('gives the same valid model when its tasks are copied and finish out of order', async () => {
    const random = new Random(3);
    const run = async (task, ...args) => {
      expect(tasks).toContain(task);
      for (let turns = random.below(20); turns > 0; turns--) await new Promise(setImmediate);
      return structuredClone(await task(...structuredClone(args)));
    };
    const elsewhere = { ...inlineExecutor, run };
    const data = table(300, 1);
    const [here, there] = [await fitAndScore(id, data, 200), await fitAndScore(id, data, 200, undefined, elsewhere)];
    expect(there).toEqual(here);
    const reloaded = v.parse(modelSchema, structuredClone(here.model));
    expect(predictScores(reloaded, data.columns, indices(300).subarray(200))).toEqual(here.scores);
  });

  it.each(Object.entries(degenerate))('gives scores from 0 to 1 with %s', async (_, { data, rows }) => {
    const { model } = await fitAndScore(id, data, rows.length);
    const scores = [...predictScores(v.parse(modelSchema, model), data.columns, rows)];
    expect(scores.filter((score) => score >= 0 && score <= 1)).toHaveLength(rows.length);
  });
});
