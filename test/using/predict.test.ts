import { describe, expect, it } from 'vitest';
import { predict } from '../../src/jobs/predict';
import { train } from '../../src/jobs/train';
import { asCsv, customers, here, scratch } from './folder';

const logistic = { method: 'logistic', ...here };
const model = await train(customers(500), logistic);
const probabilityOf = async (row: object) => (await predict(model, [{ ...row }], here)).rows[0].probability;

describe('train', () => {
  it('gives probabilities at the real prevalence, and flags by its threshold', async () => {
    const { rows, classes } = await predict(model, customers(1000, 2), here);
    expect(rows.reduce((sum, row) => sum + row.probability, 0) / 1000).toBeCloseTo(0.2, 1.3);
    expect(rows.filter((row) => row.prediction === row.churn).length).toBeGreaterThan(850);
    const flagged = rows.filter((row) => row.probability >= model.classifiers[0].threshold);
    expect(rows.filter((row) => row.prediction === 'Yes')).toEqual(flagged);
    expect(classes[1]).toEqual({ label: 'Yes', rows: flagged.length });
  });

  it('takes an objective or a threshold', async () => {
    const thresholdFor = async (options: object) =>
      (await train(customers(500), { ...logistic, ...options })).classifiers[0].threshold;
    expect(await thresholdFor({ optimize: 'cost:1:50' })).toBeGreaterThan(
      await thresholdFor({ optimize: 'cost:50:1' }),
    );
    expect(await thresholdFor({ threshold: 0.9 })).toBe(0.9);
  });

  it('names a column that gives the target away', async () => {
    const rows = customers(200).map((row) => ({ refunded: row.churn === 'Yes', ...row }));
    expect((await train(rows, logistic)).giveAways).toMatchObject([{ name: 'refunded' }]);
  });

  it('spells numbered labels as the file does', async () => {
    const rows = customers(100).map((row) => ({ ...row, churn: row.churn === 'Yes' ? '0.0' : '1.0' }));
    const { classes } = await train(scratch().write('a.csv', asCsv(rows)), logistic);
    expect(classes.map(({ label }) => label)).toEqual(['1.0', '0.0']);
  });

  it('tells three classes apart', async () => {
    const rows = Array.from({ length: 90 }, (_, i) => ({
      x: Math.sin(i) + 9 * (i % 3),
      class: ['low', 'middle', 'high'][i % 3],
    }));
    const trained = await train(rows, { method: 'naive-bayes', ...here });
    const predicted = (await predict(trained, [{ x: 18 }, { x: 0 }, { x: 9 }], here)).rows;
    expect(predicted.map(({ prediction }) => prediction)).toEqual(['high', 'low', 'middle']);
    expect(predicted.every(({ probability }) => probability > 0.8)).toBe(true);
    await expect(train(rows, { ...logistic, threshold: 0.5 })).rejects.toThrow('more than two classes');
  });
});

