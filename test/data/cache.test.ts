import { expect, it } from 'vitest';
import { cached, trainSetOf } from '../../src/engine/dataset/train-set';
import { inlineExecutor } from '../../src/engine/executor';
import { indices } from '../../src/engine/math/arrays';
import { pipelineFor } from '../../src/engine/methods/registry';
import { waves } from '../sampling/tables';
import { datasetOf } from '../support/points';

const trainSet = () => trainSetOf(datasetOf([[0], [1]], [0, 1]), indices(2), 1);

it('does shared work once for each split and key', async () => {
  let runs = 0;
  const work = async () => ++runs;
  const [first, second] = [trainSet(), trainSet()];
  const results = [
    await cached(first, 'a', work),
    await cached(first, 'a', work),
    await cached(first, 'b', work),
    await cached(second, 'a', work),
  ];
  expect(results).toEqual([1, 1, 2, 3]);
});

it('does not pass one caller’s failure on to the others', async () => {
  const shared = trainSet();
  const failing = cached(shared, 'bins', () => Promise.reject(new Error('A worker was lost.')));
  const waiting = cached(shared, 'bins', async () => 'bins');
  await expect(failing).rejects.toThrow('lost');
  expect(await waiting).toBe('bins');
});

it('lets auto and boosting share one fit', async () => {
  const shared = waves();
  const [blend, alone] = await Promise.all(
    ['auto', 'boosting'].map((id) => pipelineFor(id).fit(shared, inlineExecutor)),
  );
  expect(blend.model.members.some(({ model }) => model === alone.model)).toBe(true);
});
