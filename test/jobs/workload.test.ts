import { expect, it } from 'vitest';
import { evaluate, isLight } from '../../src/jobs/evaluate';
import { sampleRows } from './sample-rows';

const forest = { methods: ['random-forest'], seed: 1 };

it('keeps only a small table with few fits on the calling thread', () => {
  expect(isLight(10_000, forest, 2)).toBe(true);
  expect(isLight(1_000_000, forest, 2)).toBe(false);
  expect(isLight(10_000, { ...forest, repeats: 10 }, 2)).toBe(false);
  expect(isLight(10_000, { ...forest, set: { 'random-forest': { members: 5000 } } }, 2)).toBe(false);
});

it.each([0, 1.5, 1000])('refuses %s threads even for a run that needs none', async (threads) => {
  await expect(evaluate(sampleRows(60), { methods: ['tree'], threads })).rejects.toThrow('number of threads');
});
