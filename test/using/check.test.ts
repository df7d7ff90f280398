import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/engine/math/random';
import { meanOf, sum } from '../../src/engine/math/statistics';
import { modelCard } from '../../src/io/model/model-card';
import { loadModel } from '../../src/io/model/model-file';
import { exportText, parseResultFile } from '../../src/io/report/report-file';
import { shareableCheck } from '../../src/io/report/shareable';
import { check } from '../../src/jobs/check';
import { predict } from '../../src/jobs/predict';
import { train } from '../../src/jobs/train';
import { dayOf, shareOf } from '../checks/simulation';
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

/** The mean, over the positives, of the precision among the rows that score at least as high. */
function averagePrecisionOf(rows) {
  const precisionAt = ({ probability }) =>
    meanOf(rows.filter((row) => row.probability >= probability).map(({ label }) => label));
  return meanOf(rows.filter(({ label }) => label).map(precisionAt));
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
    const { heldOut, labelled } = await check(model, month(new Random(4), 20_000, weak), one);
    expect(labelled.metrics.averagePrecision / heldOut.metrics.averagePrecision).toBeCloseTo(0.5, 1);
    expect(await shareOf((random) => fails(month(random, 500, weak)), 100)).toBeGreaterThanOrEqual(0.95);
  });

  it('catches most halvings of a weak model’s average precision, and seldom fails it otherwise', async () => {
    const [sound, halved] = [{ signal: 1.05 }, { signal: 0.3 }];
    const weak = await train(month(new Random(1), 4000, sound), { method: 'logistic', target: 'label', ...one });
    const { heldOut, labelled } = await check(weak, month(new Random(4), 20_000, halved), one);
    expect(heldOut.metrics.averagePrecision).toBeCloseTo(0.37, 1);
    expect(labelled.metrics.averagePrecision / heldOut.metrics.averagePrecision).toBeCloseTo(0.5, 1);
    const failsOn = (kind) => async (random) => (await check(weak, month(random, 500, kind), one)).holdsUp === false;
    expect(await shareOf(failsOn(sound), 100)).toBeLessThanOrEqual(0.05);
    expect(await shareOf(failsOn(halved), 100)).toBeGreaterThanOrEqual(0.8);
  });

  it('compares only the columns of a model of three classes', async () => {
    const rows = (seed, scale) =>
      month(new Random(seed), 600, { scale }).map((row, i) => ({ ...row, label: row.label ? 'rare' : 'xy'[i % 2] }));
    const ofThree = await train(rows(1, 1), { method: 'logistic', target: 'label', ...one });
    const verdictOn = async (scale) => (await check(ofThree, rows(2, scale), one)).diagnostics[0].code;
    expect([await verdictOn(1), await verdictOn(100)]).toEqual(['verdict-columns-hold', 'verdict-mend']);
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
    const old = await loadModel('test/formats/version-1/logistic.evenkeel-model.json');
    const { rows } = JSON.parse(readFileSync('test/formats/version-1/predictions.json', 'utf8'));
    const result = await check(old, rows, one);
    expect(result).toMatchObject({ holdsUp: null, heldOut: undefined, columns: [], scores: { distance: null } });
    expect(result.notes.join()).toContain('version 0.2.0 has no earlier figures');
  });

  it('gives the figures that the predictions give by hand, and leaves out rows with no label', async () => {
    const rows = month(new Random(7), 900).map((row, i) => (i % 9 === 0 ? { ...row, label: null } : row));
    const scored = (await predict(model, rows, one)).rows;
    const known = scored.filter(({ label }) => label !== null);
    const { labelled, flagged, scores } = await check(model, rows, one);
    expect(labelled.metrics.averagePrecision).toBeCloseTo(averagePrecisionOf(known), 12);
    expect(labelled.confusion.tp).toBe(known.filter(({ label, prediction }) => label && prediction === '1').length);
    expect(sum(labelled.bins.map((bin) => bin.expected))).toBeCloseTo(sum(known.map((row) => row.probability)), 9);
    expect(flagged).toBe(scored.filter(({ prediction }) => prediction === '1').length / 900);
    expect(scores.bands.find(({ label }) => label === '20% to 35%').now).toBe(
      scored.filter(({ probability }) => probability >= 0.2 && probability < 0.35).length / 900,
    );
    await expect(check(model, [{ ...rows[1], label: 'maybe' }], one)).rejects.toThrow('"maybe"');
  });

  it('gives figures for each month, and goes on without them if the times cannot be read', async () => {
    const dated = (rows, first, days) =>
      rows.map((row, i) => ({ day: dayOf(first + Math.floor((days * i) / rows.length)), ...row }));
    const options = { method: 'logistic', target: 'label', timeColumn: 'day', derive: false, ...one };
    const timed = await train(dated(month(new Random(8), 1500), 0, 365), options);
    const later = dated([...month(new Random(9), 1180), ...month(new Random(10), 620, { signal: 0 })], 365, 90);
    const { periods } = await check(timed, later.toReversed(), one);
    expect(periods.map(({ from, to }) => `${from} ${to}`)).toEqual([
      '2023-01-01 2023-01-31',
      '2023-02-01 2023-02-28',
      '2023-03-01 2023-03-31',
    ]);
    const march = (await predict(timed, later.slice(1180), one)).rows;
    expect(periods[2].metrics.averagePrecision).toBeCloseTo(averagePrecisionOf(march), 12);

    const unclear = await check(
      timed,
      later.map((row) => ({ ...row, day: '01/02/2023' })),
      one,
    );
    expect(unclear).toMatchObject({ periods: [], notes: [expect.stringContaining('no figures by period')] });
  });

  it('ranks the columns that moved by how much the model relies on them', async () => {
    const rows = month(new Random(11), 12_000).map((row) => ({ ...row, score: row.score + 0.8, plan: 'a' }));
    const { columns } = await check(
      model,
      { name: 'new.csv', text: csvOf(rows.map((row) => ({ ...row, label: '' }))) },
      one,
    );
    expect(columns.map(({ name, finding }) => [name, finding?.severity])).toEqual([
      ['score', 'note'],
      ['plan', 'note'],
      ['amount', undefined],
    ]);
    expect(columns[1].distance).toBeCloseTo(2 / 3, 1);
    expect(columns[1].bands.find(({ label }) => label === 'a')).toMatchObject({
      then: expect.closeTo(1 / 3, 1),
      now: 1,
    });
  });

  it.each([
    ['recall:0.8', -0.7],
    ['precision:0.6', 0.9],
    ['flagged:0.05', 0.5],
    ['cost:5:1', -1.5],
    ['gmean', -1.7],
  ])('tells whether the threshold still meets %s, and gives one that does', async (optimize, shift) => {
    const fit = (more) => train(month(new Random(1), 4000), { method: 'logistic', target: 'label', ...one, ...more });
    const tuned = await fit({ optimize });
    const failsSound = async (random) => (await check(tuned, month(random, 400), one)).holdsUp === false;
    expect(await shareOf(failsSound)).toBeLessThanOrEqual(0.05);

    const moved = month(new Random(12), 4000).map((row) => ({ ...row, score: row.score + shift }));
    const [verdict, { params }] = (await check(tuned, moved, one)).diagnostics;
    expect(verdict.code).toBe('verdict-threshold');
    const mended = { ...tuned, classifiers: [{ ...tuned.classifiers[0], threshold: params.better as number }] };
    expect((await check(mended, moved, one)).objective.severity).toBe('passed');
  });

  it('is a document that reopens, does not grow with the rows, and exports without folders', async () => {
    const path = saved(csvOf(month(new Random(13), 300)), 'new rows.csv');
    const result = await check(model, path, one);
    const json = await exportText(result, 'json');
    expect(parseResultFile(json)).toEqual(result);
    expect(JSON.stringify(await check(model, month(new Random(13), 30_000), one)).length).toBeLessThan(
      1.3 * json.length,
    );
    expect(JSON.stringify(shareableCheck(result))).not.toContain(dirname(path));
    expect(await exportText(result, 'markdown')).toMatch(
      /^# Check on new rows.csv\n\nThe model holds up.\n\n\| Figure/,
    );
    await expect(exportText(result, 'latex')).rejects.toThrow('not as latex');
  });

  it('copes with no rows, and with labels of one class', async () => {
    const empty = await check(model, { name: 'empty.csv', text: 'amount,score,plan,label\n' }, one);
    const negatives = month(new Random(14), 200).filter(({ label }) => !label);
    for (const result of [empty, await check(model, negatives, one)]) {
      expect(result.holdsUp).toBeNull();
      expect(parseResultFile(JSON.stringify(result))).toEqual(result);
    }
  });
});

