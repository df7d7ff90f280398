import { expect, it } from 'vitest';
import type { Row } from '../../src/io/table-source';
import { evaluate } from '../../src/jobs/evaluate';
import { rankedResults } from '../../src/protocol/report/headline';
import { customers, here } from '../using/folder';

async function logistic(rows: object[], more = {}) {
  const options = { ...here, target: 'churn', methods: ['logistic'], importance: true, ...more };
  return rankedResults(await evaluate(rows as Row[], options))[0];
}

it('gives a two-by-two table its cross-product ratio, and with groups Woolf’s interval for the groups', async () => {
  const cells = [
    ['monthly', 'Yes', 30],
    ['monthly', 'No', 70],
    ['yearly', 'Yes', 15],
    ['yearly', 'No', 185],
  ] as const;
  const people = cells.flatMap(([plan, churn, count]) => Array.from({ length: count }, () => ({ plan, churn })));
  const rows = people.flatMap((person, p) => [0, 1, 2, 3].map(() => ({ ...person, person: `P${p}` })));
  const { oddsRatios } = await logistic(rows, { groupColumn: 'person' });
  const [ratio, error] = [(30 * 185) / (70 * 15), Math.sqrt(1 / 30 + 1 / 70 + 1 / 15 + 1 / 185)];
  expect(oddsRatios!.terms).toEqual([
    {
      column: 'plan',
      change: 'monthly against yearly',
      ratio: expect.closeTo(ratio, 1),
      interval: [-1.96, 1.96].map((z) => expect.closeTo(ratio * Math.exp(z * error), 1)),
    },
  ]);
});

it('gives a number’s ratio for a round step, and none to columns that repeat each other', async () => {
  const { oddsRatios } = await logistic(customers(3000).map((row) => ({ ...row, contract: row.plan })));
  const [spend, , blank, plan] = oddsRatios!.terms;
  // Two normals that lie 25 apart with a deviation of 10 have log-odds of 0.25 for each unit.
  expect(spend.change).toBe('10 more');
  expect(spend.interval![0]).toBeLessThan(Math.exp(2.5));
  expect(spend.interval![1]).toBeGreaterThan(Math.exp(2.5));
  expect(blank.change).toMatch(/^\(blank\) against \d$/);
  expect(plan).toEqual({ column: 'plan', change: 'monthly against yearly' });
});

it('says why a small table has none', async () => {
  const { oddsRatios, notes } = await logistic(customers(25));
  expect([oddsRatios, notes.join()]).toEqual([undefined, expect.stringContaining('no odds ratios')]);
});
