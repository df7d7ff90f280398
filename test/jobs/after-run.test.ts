import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/engine/math/random';
import { sum } from '../../src/engine/math/statistics';
import { parseReportFile } from '../../src/io/report/report-file';
import { withChoice } from '../../src/jobs/acting/choose';
import { keepScores, readKeptScores } from '../../src/jobs/acting/kept-scores';
import { listPage, saveKeptScores } from '../../src/jobs/acting/list';
import { evaluate, type EvaluateJobOptions } from '../../src/jobs/evaluate';
import { findings, rankedResults } from '../../src/protocol/report/headline';
import type { Report } from '../../src/protocol/report/report';
import { asCsv, customers, here, scratch } from '../using/folder';

const options = { ...here, target: 'churn', methods: ['logistic', 'random-forest'] };
const firstPage = { method: 'logistic', from: 0, reasons: true };

async function keptRun(rows: object[], more: EvaluateJobOptions = {}) {
  const folder = scratch();
  const files = { table: folder.write('in.csv', asCsv(rows)), scores: folder.path('kept'), test: more.test };
  const onScores = keepScores.bind(null, files.scores);
  return { ...folder, files, report: await evaluate(files.table, { ...options, ...more, onScores }) };
}

/** A report without its times, and with its findings in no particular order. */
function timeless({ checks, diagnostics, ...rest }: Report) {
  const text = JSON.stringify(rest, (key, value) => (['createdAt', 'seconds'].includes(key) ? undefined : value));
  return { ...JSON.parse(text), checks: new Set(checks), diagnostics: new Set(diagnostics) };
}

/** Twenty rows a day, at various hours. */
const dated = (count: number) =>
  customers(count).map((row, i) => ({ at: new Date(Date.UTC(2024, 0, 1) + i * 72 * 60_000).toISOString(), ...row }));

describe('after a run', () => {
  it.each([
    ['repeated folds', { repeats: 2 }],
    ['a split by time', { timeColumn: 'at' }],
  ])('the figures and files are those of a run with the same options, with %s', async (_, split) => {
    const { report, files, path, read } = await keptRun(dated(300), split);
    const perDay = 'timeColumn' in split || undefined;
    const choice = { top: 7, perDay, valueColumn: 'calls', actionCost: 1, by: ['plan'] };
    const chosen = await withChoice(report, choice, files, here);
    const all = { ...options, ...split };
    const direct = await evaluate(files.table, { ...all, ...choice, reasons: 3, scores: path('direct.csv') });
    expect(timeless(chosen)).toEqual(timeless(direct));

    const listOf = rankedResults(report)[0].id;
    await saveKeptScores(chosen, { listOf, path: path('later.csv'), saving: {} }, files, here);
    expect(read('later.csv')).toBe(read('direct.csv'));
    const page = await listPage(chosen, { method: listOf, from: 2, reasons: true }, files, here);
    const third = read('direct.csv').split('\n')[3];
    expect(third.startsWith(read('in.csv').split('\n')[page.rows[0].line - 1])).toBe(true);
    expect(third).toContain(page.rows[0].reasons!.join());

    const undone = await withChoice(chosen, {}, files, here);
    expect(timeless(undone)).toEqual(timeless(report));
    await saveKeptScores(undone, { path: path('all-later.csv'), saving: {} }, files, here);
    await evaluate(files.table, { ...all, scores: path('all.csv') });
    expect(read('all-later.csv')).toBe(read('all.csv'));
  });

  it('lists the rows of a test table, by their identifiers', async () => {
    const named = (count: number, seed: number) =>
      customers(count, seed).map((row, i) => ({ id: `c${seed}-${i}`, ...row }));
    const test = scratch().write('test.csv', asCsv(named(60, 2)));
    const { report, files } = await keptRun(named(200, 1), { test, top: 500 });
    const { total, rows, nameColumn } = await listPage(report, firstPage, files, here);
    expect([total, nameColumn]).toEqual([60, 'id']);
    expect(rows.map(({ name }) => name)).toEqual(rows.map(({ line }) => `c2-${line - 2}`));
  });

  it('refuses a changed table, damaged scores, and reasons from a model that scores otherwise', async () => {
    const { report, files, path, write } = await keptRun(customers(200), { top: 5 });
    const refusal = (changed: object) =>
      listPage(report, firstPage, { ...files, ...changed }, here).catch(({ diagnostic }) => diagnostic.code);
    expect(await refusal({ table: write('other.csv', asCsv(customers(200, 2))) })).toBe('changed-since-run');
    writeFileSync(path('damaged'), readFileSync(files.scores).fill(7, 500, 504));
    expect(await refusal({ scores: path('damaged') })).toBe('scores-not-kept');
    const methods = await readKeptScores(files.scores);
    methods[0].folds[0].classes[0].outOfFold!.scores[0] /= 2;
    await keepScores(path('altered'), methods);
    expect(await refusal({ scores: path('altered') })).toBe('run-not-reproduced');
  });
});

