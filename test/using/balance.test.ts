import { describe, expect, it } from 'vitest';
import { Random } from '../../src/engine/math/random';
import { samplers } from '../../src/engine/sampling/registry';
import { numberStyleOf, writeNumber } from '../../src/io/cells/number-style';
import { TextBuffer } from '../../src/io/cells/text-buffer';
import { balance } from '../../src/jobs/balance';
import { train } from '../../src/jobs/train';
import { asCsv, customers, here, scratch } from './folder';

const countsOf = (labels: unknown[]) =>
  Object.fromEntries([...new Set(labels)].map((label) => [label, labels.filter((other) => other === label).length]));

describe.each(samplers)('$id', ({ id: sampler, direction }) => {
  const over = direction === 'over';

  it('meets the ratio exactly, and marks every row with its source', async () => {
    const input = customers(100);
    const { rows, rowCount } = await balance(input, { sampler, ratio: 0.5, ...here });
    expect(countsOf(rows.map(({ churn }) => churn))).toEqual(over ? { Yes: 40, No: 80 } : { Yes: 20, No: 40 });
    expect(rowCount).toBe(rows.length);
    const real = rows.filter(({ synthetic }) => !synthetic);
    expect(new Set(real.map((row) => row.source_row)).size).toBe(over ? 100 : 60);
    expect(real).toEqual(real.map(({ source_row }) => ({ ...input[source_row - 1], synthetic: false, source_row })));
    for (const row of rows.slice(real.length)) {
      const source = input[row.source_row - 1];
      const calls = source.calls === null ? null : expect.any(Number);
      expect([source.churn, row]).toMatchObject(['Yes', { churn: 'Yes', spend: expect.any(Number), calls }]);
    }
  });

  it('makes three classes equal, and keeps a row with no label', async () => {
    const input = customers(61).map((row, i) => ({ ...row, churn: i === 7 ? null : 'aaabbc'[i % 6] }));
    const { rows } = await balance(input, { sampler, target: 'churn', ...here });
    const size = over ? 30 : 10;
    expect(countsOf(rows.map(({ churn }) => churn))).toEqual({ a: size, b: size, c: size, null: 1 });
  });
});

