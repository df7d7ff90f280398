import { describe, expect, it } from 'vitest';
import { Random } from '../../src/engine/math/random';
import { meanOf, sum } from '../../src/engine/math/statistics';
import { parseReportFile } from '../../src/io/report/report-file';
import { evaluate, type EvaluateJobOptions } from '../../src/jobs/evaluate';
import { study } from '../../src/jobs/study';
import { findings, rankedResults } from '../../src/protocol/report/headline';
import { studyTable } from '../../src/protocol/report/study-table';
import { asCsv, customers, here, scratch } from '../using/folder';

const options = { ...here, target: 'churn', methods: ['logistic', 'tree'] };

function parse(csv: string): Record<string, string>[] {
  const [names, ...rows] = csv
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((cells) => Object.fromEntries(names.map((name, c) => [name, cells[c]])));
}

/** Runs an evaluation, and reads its scores file back. */
async function scored(rows: object[], more: EvaluateJobOptions = {}) {
  const { path, write, read } = scratch();
  const report = await evaluate(write('in.csv', asCsv(rows)), { ...options, scores: path('out.csv'), ...more });
  expect(parseReportFile(JSON.stringify(report))).toEqual(report);
  return { report, leader: rankedResults(report)[0], written: parse(read('out.csv')) };
}

/** The share of positive-negative pairs that are in the right order. */
function pairwiseAuc(rows: Record<string, string>[], column: string) {
  const [yes, no] = ['Yes', 'No'].map((label) =>
    rows.filter(({ churn }) => churn === label).map((row) => +row[column]),
  );
  return sum(yes.flatMap((a) => no.map((b) => (Math.sign(a - b) + 1) / 2))) / (yes.length * no.length);
}

describe('scores', () => {
  it('give the report’s figures again, fold by fold, and leave an unlabelled row blank', async () => {
    const rows = customers(400).map((row, i) => (i === 7 ? { ...row, churn: '' } : row));
    const { report, leader, written } = await scored(rows, { repeats: 2 });
    expect(Object.keys(written[0]).slice(4)).toEqual([
      'fold',
      'probability',
      'prediction',
      'probability_logistic',
      'probability_tree',
    ]);
    expect(written.map(({ spend }) => +spend)).toEqual(rows.map(({ spend }) => spend));
    expect(written[7]).toMatchObject({ fold: '', probability: '', prediction: '' });
    for (let fold = 0; fold < 5; fold++) {
      const own = written.filter((row) => +row.fold === fold + 1);
      for (const { id, splits } of rankedResults(report))
        expect(pairwiseAuc(own, `probability_${id}`)).toBeCloseTo(splits[fold].metrics.rocAuc!, 9);
      const flagged = own.filter(({ prediction }) => prediction === 'Yes');
      expect(flagged.filter(({ churn }) => churn === 'Yes').length / flagged.length).toBe(
        leader.splits[fold].metrics.precision,
      );
    }
  });

  it('are those of the test table, if there is one', async () => {
    const withScore = (count: number) => customers(count, count).map((row) => ({ ...row, theirs: row.spend - 60 }));
    const test = scratch().write('test.csv', asCsv(withScore(50)));
    const { report, written } = await scored(withScore(200), { test, scoreColumn: ['theirs'], by: ['plan'] });
    expect(written.map(({ spend }) => +spend)).toEqual(withScore(50).map(({ spend }) => spend));
    expect(report.methods[2]).toMatchObject({ metrics: { rocAuc: expect.closeTo(pairwiseAuc(written, 'theirs'), 9) } });
  });

  it('keep the input’s own column names, and give one class to each row of many', async () => {
    const rows = customers(300).map((row, i) => ({
      ...row,
      probability: i % 7,
      churn: i % 5 === 1 ? 'Maybe' : row.churn,
    }));
    const { leader, written } = await scored(rows);
    expect(written.map(({ probability }) => +probability)).toEqual(rows.map(({ probability }) => probability));
    expect(written[0]).toHaveProperty('probability_2');
    expect(written.filter(({ churn, prediction }) => churn === prediction).length / 300).toBeCloseTo(
      leader.metrics.accuracy!,
      9,
    );
    expect(leader.intervals!.f1![0]).toBeLessThan(leader.metrics.f1!);
  });

  it.each(['xlsx', 'parquet', 'csv.gz'])('can be written as %s and read again', async (extension) => {
    const scores = scratch().path(`out.${extension}`);
    await evaluate(customers(200), { ...options, scores, holdout: 0.5 });
    const { dataset } = await evaluate(scores, options);
    expect(dataset.features.find(({ name }) => name === 'probability')).toMatchObject({ missing: 100 });
  });

  it('never replace an input', async () => {
    const input = scratch().write('in.csv', asCsv(customers(100)));
    await expect(evaluate(input, { ...options, scores: input, force: true })).rejects.toThrow(/never overwritten/);
  });
});

