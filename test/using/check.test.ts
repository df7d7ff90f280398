import { existsSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/engine/math/random';
import { check } from '../../src/jobs/check';
import { predict } from '../../src/jobs/predict';
import { train } from '../../src/jobs/train';
import { shareOf } from '../checks/simulation';
import { csvOf } from '../jobs/sample-rows';
import { saved } from '../jobs/tables';

/** @param signal How far the rare rows stand from the rest. */
function month(random, count, { signal = 1.6, scale = 1 } = {}) {
  return Array.from({ length: count }, () => {
    const rare = random.uniform() < 0.1;
    const amount = scale * Math.exp(3 + 0.5 * random.normal() + (rare ? 0.3 : 0));
    return { amount, score: random.normal() + (rare ? signal : 0), plan: 'abc'[random.below(3)], label: Number(rare) };
  });
}

const one = { threads: 1 };
const model = await train(month(new Random(1), 4000), { method: 'logistic', target: 'label', ...one });
const without = (rows, name) => rows.map((row) => ({ ...row, [name]: undefined }));
const fails = async (rows) => (await check(model, rows, one)).holdsUp === false;

describe('predict', () => {
  const rows = month(new Random(2), 200);

  it.each([
    [
      /"amount" are about 1\d0 times larger|"amount" are about 9\d times larger/,
      rows.map((row) => ({ ...row, amount: 100 * row.amount })),
    ],
    [/"amount" are about .* times smaller/, rows.map((row) => ({ ...row, amount: row.amount / 1000 }))],
    [/"score" is empty in every row/, rows.map((row) => ({ ...row, score: null }))],
    [/"score" are .*(far outside|larger)/, rows.map((row) => ({ ...row, score: row.score + 273 }))],
  ])('stops and writes nothing where %s, unless told to go on', async (message, changed) => {
    const out = saved('', 'scored.csv');
    rmSync(out);
    await expect(predict(model, changed, { ...one, out })).rejects.toThrow(message);
    expect(existsSync(out)).toBe(false);
    expect((await predict(model, changed, { ...one, acceptChanges: true })).notes.join()).toMatch(message);
    expect((await predict(model, changed.slice(0, 5), one)).rowCount).toBe(5);
  });

  it('only notes a mild shift, such as one kind of customer', async () => {
    const { diagnostics } = await predict(
      model,
      rows.filter(({ plan }) => plan === 'a'),
      one,
    );
    expect(diagnostics.slice(1)).toMatchObject([{ code: 'column-shifted', params: { column: 'plan' } }]);
  });

  it('goes on where only some cells are wild', async () => {
    const coded = rows.map((row, i) => (i % 8 === 0 ? { ...row, score: -1e12 } : row));
    expect((await predict(model, coded, one)).rowCount).toBe(rows.length);
  });

  it('stops at any size if percent signs have gone', async () => {
    const text = csvOf(month(new Random(3), 300).map((row) => ({ ...row, amount: `${row.amount.toFixed(1)}%` })));
    const ofRates = await train({ name: 'rates.csv', text }, { method: 'logistic', target: 'label', ...one });
    await expect(predict(ofRates, [{ ...rows[0], amount: 0.215 }], one)).rejects.toThrow(/"amount" was written with %/);
    expect((await predict(ofRates, [{ ...rows[0], amount: '21.5%' }], one)).rowCount).toBe(1);
  });
});

describe('check', () => {
  it.each([
    [200, 200],
    [5000, 20],
    [200_000, 1],
  ])('seldom fails a sound month of %i rows', async (count, runs) => {
    expect(await shareOf((random) => fails(month(random, count)), runs)).toBeLessThanOrEqual(0.05);
  });

  it('catches other units without labels, and a halved average precision among 50 positives', async () => {
    expect(
      await shareOf((random) => fails(without(month(random, 200, { scale: 100 }), 'label'))),
    ).toBeGreaterThanOrEqual(0.95);
    const weak = { signal: 0.85 };
    const [{ then, now }] = (await check(model, month(new Random(4), 20_000, weak), one)).figures;
    expect(now / then).toBeCloseTo(0.5, 1);
    expect(await shareOf((random) => fails(month(random, 500, weak)), 100)).toBeGreaterThanOrEqual(0.95);
  });

  it('advises moving the threshold if the ranking is as good as before', async () => {
    const lower = month(new Random(5), 3000).map((row) => ({ ...row, score: row.score - 1.5 }));
    expect((await check(model, lower, one)).diagnostics[0].code).toBe('verdict-threshold');
  });

  it('does not judge a few rows, or a model from 0.2.0', async () => {
    expect(await check(model, month(new Random(6), 20), one)).toMatchObject({
      holdsUp: null,
      verdict: expect.stringContaining('too few rows'),
    });
    const old = { ...model, classifiers: [{ ...model.classifiers[0], heldOut: undefined }] };
    expect(await check(old, month(new Random(6), 500), one)).toMatchObject({
      holdsUp: null,
      figures: [{ then: null }, {}, {}, {}, {}],
    });
  });
});
