import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { word } from '../../src/diagnostics/diagnostic';
import { findDuplicates, withDuplicates } from '../../src/engine/dataset/duplicates';
import { numberGroups, trainSetOf } from '../../src/engine/dataset/train-set';
import { inlineExecutor } from '../../src/engine/executor';
import { indices } from '../../src/engine/math/arrays';
import { sum } from '../../src/engine/math/statistics';
import { planSplits } from '../../src/engine/validation/plan';
import { sidesOf } from '../../src/engine/validation/splitters';

const column = (values) => ({ name: 'x', kind: 'continuous', values: Float64Array.from(values), levels: [] });
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

async function plan(values, classes, options = {}, { groupOf, times, folds, testFrom } = {}) {
  const groups = groupOf && numberGroups(Float64Array.from(groupOf));
  const data = await withDuplicates(
    { columns: [column(values)], labels: Uint8Array.from(classes), groups, times },
    inlineExecutor,
  );
  const { splits, diagnostics } = planSplits(data, {
    ...options,
    givenFolds: folds,
    testFrom,
    classes: ['no', 'yes'],
    target: 'class',
    positive: 1,
    seed: 1,
  });
  const sides = splits.map(sidesOf).map(({ train, test }) => ({ train: [...train], test: [...test] }));
  const sizes = splits.map(({ trainCounts, testCounts }) => ({
    trainRows: sum(trainCounts),
    testRows: sum(testCounts),
    testPositives: testCounts[1],
  }));
  const warnings = diagnostics.filter(({ severity }) => severity === 'warning').map(word);
  return { sides, warnings, validation: { splits: sizes }, positives: sizes.map(({ testPositives }) => testPositives) };
}
const shared = ({ train, test }, keyOf) => test.filter((row) => train.some((other) => keyOf(other) === keyOf(row)));

describe('random splits', () => {
  it('test each row once a repeat, with near-equal class counts', async () => {
    const sizes = fc.record({ rare: fc.integer({ min: 2, max: 30 }), folds: fc.integer({ min: 2, max: 10 }) });
    const property = fc.asyncProperty(sizes, async ({ rare, folds }) => {
      const { sides, positives } = await plan(
        indices(100),
        times(100, (i) => +(i < rare)),
        { folds, repeats: 2 },
      );
      const count = Math.min(folds, rare);
      expect(sides).toHaveLength(2 * count);
      expect(
        sides
          .slice(count)
          .flatMap(({ test }) => test)
          .sort((a, b) => a - b),
      ).toEqual([...indices(100)]);
      expect(sides[0].test).not.toEqual(sides[count].test);
      expect(Math.max(...positives) - Math.min(...positives)).toBeLessThanOrEqual(1);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('shrink the folds for few rare rows, say so, and refuse a single one', async () => {
    const { warnings } = await plan(
      indices(50),
      times(50, (i) => +(i < 3)),
    );
    expect(warnings.join(' ')).toMatch(/only 3 rows, so there are 3 folds, not 5.*mean little/);
    await expect(
      plan(
        indices(50),
        times(50, (i) => +(i < 1)),
      ),
    ).rejects.toThrow(/“yes” has only 1 row/);
  });

  it.each([
    [0.25, 20, 5, 50],
    [0.01, 20, 1, 3],
    [0.99, 2, 1, 197],
  ])('hold out %d of each class, leaving neither side without one', async (holdout, rare, testPositives, testRows) => {
    const { validation } = await plan(
      indices(200),
      times(200, (i) => +(i < rare)),
      { holdout },
    );
    expect(validation.splits).toEqual([{ trainRows: 200 - testRows, testRows, testPositives }]);
  });

  it.each([{}, { holdout: 0.3 }])('keep duplicates together: %o', async (options) => {
    const values = times(300, (i) => (i < 150 ? i % 15 : i));
    const { sides } = await plan(
      values,
      times(300, (i) => +(i < 150)),
      options,
    );
    for (const side of sides) expect(shared(side, (row) => values[row])).toEqual([]);
  });

  it('spread a common value, even in a table of two distinct rows', async () => {
    const classes = times(100, (i) => +(i < 10));
    const { validation } = await plan(classes, classes);
    expect(validation.splits).toEqual(times(5, () => ({ trainRows: 80, testRows: 20, testPositives: 2 })));
  });

  it.each([{}, { holdout: 0.3 }])('keep groups together: %o', async (options) => {
    const groupOf = times(200, (i) => i % 23);
    const { sides } = await plan(
      indices(200),
      times(200, (i) => +(i % 7 === 0)),
      options,
      { groupOf },
    );
    for (const side of sides) expect(shared(side, (row) => groupOf[row])).toEqual([]);
  });
});

describe('fixed splits', () => {
  it('obey a fold column, even where a fold has no rare row', async () => {
    const folds = { ...column(times(12, (i) => i % 3)), levels: ['10', '3', '5'] };
    const { sides, warnings } = await plan(
      indices(12),
      times(12, (i) => +(i < 2)),
      {},
      { folds },
    );
    expect(sides.map(({ test }) => test)).toEqual([
      [1, 4, 7, 10],
      [2, 5, 8, 11],
      [0, 3, 6, 9],
    ]);
    expect(warnings[0]).toMatch(/in 1 of 3 splits/);
  });

  it('warn of test rows that are copies of training rows', async () => {
    const { warnings } = await plan(
      times(80, (i) => i % 60),
      times(80, (i) => +(i % 4 === 0)),
      {},
      { testFrom: 60 },
    );
    expect(warnings[0]).toMatch(/20 rows on the other side from a copy/);
  });

  it('train only on earlier times, whatever the ties', async () => {
    const moments = fc.array(fc.nat(8), { minLength: 2, maxLength: 30 }).filter((all) => new Set(all).size > 1);
    const property = fc.asyncProperty(moments, fc.constantFrom({}, { holdout: 0.2 }), async (drawn, options) => {
      const when = Float64Array.from(drawn.flatMap((moment) => [moment, moment]));
      const { sides } = await plan(
        indices(when.length),
        times(when.length, (i) => i % 2),
        options,
        { times: when },
      );
      for (const { train, test } of sides) {
        const start = Math.min(...test.map((row) => when[row]));
        expect(train).toEqual([...when.keys()].filter((row) => when[row] < start));
      }
    });
    await fc.assert(property, { seed: 1 });
  });
});

it('finds duplicates through missing cells and signed zeros, and judges them from the training rows alone', () => {
  const columns = [column([NaN, NaN, 0, -0, 1, 2, 3, 4, 5, 5])];
  const duplicates = findDuplicates(columns);
  expect([...duplicates.originalOf]).toEqual([0, 0, 2, 2, 4, 5, 6, 7, 8, 8]);
  const groupsWith = (last) =>
    trainSetOf({ columns, duplicates, labels: Uint8Array.of(0, 0, 0, 1, 1, 0, 0, 0, 1, last) }, indices(9), 1).groups;
  expect(groupsWith(0)).toMatchObject({ count: 8, positive: 3 });
  expect([...groupsWith(0).of]).toEqual([...groupsWith(1).of]);
});
