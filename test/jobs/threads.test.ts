import { createRequire } from 'node:module';
import { expect, it } from 'vitest';
import { methods } from '../../src/engine/methods/registry';
import { sampleRows } from './sample-rows';

// Workers exist only in the build.
const { evaluate } = createRequire(import.meta.url)('../../dist/index.js');

it('gives every method the same report on any number of threads', async () => {
  const ids = [...methods.map(({ id }) => id), 'smote+random-forest'];
  const resultsOn = async (threads) => {
    const report = await evaluate(sampleRows(), { methods: ids, folds: 3, threads });
    return report.methods.map((result) => ({ ...result, seconds: 0 }));
  };
  const alone = await resultsOn(1);
  expect(alone.map(({ status }) => status)).toEqual(ids.map(() => 'done'));
  expect(await resultsOn(3)).toEqual(alone);
});