describe('predict', () => {
  async function predictText(content: string | Uint8Array, encoding?: BufferEncoding, using = model) {
    const folder = scratch();
    const summary = await predict(using, folder.write('new.csv', content), { out: folder.path('out.csv'), ...here });
    return { ...summary, text: folder.read('out.csv', encoding) };
  }

  it('matches columns by name and keeps every cell and the file’s own style', async () => {
    const lines = ['note;Plan;calls;spend', '"a;b";monthly;2;90,50', '"two\nlines é";Yearly;NA;31,25'];
    const first = await probabilityOf({ spend: 90.5, calls: 2, plan: 'monthly' });
    const second = await probabilityOf({ spend: 31.25, calls: null, plan: 'yearly' });
    const added = ['probability;prediction', `${first};Yes`, `${second};No`].map((cells) => cells.replace('.', ','));
    const { text } = await predictText(Buffer.from(`\ufeff${lines.join('\r\n')}`, 'utf16le'), 'utf16le');
    expect(text).toBe(`\ufeff${lines.map((line, i) => `${line};${added[i]}\r\n`).join('')}`);
  });

  it('keeps the order of a file of many blocks', async () => {
    const rows = customers(60_000, 3);
    const lines = (await predictText(asCsv(rows))).text.split('\n');
    expect(lines.map((line) => line.replace(/(,[^,]*){2}$/, '')).join('\n')).toBe(asCsv(rows));
    expect(Number(lines[59_000].split(',')[4])).toBe(await probabilityOf(rows[58_999]));
  });

  it('keeps formulas as text and negative numbers as numbers', async () => {
    const notes = ['=1+1', '@SUM(A1)', '+A1', '-2+A1', ' =A1', '-3.5', '-1e-7', '-$4', '+5%', '-'];
    const { text } = await predictText(`=x,spend,calls,plan\n${notes.map((note) => `${note},1,2,yearly\n`).join('')}`);
    const expected = [...['=x', ...notes.slice(0, 5)].map((cell) => `'${cell}`), ...notes.slice(5), ''];
    expect(text.split('\n').map((line) => line.split(',')[0])).toEqual(expected);
  });

  it('counts unseen categories and names a missing column', async () => {
    const { unseen } = await predictText('spend,calls,plan\n1,2,weekly\n3,4,daily\n5,6,\n7,8,yearly\n');
    expect(unseen).toEqual([{ name: 'plan', cells: 2 }]);
    await expect(predictText('spend,plan\n1,yearly\n')).rejects.toThrow('lacks the column "calls"');
  });

  it('leaves an earlier prediction in place', async () => {
    const { text, notes } = await predictText('spend,calls,plan,Probability\n1,2,yearly,0.25\n');
    expect(text).toMatch(/^spend,calls,plan,Probability,probability_2,prediction_2\n1,2,yearly,0.25,[^,]+,No\n$/);
    expect(notes).toEqual([
      '"probability_2" is the chance that "churn" is "Yes".',
      expect.stringContaining('already has'),
    ]);
  });

  it('gives a header for a file with no rows', async () => {
    expect((await predictText('spend,calls,plan\n')).text).toBe('spend,calls,plan,probability,prediction\n');
  });

  it('changes to UTF-8 for a label that the input’s encoding lacks', async () => {
    const folder = scratch();
    const other = { ...model, classes: ['留', '走'].map((label) => ({ label, rows: 1 })) };
    const input = folder.write('new.csv', Buffer.from('spend,calls,plan,name\n1,2,yearly,José\n', 'latin1'));
    await predict(other, input, { encoding: 'windows-1252', out: folder.path('out.csv'), ...here });
    expect(folder.read('out.csv')).toMatch(/^\ufeff.*\n1,2,yearly,José,.*,留\n$/);
  });

  it('replaces no input, and another file only when forced', async () => {
    const folder = scratch();
    const [input, out] = [folder.write('new.csv', asCsv(customers(50))), folder.write('out.csv', 'mine')];
    const saved = folder.path('model.json');
    await expect(train(input, { ...logistic, out: input, force: true })).rejects.toThrow('never overwritten');
    await train(input, { ...logistic, out: saved });
    for (const path of [input, saved]) {
      await expect(predict(saved, input, { out: path, force: true })).rejects.toThrow('never overwritten');
    }
    await expect(predict(saved, input, { out })).rejects.toThrow('already exists');
    expect(folder.read('out.csv')).toBe('mine');
    await predict(saved, input, { out, force: true });
    expect(folder.read('out.csv')).toContain('probability');
  });

  it('leaves no file after a late fault or a cancellation', async () => {
    const folder = scratch();
    const input = folder.write('new.csv', `${asCsv(customers(40_000))}1,2\n`);
    const options = { out: folder.path('out.csv'), ...here };
    await expect(predict(model, input, options)).rejects.toThrow('Line 40002');
    const cancellation = new AbortController();
    const cancelling = { ...options, signal: cancellation.signal, onProgress: () => cancellation.abort() };
    await expect(predict(model, customers(50), cancelling)).rejects.toMatchObject({ name: 'AbortError' });
    expect(folder.names()).toEqual(['new.csv']);
  });
});
