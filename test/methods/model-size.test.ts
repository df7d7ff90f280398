import fc from 'fast-check';
import { expect, it } from 'vitest';
import { inlineExecutor } from '../../src/engine/executor';
import { predictScores } from '../../src/engine/learners/model';
import { c45Params, cartParams } from '../../src/engine/learners/trees/params';
import { Random } from '../../src/engine/math/random';
import { pipelineFor } from '../../src/engine/methods/registry';
import { fitSingleTree } from '../../src/engine/methods/single-tree';
import { packArrays } from '../../src/io/model/typed-arrays';
import { trainSetFrom } from '../sampling/tables';

function noise(rows, seed = 1) {
  const random = new Random(seed);
  const labels = Array.from({ length: rows }, () => Number(random.uniform() < 0.4));
  const numbers = () => ['continuous', labels.map(() => random.normal())];
  return trainSetFrom(labels, numbers(), numbers(), numbers(), ['categorical', labels.map(() => random.below(4))]);
}
const grow = (trainSet, params) => fitSingleTree(trainSet, trainSet, params, inlineExecutor);
const leavesOf = ({ groves: [{ left }] }) => left.filter((child) => child === 0).length;

it('a tree never has more than its most leaves, and uses a fair part of them', () =>
  fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 100 }), fc.nat(), async (maxLeaves, seed) => {
      const leaves = leavesOf(await grow(noise(1000, seed), { ...cartParams, maxLeaves }));
      expect(leaves).toBeLessThanOrEqual(maxLeaves);
      expect(leaves).toBeGreaterThan(maxLeaves / 3);
    }),
    { seed: 1, numRuns: 30 },
  ));

it('spends no leaves on rows of one class', async () => {
  // Four runs of labels need exactly four leaves, however long the first one is.
  const labels = [...Array(100).fill(0), 1, 1, 1, 1, 1, 1, 0, 0, 1];
  const trainSet = trainSetFrom(labels, ['integer', [...labels.keys()]]);
  const model = await grow(trainSet, { ...cartParams, maxLeaves: 4 });
  expect([...predictScores(model, trainSet.data.columns, trainSet.rows)]).toEqual(labels);
});

it('keeps none of the nodes that pruning cut off', async () => {
  const random = new Random(1);
  const x = Array.from({ length: 3000 }, () => random.below(30));
  const labels = x.map((value) => Number(random.uniform() < (value < 10 ? 0.02 : value < 20 ? 0.3 : 0.8)));
  const trainSet = trainSetFrom(labels, ['integer', x]);
  const [pruned, whole] = [await grow(trainSet, c45Params), await grow(trainSet, { ...c45Params, prune: false })];
  expect([leavesOf(pruned), pruned.groves[0].left.length]).toEqual([2, 3]);
  expect(leavesOf(whole)).toBeGreaterThan(2);
});

it.each(['random-forest', 'extra-trees', 'balanced-forest', 'kde-ensemble', 'smote-bagging', 'self-paced'])(
  'a tree of %s has at most 8,192 leaves on a large table of noise',
  async (id) => {
    const { model } = await pipelineFor(id, { [id]: { members: 1 } }).fit(noise(60_000), inlineExecutor);
    expect(leavesOf(model)).toBeLessThanOrEqual(8192);
  },
);

it('auto saves 7,000 rows of noise in under 5 MB', async () => {
  const { model } = await pipelineFor('auto').fit(noise(7000), inlineExecutor);
  expect(JSON.stringify(packArrays(model)).length).toBeLessThan(5e6);
});