describe('a balanced file', () => {
  const header = '"id";"Betrag";"Anteil";"Tag";"Ort";"Alter";"Land";"Betrug"';
  const lines = Array.from({ length: 60 }, (_, i) => {
    const amount = `${1 + (i % 7)}.${100 + ((i * 137) % 900)},${10 + i} €`;
    const cells = [`"K${i}x"`, amount, `${(i * 7) % 40},5%`, `${13 + (i % 15)}.0${1 + (i % 9)}.2024`];
    return [...cells, i % 3 ? '"Köln"' : '"Fürth"', i % 20 ? 20 + (i % 13) : 'n/a', 'DE', i % 5 ? 'nein' : 'ja'].join(
      ';',
    );
  });

  async function balanced(sampler: string) {
    const folder = scratch();
    const input = folder.write(
      'in.csv',
      Buffer.from([header, ...lines].join('\r\n'), 'latin1').map((b) => (b === 0xac ? 0x80 : b)),
    );
    const out = folder.path('out.csv');
    await balance(input, { sampler, out, target: 'Betrug', encoding: 'windows-1252', ...here });
    const written = folder.read('out.csv', 'latin1').replaceAll('\x80', '€').split('\r\n');
    return { out, real: written.slice(0, 61), added: written.slice(61, -1) };
  }

  it.each(['kde', 'smote'])('from %s is spelt like its input', async (sampler) => {
    const { real, added } = await balanced(sampler);
    expect(real).toEqual([`${header};"synthetic";"source_row"`, ...lines.map((line, i) => `${line};0;${i + 1}`)]);
    expect(new Set(added).size).toBe(36);
    for (const line of added) {
      expect(line).toMatch(/^;\d\.\d{3},\d\d €;\d+,\d%;\d\d\.0\d\.2024;"(Köln|Fürth)";(\d\d|n\/a);DE;ja;1;\d+$/);
      expect(line.includes('n/a')).toBe(lines[Number(line.split(';').at(-1)) - 1].includes('n/a'));
    }
  });

  it('from random-over holds whole copies, marked as synthetic', async () => {
    const { added } = await balanced('random-over');
    const sources = added.map((line) => Number(line.split(';').at(-1)));
    expect(added).toEqual(sources.map((row) => `${lines[row - 1]};1;${row}`));
    expect(added).toHaveLength(36);
  });

  it('is learned from without its synthetic rows, and is not balanced twice', async () => {
    const { out } = await balanced('smote');
    const model = await train(out, { method: 'naive-bayes', encoding: 'windows-1252', ...here });
    expect(model).toMatchObject({ target: 'Betrug', classes: [{ rows: 48 }, { rows: 12 }] });
    await expect(balance(out, here)).rejects.toThrow('already a balanced copy');
  });

  it('keeps an input’s own "synthetic" column under another name', async () => {
    const folder = scratch();
    const input = folder.write('in.csv', asCsv(customers(20).map((row) => ({ synthetic: 'nylon', ...row }))));
    await balance(input, { out: folder.path('out.csv'), ...here });
    expect(folder.read('out.csv')).toMatch(/^synthetic_input,spend,calls,plan,churn,synthetic,source_row\nnylon,/);
  });

  it('depends on the seed alone', async () => {
    const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => balance(customers(30), { seed, ...here })));
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  it('is not written over its input, with a bad ratio, or in part', async () => {
    const folder = scratch();
    const [input, out] = [folder.write('in.csv', asCsv(customers(50))), folder.path('out.csv')];
    await expect(balance(input, { out: input, force: true })).rejects.toThrow('never overwritten');
    await expect(balance(input, { out, ratio: 2 })).rejects.toThrow('ratio cannot be 2');
    const cancellation = new AbortController();
    const onProgress = ({ message }: { message: string }) => message === 'Writing rows' && cancellation.abort();
    await expect(balance(input, { out, signal: cancellation.signal, onProgress })).rejects.toThrow('aborted');
    expect(folder.names()).toEqual(['in.csv']);
  });
});

it.each([
  [{ '$1,200.50': 1200.5, '$3.25': 3.25 }, -12345.6, '-$12,345.60'],
  [{ '45': 45, '(7)': -7 }, -3.2, '(3)'],
  [{ ' 0.5': 0.5, ' 0.125': 0.125, ' -2': -2 }, 0.29996, ' 0.3'],
  [{ '1700000000123.0': 1700000000123 }, 1700000000004.2, '1700000000004.0'],
  [{ '0.500': 0.5, '0.250': 0.25 }, 0.301, '0.300'],
  [{ '007': 7, '120': 120 }, 42, '042'],
  [{ '-1.5': -1.5, '-0.5': -0.5 }, -0.01, '0.0'],
  [{ '36 months': 36, '60 months': 60 }, 48, '48 months'],
  [{ '1e-20': 1e-20, '2.5e-19': 2.5e-19 }, 1.25e-19, '1.25e-19'],
])('in a column of %j, writes %d as %j', (cells, value, text) => {
  const examples = Object.entries(cells).map(([cell, value]) => ({ cell, value }));
  const written = new TextBuffer();
  writeNumber(value, numberStyleOf(examples, Float64Array.from(Object.values(cells)), '.'), written);
  expect(written.take()).toBe(text);
});

it.each(['smote', 'kde'])('keeps a start before its end, though %s gets only real dates', async (sampler) => {
  const random = new Random(1);
  const day = (days: number) => new Date(Date.UTC(2024, 0, 1 + days));
  const input = customers(200).map((row) => {
    const start = random.below(150);
    return { start: day(start), end: day(start + 1 + random.below(6)), ...row };
  });
  const added = (await balance(input, { target: 'churn', sampler, ...here })).rows.filter((row) => row.synthetic);
  expect(added.filter(({ start, end }) => start! >= end!)).toEqual([]);
  expect(added.filter((row) => Number(row.start) !== +input[row.source_row - 1].start).length).toBeGreaterThan(30);
});