describe('a model’s record', () => {
  it('has held-out figures whose intervals hold those of many new rows', async () => {
    const { heldOut, labelled, scores } = await check(model, month(new Random(15), 40_000), one);
    for (const id of ['averagePrecision', 'rocAuc', 'recall', 'precision']) {
      const [low, high] = heldOut.intervals[id];
      expect([low < labelled.metrics[id], labelled.metrics[id] < high, high - low < 0.15], id).toEqual([
        true,
        true,
        true,
      ]);
    }
    expect(scores.distance).toBeLessThan(0.04);
  });

  it('counts at a threshold that was set by hand', async () => {
    const options = { method: 'logistic', target: 'label', threshold: 0.05, ...one };
    const { bins, confusion } = (await train(month(new Random(1), 1000), options)).classifiers[0].heldOut;
    expect(confusion.tp + confusion.fp).toBe(sum(bins.slice(4).map(({ rows }) => rows)));
  });

  it('relies most on the telling column, and hardly on noise', () => {
    const { columns } = modelCard(model, 'model');
    expect(columns.map(({ name }) => name)).toEqual(['score', 'amount', 'plan']);
    expect(columns[2].reliance).toBeLessThan(0.08);
    expect(sum(model.reliance)).toBeCloseTo(1, 2);
  });
});
