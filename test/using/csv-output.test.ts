import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { balance } from '../../src/jobs/balance';
import { predict } from '../../src/jobs/predict';
import { train } from '../../src/jobs/train';
import { asCsv, customers, here, scratch } from './folder';

const model = await train(customers(100), { method: 'naive-bayes', ...here });

/** Each cell, with what it must be in an output. */
const cell = fc.oneof(
  fc.constantFrom('', 'a', '-1.5', '-2,5', '+3', '-4e-2', 'é', 'a b', 'a=b').map((text) => [text, text]),
  fc.constantFrom('a,b', 'a;b', 'a|b', 'a\tb', '5" disk', 'two\nlines', '"').map((text) => [text, text]),
  fc
    .constantFrom('=A1', '+A1', '-A1', '@A1', '-1+1', '-1e1+A1', ' =A1', '\t=A1', '＝A1')
    .map((text) => [text, `'${text}`]),
);

it('carries any cell through predict and balance, changing only formulas', async () => {
  const folder = scratch();
  const out = folder.path('out.csv');
  const tables = fc.record({
    notes: fc.array(cell, { minLength: 1, maxLength: 2 }),
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    newline: fc.constantFrom('\n', '\r\n'),
    quotes: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(tables, async ({ notes, ...style }) => {
      const rows = customers(6).map((row, i) => ({ note: notes[i % notes.length][0], ...row }));
      const input = folder.write('in.csv', Papa.unparse(rows, style));
      const options = { out, force: true, separator: style.delimiter, ...here };
      const written = () =>
        Papa.parse<Record<string, string>>(folder.read('out.csv'), { ...style, header: true, skipEmptyLines: true })
          .data;

      await predict(model, input, options);
      expect(written().map(({ note }) => note)).toEqual(rows.map((_, i) => notes[i % notes.length][1]));
      await balance(input, { ...options, target: 'churn', exclude: ['note'] });
      const copy = written();
      expect(copy).toHaveLength(8);
      expect(copy.map(({ note }) => note)).toEqual(copy.map((row) => notes[(+row.source_row - 1) % notes.length][1]));
    }),
    { seed: 1, numRuns: 60 },
  );
});

it.each([',,,', '', 'spend,calls,plan,churn'])('keeps rows and answers in step past the line %j', async (line) => {
  const folder = scratch();
  const clean = asCsv(customers(30));
  const [first, second] = await Promise.all(
    [clean, clean.split('\n').toSpliced(9, 0, line).join('\n')].map(async (text, i) => {
      const input = folder.write(`${i}.csv`, text);
      await predict(model, input, { out: folder.path(`scored${i}.csv`), ...here });
      await balance(input, { out: folder.path(`balanced${i}.csv`), ...here });
      return [folder.read(`scored${i}.csv`), folder.read(`balanced${i}.csv`)];
    }),
  );
  expect(second).toEqual(first);
});

it('reads a guarded category, label or column name back as the one that it was', async () => {
  const folder = scratch();
  const rows = customers(200).map(({ spend, plan, churn }) => ({
    spend,
    '@test': plan === 'monthly' ? '+ve' : '-ve',
    churn: churn === 'Yes' ? '=gone' : 'stays',
  }));
  const input = folder.write('in.csv', asCsv(rows));
  const model = await train(input, { method: 'logistic', ...here });
  const { rows: expected } = await predict(model, input, here);
  await predict(model, input, { out: folder.path('scored.csv'), ...here });
  await balance(input, { out: folder.path('balanced.csv'), ...here });
  for (const name of ['scored.csv', 'balanced.csv']) {
    expect(folder.read(name)).toMatch(/^spend,'@test,[^]*,'\+ve,'=gone,/);
    const again = await predict(model, folder.path(name), here);
    expect(again.unseen).toEqual([]);
    expect(again.rows.slice(0, 200).map((row) => row.probability_2 ?? row.probability)).toEqual(
      expected.map((row) => row.probability),
    );
  }
  const retrained = await train(folder.path('balanced.csv'), { method: 'logistic', target: 'churn', ...here });
  expect([retrained.columns, retrained.classes]).toEqual([model.columns, model.classes]);
});
