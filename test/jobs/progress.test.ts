import { expect, it } from 'vitest';
import { throttled } from '../../src/jobs/control';

it('drops quick repeats of a step, but never a new step', () => {
  const shown = [];
  const report = throttled(Infinity, ({ fraction }) => shown.push(fraction));
  ['Reading', 'Reading', 'Training', 'Training'].forEach((message, i) => report({ fraction: i / 4, message }));
  expect(shown).toEqual([0, 0.5]);
});
