import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { inlineExecutor } from '../../src/engine/executor';
import { pipelineFor } from '../../src/engine/methods/registry';
import { defaultObjective } from '../../src/engine/metrics/objective';
import { crossValidate } from '../../src/engine/validation/cross-validate';
import { shareArrays } from '../../src/io/model/typed-arrays';
import { setUpRun } from '../../src/jobs/evaluation/run';
import { loadDataset, openWhole } from '../../src/jobs/loading/load';
import { checkEvaluateOptions } from '../../src/jobs/options';
import { defaultThreads } from '../../src/runtime/machine';
import { sampleRows } from '../jobs/sample-rows';

const GB = 2 ** 30;

it.each([
  [8, 16 * GB, 8],
  [64, 2 * GB, 4],
  [384, 1024 * GB, 256],
  [4, GB / 8, 1],
])('gives %i cores with %i bytes %i threads', (cores, memory, threads) => {
  expect(defaultThreads(cores, memory)).toBe(threads);
});

it('runs fewer splits at once in less memory, with the same figures', async () => {
  const options = checkEvaluateOptions({ methods: ['logistic'] });
  const loaded = await loadDataset(await openWhole(sampleRows(200), options, {}), options, inlineExecutor, {});
  const { plan } = await setUpRun(loaded, options, inlineExecutor);
  async function runIn(memory: number) {
    const splits = { now: 0, most: 0 };
    async function inspect() {
      splits.most = Math.max(splits.most, ++splits.now);
      await nextTurn();
      splits.now--;
    }
    const settings = { seed: 1, objective: defaultObjective, inspect };
    const executor = { ...inlineExecutor, threads: 8, memory };
    const [{ folds }] = await crossValidate([pipelineFor('logistic')], loaded.data, plan, settings, executor);
    return { most: splits.most, scores: folds.map(({ classes }) => classes[0].score) };
  }
  const [small, large] = [await runIn(1), await runIn(GB)];
  expect([small.most, large.most]).toEqual([1, 5]);
  expect(small.scores).toEqual(large.scores);
});

it('puts a model’s arrays in shared memory once, however often it is used', () => {
  const model = { nodes: new Float64Array(10_000).fill(1) };
  const { nodes } = shareArrays(model);
  expect(nodes.buffer).toBeInstanceOf(SharedArrayBuffer);
  expect(nodes).toEqual(model.nodes);
  expect(shareArrays(model).nodes).toBe(nodes);
  expect(shareArrays({ nodes }).nodes).toBe(nodes);
});
