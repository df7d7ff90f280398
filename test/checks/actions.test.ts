// What the jobs do about the checks' findings, and how they say so.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { exactCurve, positivesInTop } from '../../src/engine/metrics/curve';
import { exportText, parseReportFile } from '../../src/io/report/report-file';
import { balance } from '../../src/jobs/balance';
import { evaluate } from '../../src/jobs/evaluate';
import { study } from '../../src/jobs/study';
import { train } from '../../src/jobs/train';
import { checksOf } from '../../src/protocol/report/checks';
import { headline } from '../../src/protocol/report/headline';
import { periodScores } from '../../src/protocol/report/periods';
import { csvOf } from '../jobs/sample-rows';
import { csv, data, saved } from '../jobs/tables';
import { driftingRows, entityRows, honestRows, withSmote } from './simulation';

const base = { target: 'label', threads: 1 };
const run = (rows, options = {}) => evaluate(rows, { ...base, methods: ['knn'], ...options });
const scoreOf = (report) => report.methods[0].metrics.averagePrecision;
const remedies = (report) => checksOf(report).flatMap(({ remedy }) => remedy?.change ?? []);
const drifting = driftingRows(new Random(1));
const entities = entityRows(new Random(1));

describe('the split', () => {
  it.each([
    ['time', drifting, { timeColumn: 'date' }, 'later rows'],
    ['groups', entities, { groupColumn: 'patient_id' }, 'new values of patient_id'],
  ])(
    'switches to %s, says what shuffling would show, and goes back on request',
    async (scheme, rows, named, unseen) => {
      const [chosen, asked, shuffled] = await Promise.all([run(rows), run(rows, named), run(rows, { shuffle: true })]);
      expect([chosen.validation.scheme, shuffled.validation.scheme]).toEqual([scheme, 'folds']);
      expect(scoreOf(chosen)).toBe(scoreOf(asked));
      expect(headline(chosen)).toContain(
        `Average precision is ${scoreOf(asked).toFixed(3)} on ${unseen}; shuffled rows would have shown ${scoreOf(shuffled).toFixed(3)}.`,
      );
      expect(remedies(chosen)).toContainEqual({ shuffle: true });
      expect(remedies(shuffled)).toContainEqual(expect.objectContaining(named));
    },
  );

  it('is only offered where the column may be an attribute, or the user named one', async () => {
    const reports = [
      run(driftingRows(new Random(1), 'signup_date')),
      run(entityRows(new Random(1), 'shop_id')),
      run(drifting, { holdout: 0.3 }),
    ];
    for (const report of await Promise.all(reports)) {
      expect(report.validation.scheme).toMatch(/folds|holdout/);
      expect(report.checks.map(({ code }) => code)).toContain('split-offered');
    }
  });

  it('is chosen alike by train, and never by a study, which keeps G-mean', async () => {
    const [chosen, asked] = await Promise.all(
      [{}, { timeColumn: 'date' }].map((split) => train(drifting, { ...base, method: 'knn', ...split })),
    );
    expect(chosen.classifiers).toEqual(asked.classifiers);
    const { sets } = await study([saved(csvOf(drifting))], { ...base, methods: ['knn'] });
    expect(sets[0].report).toMatchObject({ validation: { scheme: 'folds' }, options: { optimize: { goal: 'gmean' } } });
  });

  it('can be by time and group at once, and with a test table', async () => {
    const rows = drifting.map((row, i) => ({ ...row, patient_id: `P${Math.floor(i / 7)}` }));
    const both = { timeColumn: 'date', groupColumn: 'patient_id' };
    const report = await run(rows, both);
    expect(periodScores(report, report.methods[0]).map(({ period }) => period.slice(0, 4))).toEqual([
      '2022',
      '2022',
      '2022',
      '2023',
      '2023',
    ]);
    const tested = await run(rows.slice(0, 400), { ...both, test: saved(csvOf(rows.slice(400))) });
    expect(tested.validation.splits).toMatchObject([{ trainRows: 400, testRows: 200 }]);
  });
});

describe('resampled tables', () => {
  const real = honestRows(new Random(2));

  it('score as the original once SMOTE’s rows are left out, unless those are kept', async () => {
    const rows = withSmote(new Random(2), real, 12);
    expect(scoreOf(await run(rows))).toBe(scoreOf(await run(real)));
    expect((await run(rows, { keepSynthetic: true })).dataset.rows).toBe(rows.length);
  });

  it('are refused if undersampled, except with a test table', async () => {
    const [original, out] = [saved(csvOf(real), 'real.csv'), saved('', 'under.csv')];
    await balance(original, { ...base, sampler: 'random-under', out, force: true });
    await expect(run(out)).rejects.toThrow(/undersampled copy.*SAMPLER\+METHOD/);
    await expect(train(out, base)).rejects.toThrow(/undersampled copy/);
    expect((await run(out, { test: original })).status).toBe('complete');
  });
});