it('ranks a score column on any scale as a method, and does not learn from it', async () => {
  const rows = customers(400).map((row, i) => ({ ...row, theirs: (row.churn === 'Yes' ? 800 : 400) + (i % 410) }));
  const { report, leader, written } = await scored(rows, {
    scoreColumn: ['Theirs'],
    importance: true,
    top: 400,
    reasons: 1,
  });
  expect(leader.id).toBe('column:theirs');
  expect(leader.metrics.rocAuc).toBeCloseTo(
    meanOf(
      [1, 2, 3, 4, 5].map((fold) =>
        pairwiseAuc(
          written.filter((row) => +row.fold === fold),
          'theirs',
        ),
      ),
    )!,
    9,
  );
  expect(leader.metrics.f1).toBeGreaterThan(0.95);
  expect(report.dataset.features.map(({ name }) => name)).toEqual(['spend', 'calls', 'plan']);
  expect(report.comparison!.against).toHaveLength(2);
  expect(written[0].reason_1).toMatch(/^spend is /);
});

it('lists a score column in a study', async () => {
  const path = scratch().write('a.csv', asCsv(customers(200).map((row) => ({ ...row, theirs: row.spend }))));
  const table = studyTable(await study([path], { ...options, scoreColumn: ['theirs'] }), 'rocAuc');
  expect(table.methods.map(({ id }) => id)).toEqual(['logistic', 'tree', 'column:theirs']);
});

it('divides the rows by categories, quartiles and blanks', async () => {
  const { leader, written } = await scored(customers(400), { by: ['plan', 'spend', 'calls'] });
  const [plan, spend, calls] = leader.subgroups!;
  for (const { label, rows, metrics } of plan.values) {
    const own = written.filter((row) => row.plan === label);
    expect([rows, metrics.rocAuc]).toEqual([own.length, expect.closeTo(pairwiseAuc(own, 'probability'), 9)]);
  }
  expect(spend.values.map(({ rows }) => Math.round(rows / 10))).toEqual([10, 10, 10, 10]);
  expect(calls.values.at(-1)).toMatchObject({ label: '(blank)', rows: 57 });
});

