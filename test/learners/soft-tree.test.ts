import * as v from 'valibot';
import { expect, test } from 'vitest';
import { trainSetOf } from '../../src/engine/dataset/train-set';
import { inlineExecutor } from '../../src/engine/executor';
import { modelSchema, predictScores } from '../../src/engine/learners/model';
import { c45Params } from '../../src/engine/learners/trees/params';
import { soften } from '../../src/engine/learners/trees/soft-tree';
import { indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { fitSingleTree } from '../../src/engine/methods/single-tree';
import { categories, numbers } from '../support/points';

async function grow(columns, labels) {
  const rows = indices(labels.length);
  const hard = await fitSingleTree(trainSetOf({ columns, labels }, rows, 1), { rows }, c45Params, inlineExecutor);
  return { hard, soft: soften(hard, columns), rows };
}

test('a row is shared between the leaves by its distance from the threshold', async () => {
  // The threshold is 5, the mean deviation 5, so the width is 1.5; the leaves are 1/6 and 5/6.
  const { soft } = await grow([numbers([0, 0, 0, 0, 10, 10, 10, 10])], Uint8Array.of(0, 0, 0, 0, 1, 1, 1, 1));
  const scores = predictScores(soft, [numbers([-1e300, 3.5, 5, 6.5, 1e300])], indices(5));
  expect([...scores]).toEqual([1 / 6, 1 / 3, 1 / 2, 2 / 3, 5 / 6].map((score) => expect.closeTo(score, 6)));
  expect(v.is(modelSchema, soft)).toBe(true);
  expect(v.is(modelSchema, { ...soft, widths: Float64Array.of(-1.5) })).toBe(false);
  expect(v.is(modelSchema, { ...soft, bins: [], widths: new Float64Array(0) })).toBe(false);
});

test('with no width it is the hard tree, over numbers, categories and missing cells', async () => {
  const random = new Random(1);
  const cells = (draw) => Array.from({ length: 1500 }, () => (random.uniform() < 0.2 ? NaN : draw()));
  const [x, y, kind] = [cells(() => random.normal()), cells(() => random.normal()), cells(() => random.below(5))];
  const labels = Uint8Array.from(x, (_, i) => +(kind[i] % 2 ? x[i] > y[i] : Number.isNaN(y[i]) || x[i] < -0.5));
  const columns = [numbers(x), numbers(y), categories(kind, 5)];
  const { hard, soft, rows } = await grow(columns, labels);
  expect(soft.grove.left.length).toBeGreaterThan(15);
  const sharp = { ...soft, widths: new Float64Array(3) };
  expect(predictScores(sharp, columns, rows)).toEqual(predictScores(hard, columns, rows));
});
