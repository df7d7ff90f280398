import { expect, it } from 'vitest';
import { rowOf } from '../../src/engine/learners/trees/entries';
import { GradientSampler } from '../../src/engine/learners/trees/gradient-boosting';
import { Random } from '../../src/engine/math/random';

const TRAIN_ROWS = 40;
const labels = Uint8Array.from({ length: 2000 }, (_, row) => Number(row % 10 === 0));
const table = { bins: [], codes: new Uint8Array(), rowCount: labels.length };
const validation = { start: TRAIN_ROWS, end: labels.length };
const leaf = (value) => ({ left: [0], column: [0], rule: [0], leafValues: [value], subsets: [] });

it('gives the log loss of the validation rows, each negative standing for several', () => {
  const sampler = new GradientSampler(labels, TRAIN_ROWS, 1 / 9, 5);
  sampler.addTree(leaf(Math.log(27)), 0, table);
  // The odds are now 3, and the validation rows are 196 positives and 1,764 negatives.
  expect(sampler.validationLoss(validation)).toBeCloseTo(-196 * Math.log(3 / 4) - 5 * 1764 * Math.log(1 / 4), 6);
});

it('draws rows whose gradients add up, on average, to each row’s own', () => {
  const sampler = new GradientSampler(labels, TRAIN_ROWS, 1 / 4, 2);
  const random = new Random(1);
  const means = new Float64Array(2 * TRAIN_ROWS);
  for (let draw = 0; draw < 5000; draw++) {
    const rows = sampler.drawByResidual(8, random).map(rowOf);
    expect(Math.abs(rows.length - 8)).toBeLessThanOrEqual(1);
    for (const row of rows) for (const i of [2 * row, 2 * row + 1]) means[i] += sampler.gradients[i] / 5000;
  }
  // At a probability of 0.2 the residuals are 0.8 and −0.2, and the hessian 0.16. A negative counts twice.
  const expected = [...labels.subarray(0, TRAIN_ROWS)].flatMap((label) => (label ? [0.8, 0.16] : [-0.4, 0.32]));
  expected.forEach((value, i) => expect(means[i] / value).toBeCloseTo(1, 0.7));
});

it('stays finite after steps that overflow', () => {
  const sampler = new GradientSampler(labels, TRAIN_ROWS, 1, 1);
  for (const step of [1e4, 1e4, -1e4, -1e4, -1e4]) {
    sampler.addTree(leaf(step), 0, table);
    sampler.drawByResidual(8, new Random(1));
    expect([sampler.validationLoss(validation), ...sampler.gradients].every(Number.isFinite)).toBe(true);
  }
});
