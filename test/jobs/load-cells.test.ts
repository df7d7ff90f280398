import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CellReader } from '../../src/io/cells/cell-reader';
import { csv, data, read, refusal, table } from './tables';

const column = async (cells, options = {}) =>
  (await read(`x\ty\n${cells.map((cell) => `${cell}\ta\n`).join('')}`, options))[0].slice(1);

describe('numbers', () => {
  it.each([
    [
      ['1.5', '-.25', '+3', '1e3', '2.5E-2', '7.'],
      [1.5, -0.25, 3, 1000, 0.025, 7],
    ],
    [
      ['1,5', '1.234,5', '1 234,5', '1\u00a0234,5', '1.234', '1,234'],
      [1.5, 1234.5, 1234.5, 1234.5, 1234, 1.234],
    ],
    [
      ['1,234.5', '1,234', '1.234', "1'234", '12,34,567'],
      [1234.5, 1234, 1.234, 1234, 1234567],
    ],
    [
      ['$1,200.50', '-$3', '$-4', '($5)', '6 €', 'USD 7', 'R$ 8'],
      [1200.5, -3, -4, -5, 6, 7, 8],
    ],
    [
      ['12%', '3.5 %', '(45)', '45-', '−2', '１２'],
      [12, 3.5, -45, -45, -2, 12],
    ],
    [
      ['36 months', '60 months', ''],
      [36, 60, null],
    ],
    [
      ['1,5 kg', '1,250 kg'],
      [1.5, 1.25],
    ],
    [
      ['1700000000001', '1700000000002'],
      [1700000000001, 1700000000002],
    ],
    [
      ['1', 'NA', 'N/A', '?', 'null', '#DIV/0!', ' ', 'NaN', 'None', '-', 'inf'],
      [1, ...new Array(10).fill(null)],
    ],
  ])('reads %j', async (cells, values) => expect(await column(cells)).toEqual(values));

  it('agrees with Number on plain digits of any length', () => {
    const reader = new CellReader({ type: 'number' });
    const plain = fc.stringMatching(/^-?\d{1,20}(\.\d{1,26})?$/);
    fc.assert(
      fc.property(plain, (cell) => reader.read(cell) === Number(cell)),
      { seed: 1, numRuns: 3000 },
    );
  });

  it('does not mix units', async () => {
    expect(await column(['5 kg', '500 g', '2 kg'])).toEqual(['5 kg', '500 g', '2 kg']);
  });

  it('keeps a column numeric despite a stray word, and says so', async () => {
    const { summary } = await data(csv(30, { x: (i) => (i === 4 ? 'broken' : i / 4), y: (i) => i % 2 }));
    expect(summary.features[0]).toMatchObject({
      kind: 'continuous',
      missing: 1,
      notes: [expect.stringContaining('"broken" on line 6')],
    });
  });

  it('keeps a common word as missing among measurements, but as a category among a few codes', async () => {
    const text = csv(60, {
      dose: (i) => (i % 3 ? i / 7 : 'not measured'),
      doors: (i) => ['2', '4', '5more'][i % 3],
      y: (i) => i % 2,
    });
    expect((await data(text)).summary.features.map(({ kind, missing }) => [kind, missing])).toEqual([
      ['continuous', 20],
      ['categorical', 0],
    ]);
  });

  it('settles 1,234 by another column, by the option, or else asks', async () => {
    expect((await read('a;b\n1,234;0,5\n2,500;1'))[0]).toEqual(['a', 1.234, 2.5]);
    expect((await read('a;b\n1,234;0.5\n2,500;1'))[0]).toEqual(['a', 1234, 2500]);
    expect((await read('a,b\n"1,234",5\n2.500,1'))[0]).toEqual(['a', 1234, 2.5]);
    const unsure = 'a;b;y\n7;1;no\n1,234;2;yes\n9;1;no';
    expect(await refusal(data(unsure))).toMatchObject({
      line: 3,
      message: expect.stringMatching(/"1,234".*"a".*`decimal/),
    });
    expect([...(await data(unsure, { decimal: '.' })).data.columns[0].values]).toEqual([7, 1234, 9]);
    expect((await data(unsure, { exclude: ['a'] })).data.columns).toHaveLength(1);
  });

  it('lets the last rows overturn what the first suggested', async () => {
    const text = csv(300, {
      a: (i) => (i < 299 ? '1.250' : '"1,5"'),
      b: (i) => (i < 200 ? '' : 'word'),
      c: (i) => (i < 100 ? 7 : `k${i % 5}`),
    });
    const [a, b, c] = await read(text);
    expect([a[1], a[300], b[1], b[300], c[1]]).toEqual([1250, 1.5, null, 'word', '7']);
  });
});

describe('dates', () => {
  it.each([
    '2024-03-15',
    '2024/3/15',
    '15.03.2024',
    '15/03/2024',
    '3/15/24',
    '15-Mar-24',
    '15 March 2024',
    'Mar 15, 2024',
    'Friday, March 15th, 2024',
  ])('reads %s', async (cell) => expect(await column([cell])).toEqual([Date.parse('2024-03-15T00:00:00Z')]));

  it.each([
    '2024-03-15T13:05:00Z',
    '2024-03-15 13:05',
    '2024-03-15T15:05:00.000+02:00',
    '3/15/2024 1:05 PM',
    '2024-03-15 13:05:00 UTC',
  ])('reads %s', async (cell) => expect(await column([cell])).toEqual([Date.parse('2024-03-15T13:05:00Z')]));

  it('does not take versions, ranges or impossible days for dates', async () => {
    for (const cell of ['1.2.10', '10-19', '2023-02-29']) expect(await column([cell, cell])).toEqual([cell, cell]);
  });

  it('settles 01/02/2024 by the column, by the option, or else asks', async () => {
    expect((await column(['01/02/2024', '02/13/2024']))[0]).toBe(Date.UTC(2024, 0, 2));
    expect((await column(['01/02/2024', '13/02/2024']))[0]).toBe(Date.UTC(2024, 1, 1));
    const unsure = 'day,y\n01/02/2024,no\n01/03/2024,yes';
    expect(await refusal(data(unsure))).toMatchObject({
      line: 2,
      message: expect.stringMatching(/01\/02\/2024.*`dateOrder/),
    });
    expect((await data(unsure, { dateOrder: 'mdy', derive: false })).data.columns[0].values[1]).toBe(
      Date.UTC(2024, 0, 3),
    );
  });
});

describe('categories', () => {
  it('folds case, spaces and accent forms into the usual spelling', async () => {
    expect(await column([' yes', 'Yes', 'Yes', 'YES.', 'é', 'e\u0301'])).toEqual([
      'Yes',
      'Yes',
      'Yes',
      'Yes',
      'é',
      'é',
    ]);
  });

  it('keeps None and unknown, but not ? or NA', async () => {
    expect(await column(['gas', 'None', 'unknown', '?', ' ', 'NA'])).toEqual([
      'gas',
      'None',
      'unknown',
      null,
      null,
      null,
    ]);
  });

  it('tells apart long codes, and more values than it keeps', async () => {
    const id = (i) => `90000000000${String(i % 105_000).padStart(9, '0')}`;
    const { columns } = await table(csv(110_000, { id, y: (i) => i % 2 }), { categorical: ['id'] });
    expect(columns[0].levels).toHaveLength(100_000);
    expect(new Set(columns[0].values).size).toBe(105_000);
  });
});