describe('a capacity per day', () => {
  it('lists the best rows of each day, and back-tests just those', async () => {
    const { path, write, read } = scratch();
    const table = write('in.csv', asCsv(dated(600)));
    const byTime = { ...options, methods: ['logistic'], timeColumn: 'at', valueColumn: 'spend' };
    await evaluate(table, { ...byTime, scores: path('all.csv') });
    const report = await evaluate(table, { ...byTime, top: 3, perDay: true, scores: path('list.csv') });
    const rowsOf = (name: string) =>
      read(name)
        .trimEnd()
        .split('\n')
        .slice(1)
        .map((line) => line.split(','));
    const tested = rowsOf('all.csv').filter((cells) => cells.at(-1) !== '');
    const expected = [...new Set(tested.map(([at]) => at.slice(0, 10)))].flatMap((day) =>
      tested
        .filter(([at]) => at.startsWith(day))
        .sort((a, b) => +b.at(-1)! - +a.at(-1)!)
        .slice(0, 3),
    );
    expect(rowsOf('list.csv')).toEqual(expected);
    const { params } = findings(report).find(({ code }) => code === 'back-tested-gain')!;
    expect(params).toMatchObject({ limit: 3, rows: expected.length });
    expect(params.value).toBeCloseTo(sum(expected.map((cells) => (cells[4] === 'Yes' ? +cells[1] : 0))), 6);
    expect(parseReportFile(JSON.stringify(report))).toEqual(report);
  });

  it('needs a capacity and dates', async () => {
    await expect(evaluate(customers(100), { ...options, perDay: true })).rejects.toThrow('needs `top`');
    await expect(evaluate(customers(100), { ...options, perDay: true, top: 2 })).rejects.toThrow('column of dates');
  });
});

it('the shapes of `additive` add up to its scores, and show what was planted', async () => {
  const random = new Random(1);
  const rows = Array.from({ length: 1500 }, () => {
    const [age, plan] = [random.below(60), ['a', 'b', 'c'][random.below(3)]];
    const isBlank = random.uniform() < 0.1;
    const logOdds = -3 + (isBlank ? 2 : age > 40 ? 3 : 0) + (plan === 'b' ? 1.5 : 0);
    return { age: isBlank ? null : age, plan, churn: random.uniform() < 1 / (1 + Math.exp(-logOdds)) ? 'Yes' : 'No' };
  });
  const { report, files } = await keptRun(rows, { methods: ['additive'], importance: true });
  const [age, plan] = rankedResults(report)[0].shapes!.shown;
  const added = ({ points, curve }: typeof age, cell: number | string | null) =>
    typeof cell === 'number'
      ? curve!.steps[curve!.edges.filter((edge) => cell > edge).length]
      : points.find(({ label }) => label === (cell ?? '(blank)'))!.logOdds;
  expect(added(age, 50) - added(age, 20)).toBeGreaterThan(2);
  expect(plan.points[0].label).toBe('b');

  const [{ folds }] = await readKeptScores(files.scores);
  const { rows: tested, scores } = folds[0].classes[0].outOfFold!;
  const rests = Array.from(
    tested,
    (row, i) => Math.log(scores[i] / (1 - scores[i])) - added(age, rows[row].age) - added(plan, rows[row].plan),
  );
  expect(Math.max(...rests) - Math.min(...rests)).toBeLessThan(1e-6);
});
