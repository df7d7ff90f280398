import { describe, expect, it } from 'vitest';
import { profileColumn } from '../../src/engine/dataset/profile';
import { medianIn, typicalCells } from '../../src/engine/explain/background';
import { Random } from '../../src/engine/math/random';
import { saveModel } from '../../src/io/model/model-file';
import { predict } from '../../src/jobs/predict';
import { foresee, scoreOutOfFold } from '../../src/jobs/predicting/own-table';
import { train } from '../../src/jobs/train';
import { asCsv, customers, here, scratch } from './folder';

const logistic = { method: 'logistic', ...here };
const model = await train(customers(500), logistic);
const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);
const rowsOf = async (input, options = {}, using = model) =>
  (await predict(using, input, { ...here, ...options })).rows;

describe('the list', () => {
  it.each([1, 7, 1500, 40_000])('has the %d rows that sorting all the predictions gives', async (top) => {
    // Rounded spending makes many ties, and there are enough rows for several batches.
    const rows = customers(30_000, top).map((row, id) => ({ id, ...row, spend: Math.round(row.spend / 10) * 10 }));
    const sorted = (await rowsOf(rows)).sort((a, b) => b.probability - a.probability);
    const listed = await predict(model, rows, { ...here, top });
    expect(listed.rows).toEqual(sorted.slice(0, top));
    expect([listed.rowCount, listed.written]).toEqual([30_000, Math.min(top, 30_000)]);
    expect(codesOf(listed).includes('top-above-rows')).toBe(top > 30_000);
  });

  it('flags by a given threshold, and can hold only those rows', async () => {
    const all = await rowsOf(customers(300, 2), { threshold: 0.9 });
    expect(all.map(({ prediction }) => prediction)).toEqual(all.map((row) => (row.probability >= 0.9 ? 'Yes' : 'No')));
    const flagged = all.filter(({ prediction }) => prediction === 'Yes').sort((a, b) => b.probability - a.probability);
    expect(flagged.length).toBeGreaterThan(5);
    expect(await rowsOf(customers(300, 2), { threshold: 0.9, flagged: true })).toEqual(flagged);
    expect(await rowsOf(customers(300, 2), { threshold: 1, flagged: true })).toEqual([]);
  });

  it('ranks by probability × value, with unusable values last', async () => {
    const odd = [null, -5, 'unknown'];
    const rows = customers(200, 3).map((row, i) => ({ ...row, worth: i < 3 ? odd[i] : `$${(i * 37) % 500}.50` }));
    const { rows: listed, notes } = await predict(model, rows, { ...here, top: 200, valueColumn: 'Worth' });
    const gains = listed.slice(0, -3).map((row) => row.probability * Number(String(row.worth).slice(1)));
    expect(listed.map((row) => row.expected_gain)).toEqual([...gains.toSorted((a, b) => b - a), 0, 0, 0]);
    expect(notes).toContainEqual(expect.stringMatching(/blank or not a number in 2 rows and negative in 1 row/));
  });

  it.each([
    [{ valueColumn: 'plan' }, 'needs a column of numbers'],
    [{ valueColumn: 'wroth' }, 'wroth'],
    [{ valueColumn: 'debt', top: 3 }, 'No row has a value above 0'],
    [{ top: 0 }, 'top'],
    [{ reasons: 1.5 }, 'reasons'],
    [{ threshold: 2 }, 'threshold'],
  ])('refuses %o', async (options, message) => {
    const rows = customers(50).map((row) => ({ ...row, debt: -row.spend }));
    await expect(rowsOf(rows, options)).rejects.toThrow(message);
  });

  it('needs two classes', async () => {
    const rows = Array.from({ length: 90 }, (_, i) => ({ x: Math.sin(i) + 9 * (i % 3), class: 'abc'[i % 3] }));
    await expect(rowsOf(rows, { threshold: 0 }, await train(rows, logistic))).rejects.toThrow('this one has 3');
  });

  it('keeps its file’s encoding, separator and decimal mark, and guards formulas', async () => {
    const { write, path, read } = scratch();
    const lines = ['nom;spend;calls;plan', 'Zoé;20,5;1;yearly', 'René;80,5;1;monthly', '=A1;99,5;1;monthly', ''];
    const file = write('new.csv', Buffer.from(lines.join('\r\n'), 'latin1'));
    await predict(model, file, { ...here, encoding: 'windows-1252', top: 2, reasons: 1, out: path('list.csv') });
    expect(read('list.csv', 'latin1').split('\r\n')).toEqual([
      'nom;spend;calls;plan;probability;prediction;reason_1',
      expect.stringMatching(/^"?'=A1"?;99,5;1;monthly;0,\d+;Yes;spend is 99.5 \(usually 5\d/),
      expect.stringMatching(/^René;80,5;1;monthly;0,\d+;Yes;spend is 80.5/),
      '',
    ]);
  });

  it.each(['xlsx', 'parquet'])('is saved as .%s', async (ending) => {
    const { write, path } = scratch();
    const [file, options] = [write('new.csv', asCsv(customers(80, 2))), { top: 4, reasons: 2, valueColumn: 'spend' }];
    const out = path(`list.${ending}`);
    await predict(model, file, { ...here, ...options, out });
    const [best] = await rowsOf(file, options);
    const again = await rowsOf(out);
    expect(again).toHaveLength(4);
    expect(again[0]).toMatchObject({ expected_gain: best.expected_gain, reason_1: best.reason_1 });
    expect(again[0].probability_2).toBe(best.probability);
  });
});

it('gives a row alone exactly the probability that it gets among many', async () => {
  const rows = customers(60, 2).map((row, i) => ({ ...row, plan: `plan ${i % 7}` }));
  for (const method of ['random-forest', 'boosting']) {
    const training = customers(400).map((row, i) => ({ ...row, plan: `plan ${(i % 5) + (i % 2)}` }));
    const trained = await train(training, { method, ...here });
    const alone = await Promise.all(rows.map((row) => rowsOf([row], {}, trained)));
    expect(alone.flat()).toEqual(await rowsOf(rows, {}, trained));
  }
});

describe('reasons', () => {
  const causes = (count, seed) => {
    const random = new Random(seed);
    return Array.from({ length: count }, () => {
      const [heat, noise, wear] = [random.below(100), random.normal(), random.below(100)];
      const colour = ['red', 'green', 'blue'][random.below(3)];
      return { heat, noise, wear, colour, failed: heat > 92 || wear < 6 ? 'yes' : 'no' };
    });
  };

  it.each(['random-forest', 'boosting'])('name a true cause first under %s', async (method) => {
    const trained = await train(causes(2000, 1), { method, ...here });
    const listed = await predict(trained, causes(1000, 2), { ...here, top: 80, reasons: 2 });
    const isTrue = ({ heat, wear, reason_1 }) =>
      (heat > 92 && reason_1.startsWith(`heat is ${heat} (usually`)) || (wear < 6 && reason_1.startsWith('wear is'));
    expect(listed.rows.filter(isTrue).length).toBeGreaterThanOrEqual(76);
    expect(codesOf(listed)).not.toContain('reasons-against-file');
  });

  it('are the same for a row alone as on a list', async () => {
    const [listed] = await rowsOf(customers(200, 2), { top: 1, reasons: 3 });
    const { spend, calls, plan, churn } = listed;
    expect(await rowsOf([{ spend, calls, plan, churn }], { reasons: 3 })).toEqual([listed]);
  });

  it('compare with the scored rows, and say so, if the model has no profiles', async () => {
    const old = { ...model, columns: model.columns.map((spec) => ({ ...spec, profile: undefined })) };
    const rows = customers(201, 2);
    const listed = await predict(old, scratch().write('new.csv', asCsv(rows)), { ...here, top: 1, reasons: 1 });
    const median = rows.map(({ spend }) => spend).sort((a, b) => a - b)[100];
    expect(Number(/usually ([\d.]+)/.exec(listed.rows[0].reason_1)[1])).toBeCloseTo(median, 1);
    expect(listed.notes.join()).toContain('does not know what is usual in "spend", "calls", "plan"');
    expect(await rowsOf(scratch().write('none.csv', 'spend,calls,plan\n'), { reasons: 1 }, old)).toEqual([]);
  });

  it('name the words of a text', async () => {
    const tickets = (count, seed) => {
      const random = new Random(seed);
      const words = 'the a my bill line phone was is very not today again'.split(' ');
      const filler = () => Array.from({ length: 8 }, () => words[random.below(words.length)]).join(' ');
      return customers(count, seed).map(({ calls, churn }, i) => ({
        calls,
        note: `${filler()} ${churn === 'No' ? 'thanks' : i % 2 ? 'Cancel' : 'refund'} ${filler()}`,
        churn,
      }));
    };
    const listed = await rowsOf(tickets(100, 2), { top: 20, reasons: 1 }, await train(tickets(400, 1), logistic));
    expect(listed.map((row) => row.reason_1.split(',')[0])).toEqual(
      listed.map(({ note }) => `note says "${note.includes('Cancel') ? 'cancel' : 'refund'}"`),
    );
  });

  it.each([1, 2, 3])('have a background like the training column (seed %d)', (seed) => {
    const random = new Random(seed);
    const draw = () => (random.uniform() < 0.25 ? NaN : random.uniform() < 0.4 ? 0 : 1 + random.below(1000));
    const column = { name: 'x', kind: 'integer', levels: [], values: Float64Array.from({ length: 3000 }, draw) };
    const profile = profileColumn(column);
    const cells = typicalCells(column, profile, 200, random);
    const shareOf = (values, test) => values.filter(test).length / values.length;
    for (const test of [Number.isNaN, (x) => x === 0, (x) => x > 250, (x) => x > 800])
      expect(Math.abs(shareOf(cells, test) - shareOf(column.values, test))).toBeLessThan(0.02);
    const filled = column.values.filter((x) => x >= 0).sort();
    expect(Math.abs(shareOf(filled, (x) => x <= medianIn(profile)) - 0.5)).toBeLessThan(0.03);
  });
});

describe('a model’s own training table', () => {
  it('is recognised under any name, and no other table is', async () => {
    const { write } = scratch();
    const trained = await train(write('old.csv', asCsv(customers(200))), logistic);
    const notesFor = async (name, rows) => (await predict(trained, write(name, asCsv(rows)), here)).notes.join();
    expect(await notesFor('copy.csv', customers(200))).toMatch(/copy.csv is what this model was trained on.*`scores`/);
    expect(await notesFor('old.csv', customers(200, 2))).not.toContain('flatter');
    expect(codesOf(await predict(model, customers(500), here))).toContain('training-table-scored');
  });

  it('can be listed out of fold with the model’s own method and options', async () => {
    const { write, path, read } = scratch();
    const table = write('old.csv', asCsv(customers(200)));
    await saveModel(await train(table, { ...logistic, exclude: ['spend'] }), path('model.json'));
    expect(await foresee(path('model.json'), table, {})).toMatchObject({ isTrainingTable: true, classCount: 2 });
    await scoreOutOfFold(path('model.json'), table, { ...here, top: 5, reasons: 1, out: path('list.csv') });
    const [header, ...lines] = read('list.csv').trim().split('\n');
    expect(header).toContain('fold,probability,prediction,probability_logistic,reason_1');
    expect(lines.map((line) => line.split(',').at(-1))).toEqual(Array(5).fill('plan is monthly'));
  });
});