describe('claims', () => {
  const rows = honestRows(new Random(3));

  it('choose thresholds for F1, while a report from 0.2.0 keeps G-mean and its split', async () => {
    expect((await run(rows)).options.optimize).toEqual({ goal: 'f1' });
    const saved = JSON.parse(readFileSync('test/formats/version-1/binary.evenkeel.json', 'utf8'));
    const { options } = parseReportFile(JSON.stringify({ ...saved, options: { target: 'label', methods: ['knn'] } }));
    expect(await run(drifting, options)).toMatchObject({
      options: { optimize: { goal: 'gmean' } },
      validation: { scheme: 'folds' },
    });
  });

  it('count the positives among the top rows', () => {
    const curve = exactCurve(
      Float64Array.of(9, 8, 7, 5, 5, 5, 5, 2, 1, 0),
      Uint8Array.of(1, 0, 1, 1, 1, 0, 0, 0, 0, 1),
    );
    expect([0.1, 0.3, 0.5, 1].map((share) => positivesInTop(curve, share))).toEqual([1, 2, 3, 5]);
  });

  it('say when a precision was out of reach', async () => {
    const noise = rows.map((row, i) => ({ ...row, label: Number(i % 10 === 0) }));
    const options = { optimize: 'precision:0.9' };
    expect(headline(await run(noise, options)).join()).toMatch(
      /precision of at least 90% was not reached: it is [\d.]+% on test rows/,
    );
    expect((await train(noise, { ...base, ...options, method: 'logistic' })).notes[0]).toMatch(
      /not reached|rests on only/,
    );
  });

  it('on balancing concern one method, and do not change with the others in the run', async () => {
    const pair = ['random-under+logistic', 'logistic'];
    const [alone, among, unlike] = await Promise.all(
      [pair, [...pair, 'ekr', 'c45', 'knn'], ['ekr', 'c45']].map((methods) => run(rows, { methods })),
    );
    expect(alone.comparison.balancing).toMatchObject({ balanced: pair[0], plain: pair[1] });
    expect(among.comparison.balancing).toEqual(alone.comparison.balancing);
    expect(unlike.comparison.balancing).toBeUndefined();
  });

  it('are not led by a class of two rows, which does not cut the folds either', async () => {
    const report = await run(rows.map((row, i) => ({ ...row, label: i < 2 ? 'odd' : row.label ? 'rare' : 'usual' })));
    expect([report.dataset.positiveLabel, report.validation.splits.length]).toEqual(['rare', 5]);
  });

  it('mark a study’s sets that have a leak', async () => {
    const leaky = saved(csvOf(rows.map((row) => ({ ...row, refund: row.label }))), 'leaky.csv');
    const result = await study([leaky, saved(csvOf(rows), 'sound.csv')], { ...base, methods: ['logistic'] });
    for (const format of ['csv', 'markdown', 'latex'])
      expect((await exportText(result, format)).match(/\w+ \(leak\?\)/g)).toEqual(['leaky (leak?)']);
  });
});

it('leaves out identifiers by their values, and guesses the target on evidence', async () => {
  const random = new Random(4);
  const index = random.shuffled(indices(2000));
  const text = csv(600, {
    '': (row) => index[row],
    CLIENTNUM: () => 700_000_000 + random.below(90_000_000),
    isFraud: (row) => Number(row % 10 === 0),
    loan: () => 500 * (1 + random.below(40)),
    isFlaggedFraud: (row) => Number(row % 100 === 0),
  });
  const { summary, checks } = await data(text);
  expect(summary).toMatchObject({
    target: 'isFraud',
    excluded: [{ reason: 'row number' }, { name: 'CLIENTNUM' }],
    suggestions: [],
  });
  expect(checks).toContainEqual(expect.objectContaining({ params: { column: 'isFraud', other: 'isFlaggedFraud' } }));
});

it.each(['svm', 'knn', 'naive-bayes', 'logistic'])('%s withstands wild cells and sentinels', async (method) => {
  const rows = honestRows(new Random(5));
  const wild = rows.map((row, i) => ({ ...row, ...(i === 3 && { a: 1e12 }), ...(i % 100 === 50 && { b: -999 }) }));
  const [clean, spoiled] = await Promise.all([rows, wild].map((table) => run(table, { methods: [method] })));
  expect(spoiled.methods[0].metrics.rocAuc).toBeGreaterThan(clean.methods[0].metrics.rocAuc - 0.03);
});
