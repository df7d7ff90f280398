import { describe, expect, it } from 'vitest';
import { indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { findOrderings } from '../../src/engine/sampling/orderings';
import { sample, trainSetFrom } from './tables';

const RARE = 150;
const labels = Array.from({ length: 600 }, (_, row) => Number(row < RARE));
const mean = (values) => values.reduce((sum, value) => sum + Number(value), 0) / values.length;

function covariance(a, b) {
  const [meanA, meanB] = [mean(a), mean(b)];
  return mean(a.map((value, i) => (value - meanA) * (b[i] - meanB)));
}
const correlation = (a, b) => covariance(a, b) / Math.sqrt(covariance(a, a) * covariance(b, b));

describe.each(['kde', 'smote', 'borderline-smote', 'adasyn'])('new rows from %s', (id) => {
  it.each([1, 2, 3])('keep a chain of orderings through whole, fractional and missing cells (%i)', async (seed) => {
    const random = new Random(seed);
    const career = labels.map(() => random.below(30));
    const company = career.map((years) => Math.min(years, 20 * random.uniform()));
    const role = company.map((years) => Math.min(Math.floor(years), random.below(12)));
    const age = career.map((years) => years + 1 + random.below(3));
    const withGaps = (values) => values.map((value) => (random.uniform() < 0.1 ? NaN : value));
    const trainSet = trainSetFrom(
      labels,
      ['integer', withGaps(role)],
      ['continuous', withGaps(company)],
      ['integer', withGaps(career)],
      ['integer', age],
    );
    const { cells, sources } = await sample(id, trainSet, 2000);
    const rows = sources.map((_, i) => cells.map((column) => column[i]));
    expect(rows.filter(([a, b, c, d]) => a > b || b > c || a > c || c >= d)).toEqual([]);
    const isNew = (row, i) => row.some((cell, c) => !Object.is(cell, trainSet.data.columns[c].values[sources[i]]));
    expect(mean(rows.map(isNew))).toBeGreaterThan(0.6);
  });

  it.each([2, 3, 40])('have exactly one of %i one-hot columns set', async (levels) => {
    const random = new Random(levels);
    const level = labels.map(() => random.below(levels));
    const flags = Array.from({ length: levels }, (_, l) => ['integer', level.map((own) => Number(own === l))]);
    const trainSet = trainSetFrom(labels, ['continuous', labels.map(() => random.normal())], ...flags);
    const { cells, sources } = await sample(id, trainSet, 1000);
    expect(new Set(sources.map((_, i) => cells.slice(1).reduce((sum, flag) => sum + flag[i], 0)))).toEqual(
      new Set([1]),
    );
  });
});

describe('new rows from kde', () => {
  it('keep the correlation of the rare rows', async () => {
    const random = new Random(1);
    const x = labels.map(() => random.normal());
    const y = x.map((value) => 0.2 * random.normal() - value);
    const { cells } = await sample('kde', trainSetFrom(labels, ['continuous', x], ['continuous', y]), 3000);
    expect(correlation(cells[0], cells[1])).toBeCloseTo(correlation(x.slice(0, RARE), y.slice(0, RARE)), 2);
    expect(new Set(cells[0]).size).toBeGreaterThan(2500);
  });

  it.each([
    ['a skewed amount', 'continuous', (x) => x],
    ['an amount that is often zero', 'continuous', (x) => Math.max(0, x - 0.5)],
    ['a count', 'integer', (x) => Math.floor(4 * x)],
  ])('lie on the minimum of %s no more often than real ones', async (_, kind, shape) => {
    const random = new Random(2);
    const values = labels.map(() => shape(-Math.log(1 - random.uniform())));
    const least = Math.min(...values);
    const { cells } = await sample('kde', trainSetFrom(labels, [kind, values]), 20 * RARE);
    const shareOnMinimum = (some) => mean(some.map((value) => value <= least));
    expect(shareOnMinimum(cells[0])).toBeLessThanOrEqual(shareOnMinimum(values.slice(0, RARE)));
  });

  it('stray no further for one −999 among the rare rows', async () => {
    const random = new Random(3);
    const values = labels.map((_, row) => (row === 0 ? -999 : random.normal()));
    const { cells, sources } = await sample('kde', trainSetFrom(labels, ['continuous', values]), 20 * RARE);
    const moves = sources.map((row, i) => cells[0][i] - values[row]);
    // The paper's factor of n^(−1/5), for a standard deviation of 1.
    expect(Math.sqrt(covariance(moves, moves))).toBeCloseTo(RARE ** -0.2, 1);
    expect(cells[0].filter((cell) => Math.abs(cell) > 5)).toEqual(Array(20).fill(-999));
  });
});

it('finds a bounded number of orderings for each column when all columns are ordered', () => {
  const columns = Array.from({ length: 500 }, (_, c) => ['integer', [c, 1000 + c, 2000 + 2 * c]]);
  const orderings = findOrderings(trainSetFrom([1, 0, 0], ...columns).data.columns, indices(3));
  expect(orderings.flat().length).toBeLessThan(20 * columns.length);
  expect(orderings[7]).toContainEqual({ other: 6, min: 1, max: 2 });
});
