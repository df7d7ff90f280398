import { expect, it } from 'vitest';
import { EarlyStopping } from '../../src/engine/learners/trees/early-stopping';

/** Each part's loss is a parabola that is lowest at its own round. */
function stopsFor(bestRounds: number[]) {
  const stopping = new EarlyStopping();
  for (let round = 1; !stopping.record(bestRounds.map((best) => (round - best) ** 2)); round++);
  return stopping.stops;
}

it('stops each part where the sum of the other parts’ losses is lowest', () => {
  expect(stopsFor([4, 8, 20])).toEqual([14, 12, 6]);
});

it('gives a part the same round whatever its own losses are', () => {
  expect([2, 10, 300].map((own) => stopsFor([own, 6, 10])[0])).toEqual([8, 8, 8]);
});

it('does not reopen a settled part while the others go on', () => {
  const stopping = new EarlyStopping();
  for (let round = 1; round <= 40; round++) stopping.record([100 - round, round < 30 ? 50 : 0]);
  expect(stopping.stops).toEqual([1, 40]);
});
