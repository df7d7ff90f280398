import { appendFileSync, truncateSync } from 'node:fs';
import { unzipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { evaluate, loadModel, predict, readRow, saveModel, train } from '../../src/index';
import { csv } from '../jobs/tables';
import { asCsv, customers, here, scratch } from './folder';

const text = (content: string) => ({ name: 'table.csv', text: content });
/** A model of one column, whose first cell marks the positive rows. */
const modelOf = (cells: unknown[], options = {}) =>
  train(text(csv(20 * cells.length, { x: (i) => cells[i % cells.length], y: (i) => +(i % cells.length === 0) })), {
    method: 'c45',
    ...options,
    ...here,
  });
const scores = async (model, cells: string[]) =>
  (
    await predict(
      model,
      cells.map((x) => ({ x })),
      here,
    )
  ).rows.map(({ probability }) => probability);

describe('a model reads new rows as it read its own', () => {
  it.each([
    [
      ['True', 'False', 'False'],
      ['1', '0'],
      ['True', 'False'],
    ],
    [
      [1, 0, 0],
      ['True', 'False'],
      ['1', '0'],
    ],
    [
      ['NA', 'EU', 'APAC', ''],
      ['na', ''],
      ['NA', ''],
    ],
  ])('trained on %j', async (training, cells, same) => {
    const model = await modelOf(training);
    const [positive, negative] = await scores(model, cells);
    expect([positive, negative]).toEqual(await scores(model, same));
    expect(positive).toBeGreaterThan(negative + 0.5);
  });

  it('with what counted as missing', async () => {
    const model = await modelOf([-999, 1, 2, 3], { missing: ['-999'] });
    expect(await scores(model, ['-999'])).toEqual(await scores(model, ['']));
  });

  it('with the encoding of its file, unless the new one is Unicode', async () => {
    const folder = scratch();
    const content = csv(40, { x: (i) => (i % 4 ? 'нет' : 'да'), y: (i) => +(i % 4 === 0) });
    const path = folder.write('old.csv', iconv.encode(content, 'koi8-r'));
    const model = await train(path, { method: 'c45', encoding: 'koi8-r', ...here });
    for (const file of [path, folder.write('new.csv', content)])
      expect(await predict(model, file, here)).toMatchObject({ unseen: [], classes: [{ rows: 30 }, { rows: 10 }] });
  });

  it('past the categories that it keeps', async () => {
    const x = Array.from({ length: 101_000 }, (_, i) => `shop ${i}`);
    const columns = { x, y: x.map((_, i) => i >= 100_000) };
    const model = await train({ columns }, { method: 'naive-bayes', include: ['x'], ...here });
    const { rows, unseen } = await predict(model, [{ x: 'shop 5' }, { x: 'shop 100500' }], here);
    expect([rows.map(({ prediction }) => prediction), unseen]).toEqual([['false', 'true'], []]);
  });

  it('with only the spellings of its day, if it is of version 1', async () => {
    const folder = scratch();
    const asVersion1 = async (model) => {
      await saveModel({ ...model, version: 1 }, folder.path('model.json'), { force: true });
      return loadModel(folder.path('model.json'));
    };
    const numbers = await modelOf([9, 1, 2, '']);
    const cells = ['>8', '$ -', 'True', '1', '2', '1', '2'];
    const old = await asVersion1(numbers);
    expect((await scores(old, cells)).slice(0, 3)).toEqual(await scores(old, ['', '', '']));
    expect((await scores(numbers, cells))[0]).toBe((await scores(numbers, ['9']))[0]);
    const truths = await asVersion1(await modelOf(['True', 'False', 'False']));
    expect((await predict(truths, [{ x: '1' }], here)).unseen).toEqual([{ name: 'x', cells: 1 }]);
  });
});

it('takes blank for the same class in a test table', async () => {
  const content = csv(30, { x: (i) => i % 7, y: (i) => (i % 3 ? '' : 'x') });
  const report = await evaluate(text(content), {
    methods: ['c45'],
    test: scratch().write('test.csv', content),
    ...here,
  });
  expect(report.validation.splits).toEqual([{ trainRows: 30, testRows: 30, testPositives: 10 }]);
});

describe('the output', async () => {
  const model = await train(customers(100), { method: 'naive-bayes', ...here });

  it.each(
    Object.entries({
      shrinks: (path) => truncateSync(path, 21),
      grows: (path) => appendFileSync(path, '1,1,yearly,No\n'),
    }),
  )('is not replaced if the input %s meanwhile', async (_, change) => {
    const folder = scratch();
    const input = folder.write('in.csv', asCsv(customers(2)) + '50.5,3,monthly,No\n'.repeat(700_000));
    const options = { out: folder.write('out.csv', 'good'), force: true, onProgress: () => change(input), ...here };
    await expect(predict(model, input, options)).rejects.toMatchObject({ diagnostic: { code: 'file-changed' } });
    expect([folder.names(), folder.read('out.csv')]).toEqual([['in.csv', 'out.csv'], 'good']);
  });

  it('keeps a sep= line, and says what was guarded and skipped', async () => {
    const folder = scratch();
    const input = text('sep=;\nspend;calls;plan;phone\n50;1;monthly;+49 30/12\nEnd of list\n');
    const { diagnostics } = await predict(model, input, { out: folder.path('out.csv'), ...here });
    expect(folder.read('out.csv')).toMatch(/^sep=;\nspend;.*\n50;1;monthly;'\+49 30\/12;.*\n$/);
    expect(diagnostics).toMatchObject([
      { code: 'probability-of-class', params: { label: 'Yes' } },
      { code: 'footer-skipped' },
      { code: 'cells-guarded', params: { cell: '+49 30/12' } },
    ]);
  });

  it.each(['xlsx', 'parquet'])('as %s keeps a column as text if even its last cell needs that', async (ending) => {
    const out = scratch().path(`out.${ending}`);
    const last = { zip: '007', id: '12345678901234567890', price: '$5', note: '=1+1 _x0041_' };
    const rows = customers(3000).map((row, i) => ({
      ...(i < 2999 ? { zip: 1, id: 1, price: 1, note: 1 } : last),
      ...row,
    }));
    await predict(model, text(asCsv(rows)), { out, ...here });
    const cells = await readRow(out, ending === 'xlsx' ? 3001 : 3000);
    expect(cells.slice(0, 4).map(({ cell }) => cell)).toEqual(Object.values(last));
  });

  it('holds no formula in a workbook', async () => {
    const folder = scratch();
    await predict(model, [{ ...customers(1)[0], note: '=1+1' }], { out: folder.path('out.xlsx'), ...here });
    const parts = unzipSync(Buffer.from(folder.read('out.xlsx', 'latin1'), 'latin1'));
    expect(Buffer.from(parts['xl/sharedStrings.xml']).toString()).toContain('>=1+1<');
    expect(Buffer.from(parts['xl/worksheets/sheet1.xml']).toString()).not.toContain('<f');
  });

  it.each(['csv.gz', 'xlsx', 'parquet'])('as %s has a header for an input with no rows', async (ending) => {
    const out = scratch().path(`out.${ending}`);
    await predict(model, text('spend,calls,plan\n'), { out, ...here });
    expect(await predict(model, out, here)).toMatchObject({
      rowCount: 0,
      notes: expect.arrayContaining([expect.stringContaining('already has')]),
    });
  });
});