describe('the list', () => {
  const valued = (cell = (row: number): unknown => 1 + ((row * 37) % 500)) =>
    customers(400).map((row, i) => ({ ...row, worth: cell(i) }));

  it('holds the rows of highest expected gain, and the report says what they gained', async () => {
    const stakes = { valueColumn: 'worth', actionCost: 10, successRate: 0.5 };
    const all = (await scored(valued(), stakes)).written;
    const best = all.toSorted((a, b) => +b.probability * +b.worth - +a.probability * +a.worth).slice(0, 33);
    const { report, written } = await scored(valued(), { ...stakes, top: 33 });
    expect(written).toEqual(best);
    expect(+best[0].expected_gain).toBeCloseTo(0.5 * +best[0].probability * +best[0].worth - 10);
    const gain = sum(best.map(({ churn, worth }) => (churn === 'Yes' ? 0.5 * +worth : 0) - 10));
    expect(findings(report).find(({ code }) => code === 'back-tested-gain')!.params).toMatchObject({
      rows: 33,
      value: gain,
    });
  });

  it('says what it did with blank and negative values, and with too much room', async () => {
    const { report, written } = await scored(
      valued((row) => (row < 3 ? '' : row < 5 ? -4 : row)),
      { valueColumn: 'worth', top: 1000 },
    );
    expect(written).toHaveLength(400);
    expect(report.warnings.join()).toContain('worth is blank or not a number in 3 rows and negative in 2 rows');
    expect(report.checks!.map(({ code }) => code)).toContain('capacity-above-rows');
  });

  it.each<[EvaluateJobOptions, RegExp]>([
    [{ valueColumn: 'plan' }, /needs a column of numbers/],
    [{ valueColumn: 'absent' }, /absent/],
    [{ by: ['absent'] }, /absent/],
    [{ scoreColumn: ['calls'] }, /Line 5 has no score/],
    [{ scoreColumn: ['churn'] }, /churn/],
    [{ reasons: 2 }, /needs .*top/],
    [{ top: 5, reasons: 0 }, /at least 1/],
    [{ top: 5, successRate: 2 }, /at most 1/],
  ])('refuses %j', (more, message) => expect(scored(valued(), more)).rejects.toThrow(message));

  it('gives a true cause as the first reason', { timeout: 60_000 }, async () => {
    const random = new Random(1);
    const rows = Array.from({ length: 1500 }, () => {
      const noise = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`noise${n}`, random.normal().toFixed(3)]));
      const [heat, plan] = [random.normal(), random.uniform() < 0.2 ? 'monthly' : 'yearly'];
      const leaves = 2 * heat + (plan === 'monthly' ? 3 : 0) + random.normal() > 3.5;
      return { ...noise, heat: heat.toFixed(3), plan, churn: leaves ? 'Yes' : 'No' };
    });
    const { written } = await scored(rows, { methods: ['auto'], top: 100, reasons: 2 });
    const isCause = ({ reason_1: reason, heat }: Record<string, string>) =>
      reason === 'plan is monthly' || reason.startsWith(`heat is ${+heat} (usually `);
    expect(written.filter(isCause).length).toBeGreaterThanOrEqual(95);
  });
});

it('shows each column’s effect, and says when a column matters by being blank', async () => {
  const random = new Random(2);
  const rows = customers(600).map((row) => ({
    ...row,
    bmi: random.uniform() < (row.churn === 'Yes' ? 0.6 : 0.05) ? null : 20 + random.below(15),
  }));
  const { leader } = await scored(rows, { methods: ['boosting'], importance: true });
  const effectOf = (column: string) => leader.effects!.find(({ name }) => name === column)!;
  const { points, mostlyBlank } = effectOf('spend');
  expect(points.at(-1)!.probability).toBeGreaterThan(points[0].probability + 0.4);
  expect([mostlyBlank, effectOf('bmi').mostlyBlank]).toEqual([false, true]);
});

it('does not treat free text as a number', async () => {
  const random = new Random(3);
  const words = 'the a my bill line phone was is very not today again'.split(' ');
  const filler = () => Array.from({ length: 8 }, () => words[random.below(words.length)]).join(' ');
  const rows = customers(400).map(({ calls, churn }) => ({
    calls,
    note: `${filler()} ${churn === 'Yes' ? 'cancel' : 'thanks'} ${filler()}`,
    churn,
  }));
  const { leader, written } = await scored(rows, { methods: ['logistic'], importance: true, top: 5, reasons: 1 });
  expect(written.map((row) => row.reason_1)).toEqual(Array(5).fill('"note says ""cancel"""'));
  expect(leader.effects!.map(({ name }) => name)).not.toContain('note');
  expect(leader.oddsRatios).toBeUndefined();
});

it('charts a number out to the tail where the rare class lies', async () => {
  const random = new Random(4);
  const rows = Array.from({ length: 6000 }, (_, row) => {
    const isRare = row % 150 === 0;
    return { amount: (isRare ? 500 : 0) + random.below(200), calls: random.below(9), churn: isRare ? 'Yes' : 'No' };
  });
  const [{ effects, shapes }] = rankedResults(
    await evaluate(rows, { ...options, methods: ['additive'], importance: true }),
  );
  const { points } = effects![0];
  expect(points.at(-2)!.probability).toBeLessThan(0.1);
  expect(points.at(-1)!.probability).toBeGreaterThan(0.5);
  expect(shapes!.shown[0].curve!.range[1]).toBeGreaterThan(500);
});
