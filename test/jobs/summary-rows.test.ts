import { describe, expect, it } from 'vitest';
import { Random } from '../../src/engine/math/random';
import { balance } from '../../src/jobs/balance';
import { here, scratch } from '../using/folder';
import { workbook } from './table-files';
import { read, table } from './tables';

type Rows = (string | number | null)[][];
const HEADER = ['shop', 'sales', 'weight', 'lost'];
const BODY: Rows = [
  ['north', 10, 1.5, 0],
  ['south', 25, 2.25, 1],
  ['east', 7, 4, 1],
  ['west', 18, 0.25, 1],
];
const text = (rows: Rows) => rows.map((row) => `${row.join(',')}\n`).join('');

describe.each([
  ['CSV', text],
  ['a workbook', (rows: Rows) => workbook({ Data: rows })],
])('in %s', (_, file) => {
  it.each<[Rows]>([
    [[['Total', 60, 8, 3]]],
    [[['Grand total:', 60, null, null]]],
    [[[null, 60, 8, null]]],
    [[['Average', 15, 2, 0.75]]],
    [
      [
        ['Sum', 60, 8, 3],
        ['Count', 4, 4, 4],
        ['From our books', null, null, null],
      ],
    ],
  ])('the footer %j is left out, with a note', async (footer) => {
    const content = file([HEADER, ...BODY, ...footer]);
    expect(await read(content)).toEqual(await read(file([HEADER, ...BODY])));
    expect((await table(content)).notes).toMatchObject([
      { code: 'footer-skipped', params: { line: 6, count: footer.length } },
    ]);
  });

  it.each<[Rows[0]]>([[['Total', 12, 2, 1]], [['Average', 15, 3, 1]], [['depot', 60, 8, 3]], [[null, 60, 1, null]]])(
    'the last row %j is kept',
    async (row) => {
      expect((await table(file([HEADER, ...BODY, row]))).lines).toHaveLength(5);
    },
  );

  it.each<[Rows[0]]>([[[null, 'EUR', 'kg', null]], [['name', '[k€]', '(kg)', 'yes/no']], [['-', '%', '-', '-']]])(
    'the units %j are left out, with a note',
    async (units) => {
      const content = file([HEADER, units, ...BODY]);
      expect(await read(content)).toEqual(await read(file([HEADER, ...BODY])));
      const { notes, lines } = await table(content);
      expect([notes, lines[0]]).toMatchObject([[{ code: 'units-skipped', params: { line: 2 } }], 3]);
    },
  );

  it.each<[Rows[0]]>([
    [['depot', 'tbd', 'n.d', 1]],
    [['north', 'tbd', 'tba', null]],
    [['depot', 'tbd', null, null]],
    [['depot', 'refused', 'not weighed', null]],
  ])('the first row %j is kept', async (row) => {
    expect((await table(file([HEADER, row, ...BODY]))).lines).toHaveLength(5);
  });
});

it('keeps a full row that happens to be the sum of the others', async () => {
  expect((await table('a,b\n1,1\n2,2\n3,3\n6,6\n')).lines).toHaveLength(4);
});

it('adds up numbers with decimal commas', async () => {
  expect((await table('a;b\nx;1.000,5\ny;2,25\nz;3\nSumme;1.005,75\n')).lines).toHaveLength(3);
});

it('leaves the totals of a long file out of a copy, and keeps a shop called Total', async () => {
  const random = new Random(1);
  const body = Array.from({ length: 20_000 }, (_, row) => [`s${row % 9}`, random.below(99), 1.5, +(row % 3 === 0)]);
  const sales = body.reduce((total, row) => total + Number(row[1]), 0);
  const { write, read, path } = scratch();
  const options = { target: 'lost', ratio: 0.1, force: true, out: path('out.csv'), ...here };
  const { notes } = await balance(write('a.csv', text([HEADER, ...body, ['Total', sales, 30_000, 6667]])), options);
  expect([read('out.csv').includes('Total'), notes[0]]).toEqual([false, expect.stringContaining('Total')]);
  await balance(write('b.csv', text([HEADER, ...body, ['Total', 500, 1.5, 1]])), options);
  expect(read('out.csv')).toContain('Total,500');
});
