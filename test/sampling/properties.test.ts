import fc from 'fast-check';
import { expect, it } from 'vitest';
import { balanceOf } from '../../src/engine/dataset/resample';
import { trainSetOf } from '../../src/engine/dataset/train-set';
import { samplers } from '../../src/engine/sampling/registry';
import { sample, trainSetFrom } from './tables';

const cells = {
  continuous: fc.oneof(fc.double({ min: -1e6, max: 1e6, noNaN: true }), fc.constantFrom(0.1, 1e300, -1e300)),
  integer: fc.integer({ min: -3, max: 20 }),
  categorical: fc.integer({ min: 0, max: 3 }),
};

/** Rows 0 and 1 are of different classes and always in the bag. The last row is no training row. */
const cases = fc.integer({ min: 3, max: 30 }).chain((rows) => {
  const list = <T>(item: fc.Arbitrary<T>) => fc.array(item, { minLength: rows, maxLength: rows });
  const column = fc
    .constantFrom('continuous', 'integer', 'categorical')
    .chain((kind) => fc.tuple(fc.constant(kind), list(fc.option(cells[kind], { nil: NaN }))));
  return fc.record({
    labels: list(fc.constantFrom(0, 0, 1)).map((labels) => [0, 1, ...labels.slice(2)]),
    columns: fc.array(column, { minLength: 1, maxLength: 5 }),
    bag: fc.array(fc.nat(rows - 2)).map((drawn) => Int32Array.from([0, 1, ...drawn])),
    change: fc.nat(40),
  });
});

const variants = [
  ...samplers.map(({ id }) => [id, {}] as const),
  ...['full', 'scott', 'cv', 10].map((bandwidth) => ['kde', { bandwidth }] as const),
];

it.each(variants)('%s %j gives exact counts and only possible rows', (id, set) =>
  fc.assert(
    fc.asyncProperty(cases, async ({ labels, columns, bag, change }) => {
      const { data, rows } = trainSetFrom(labels, ...columns);
      const trainSet = trainSetOf(data, rows.slice(0, -1), 1);
      const { resample, wanted, sources, cells } = await sample(id, trainSet, change, set, bag);

      expect(balanceOf(data.labels, resample)).toMatchObject(wanted);
      expect([...resample.rows, ...sources].filter((row) => !bag.includes(row))).toEqual([]);
      expect(sources.filter((row) => labels[row] !== 1)).toEqual([]);
      columns.forEach(([kind, values], c) => {
        const seen = values.slice(0, -1).filter((value) => !Number.isNaN(value));
        const isPossible = (cell: number, i: number) => {
          if (Number.isNaN(values[sources[i]])) return Number.isNaN(cell);
          if (kind === 'categorical') return bag.some((row) => labels[row] === 1 && values[row] === cell);
          return cell >= Math.min(...seen) && cell <= Math.max(...seen) && (kind !== 'integer' || cell % 1 === 0);
        };
        expect(cells[c].filter((cell, i) => !isPossible(cell, i))).toEqual([]);
      });
    }),
    { seed: 1, numRuns: 80 },
  ),
);
