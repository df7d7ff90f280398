import { describe, expect, it } from 'vitest';
import { note } from '../../src/diagnostics/diagnostic';
import { trainSetOf } from '../../src/engine/dataset/train-set';
import { encoder } from '../../src/engine/features/encoder';
import { indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { growByAdasyn } from '../../src/engine/sampling/smote-variants';
import { sample, trainSetFrom, waves } from './tables';

const timesUsed = (sources: Iterable<number>, rows: number) =>
  Array.from({ length: rows }, (_, row) => [...sources].filter((source) => source === row).length);

describe('against imbalanced-learn, on columns scaled to 0…1', () => {
  const negativesAmongFive = [1, 0, 5, 0, 1, 1, 1, 4, 0, 1, 2, 4, 1, 4];

  it('near-miss keeps the same rows', async () => {
    const { resample } = await sample('near-miss', waves(), 32);
    expect([...resample.rows.slice(14)]).toEqual([18, 22, 23, 24, 25, 28, 30, 33, 34, 47, 51, 53, 57, 59]);
  });

  it('borderline-smote finds the same rows in danger', async () => {
    const { sources } = await sample('borderline-smote', waves(), 32);
    expect([...new Set(sources)]).toEqual([4, 5, 7, 9, 10, 11, 12, 13]);
  });

  it('adasyn shares out its rows by the same weights', async () => {
    expect(timesUsed((await sample('adasyn', waves(), 25)).sources, 14)).toEqual(negativesAmongFive);
  });

  it('adasyn grows negatives just as it grows positives', () => {
    const { data, rows } = waves();
    const swapped = { ...data, labels: data.labels.map((label) => 1 - label) };
    const sets = { rows: rows.slice(0, 14), against: rows.slice(14) };
    const made = growByAdasyn(swapped, encoder.fit(data, rows, 'unit'), sets, 25, new Random(1));
    expect([made.label, timesUsed(made.sources, 14)]).toEqual([0, negativesAmongFive]);
  });

  it('smote puts each row on the line to the same nearest neighbour', async () => {
    const nearest = [6, 8, 11, 12, 5, 4, 0, 11, 1, 12, 12, 7, 9, 0];
    const trainSet = waves();
    const { sources, cells } = await sample('smote', trainSet, 700, { neighbours: 1 });
    const [along, alsoAlong] = trainSet.data.columns.map(({ values }, c) =>
      sources.map((row, i) => (cells[c][i] - values[row]) / (values[nearest[row]] - values[row])),
    );
    along.forEach((step, i) => expect(step).toBeCloseTo(alsoAlong[i], 8));
    along.sort((a, b) => a - b).forEach((step, i) => expect(Math.abs(step - i / 700)).toBeLessThan(0.06));
  });
});

describe('the KDE’s noise', () => {
  // NumPy's covariance of the positives, as xx, xy and yy.
  const [xx, xy, yy] = [0.6528107, -1.14226111, 59.01350152];
  const scaled = (factor: number, correlated: number) => [xx * factor, xy * factor * correlated, yy * factor];

  it.each([
    ['diagonal', scaled(14 ** -0.4, 0)],
    ['full', scaled(14 ** (-1 / 6), 1)],
    // SciPy's gaussian_kde(...).covariance.
    ['scott', [0.27085982, -0.47393929, 24.4854847]],
    [0.3, scaled(0.09, 0)],
  ])('has the covariance of the %s rule', async (bandwidth, [varianceX, covariance, varianceY]) => {
    const trainSet = waves();
    const [x, y] = trainSet.data.columns.map(({ values }) => values);
    // Two far negatives widen the ranges, so that no cell is held back.
    [x[58], y[58], x[59], y[59]] = [-1e3, -1e3, 1e3, 1e3];
    const { sources, cells } = await sample('kde', trainSet, 20_000, { bandwidth });
    const dx = sources.map((row, i) => (cells[0][i] - x[row]) / Math.sqrt(varianceX));
    const dy = sources.map((row, i) => (cells[1][i] - y[row]) / Math.sqrt(varianceY));
    const moment = (a: number[], b: number[]) => a.reduce((sum, value, i) => sum + value * b[i], 0) / a.length;
    const tolerance = covariance ? 0.12 : 0.03;
    expect(Math.abs(moment(dx, dx) - 1)).toBeLessThan(tolerance);
    expect(Math.abs(moment(dy, dy) - 1)).toBeLessThan(tolerance);
    expect(Math.abs(moment(dx, dy) - covariance / Math.sqrt(varianceX * varianceY))).toBeLessThan(tolerance);
    expect(dx.filter((z) => z > 1).length / dx.length).toBeCloseTo(0.1587, 1.4);
  });

  it('has the width that scikit-learn’s leave-one-out search finds', async () => {
    const { plan } = await sample('kde', waves(), 1, { bandwidth: 'cv' });
    expect(plan).toMatchObject({ bandwidth: expect.closeTo(0.5023772863, 8) });
  });

  it('stays in the span of rows whose covariance is singular', async () => {
    const line = [1, 2, 4, -50, 50];
    const trainSet = trainSetFrom([1, 1, 1, 0, 0], ['continuous', line], ['continuous', line.map((x) => 3 * x)]);
    const { cells } = await sample('kde', trainSet, 50, { bandwidth: 'full' });
    expect(new Set(cells[0]).size).toBeGreaterThan(45);
    cells[0].forEach((x, i) => expect(cells[1][i]).toBeCloseTo(3 * x, 9));
  });
});

describe('hard cases', () => {
  const apart = [...indices(40)].map((i) => (i < 12 ? i : 1000 + i));
  const labels = apart.map((x) => Number(x < 12));

  it.each(['adasyn', 'borderline-smote'])('%s uses every row alike when no negative is near', async (id) => {
    const { sources } = await sample(id, trainSetFrom(labels, ['continuous', apart]), 24);
    expect(timesUsed(sources, 12)).toEqual(Array(12).fill(2));
  });

  it.each(['kde', 'smote', 'adasyn', 'borderline-smote'])('%s repeats identical positives', async (id) => {
    const trainSet = trainSetFrom([1, 1, 1, 0, 0], ['continuous', [0.1, 0.1, 0.1, 0, 1]]);
    expect((await sample(id, trainSet, 4)).cells).toEqual([[0.1, 0.1, 0.1, 0.1]]);
  });

  it.each(['kde', 'smote'])('%s makes the same rows wherever the positives outside the bag lie', async (id) => {
    const bag = Int32Array.from([0, 0, 1, 2, 3, 3, 6, 7]);
    const [near, far] = await Promise.all(
      [2.5, 90].map((x) =>
        sample(id, trainSetFrom([1, 1, 1, 1, 1, 1, 0, 0], ['continuous', [1, 2, 4, 8, x, x, -99, 99]]), 30, {}, bag),
      ),
    );
    expect(near.cells).toEqual(far.cells);
  });

  it('says so when it searches a sample of a large table', async () => {
    const random = new Random(3);
    const values = Float64Array.from({ length: 30_000 }, () => random.uniform());
    const columns = Array.from({ length: 400 }, () => ({ name: '', kind: 'continuous' as const, values, levels: [] }));
    const data = { columns, labels: new Uint8Array(values.length).fill(1, 0, 3) };
    const { notes, sources } = await sample('adasyn', trainSetOf(data, indices(values.length), 1), 6);
    expect([notes, sources.length]).toEqual([[note('neighbours-capped', { rows: 25_000 })], 6]);
  });
});
