// Version 0.2.0 gave the figures in released-figures.json. Remove this test when a change means to alter them.
import { expect, it } from 'vitest';
import { evaluate } from '../../src/index';
import { sampleRows } from '../jobs/sample-rows';
import figures from './released-figures.json';

const rows = sampleRows(400).map((row, i) => ({
  ...row,
  site: `s${i % 23}`,
  day: i >> 2,
  grade: 'abc'[Math.abs(Math.round(row.signal)) % 3],
}));
const runs = {
  sample: ['samples/machine-failures.csv', {}],
  'multi-class': [rows, { target: 'grade' }],
  grouped: [rows, { target: 'class', groupColumn: 'site' }],
  timed: [rows, { target: 'class', timeColumn: 'day' }],
};

it.each(Object.keys(runs))('every method gives the released figures on the %s table', async (name) => {
  const [source, options] = runs[name];
  const expected = figures[name];
  const { methods } = await evaluate(source, { ...options, methods: Object.keys(expected), threads: 1 });
  for (const { id, metrics } of methods) {
    expect([id, metrics.averagePrecision, metrics.gMean, metrics.brier]).toEqual([
      id,
      ...expected[id].map((x) => expect.closeTo(x, 8)),
    ]);
  }
});
