import { afterEach, describe, expect, it, vi } from 'vitest';
import { Random } from '../../src/engine/math/random';
import { methods } from '../../src/engine/methods/registry';
import { evaluate, headline, parseReportFile, study, train } from '../../src/index';
import { csvOf, sampleRows } from './sample-rows';

const rows = sampleRows();
const positives = rows.filter((row) => row.class === 'yes').length;
const run = (source, options) => evaluate(source, { threads: 1, target: 'class', methods: ['logistic'], ...options });
const figures = ({ metrics, splits }) => ({ metrics, splits });
afterEach(() => vi.restoreAllMocks());

describe('a report', () => {
  it('measures importance on the other folds, and opens again, when one fold holds only rare rows', async () => {
    const folded = rows.map((row, i) => ({ ...row, fold: row.class === 'yes' && i % 3 === 0 ? 0 : 1 + (i % 2) }));
    const report = await run(folded, { foldColumn: 'fold', importance: true });
    expect(parseReportFile(JSON.stringify(report))).toEqual(report);
    expect(report.methods[0].importance[0].name).toBe('signal');
    expect(report.methods[0].importance[0].drop).toBeGreaterThan(0.1);
  });

  it('fills in, cheap methods first, and survives saving', async () => {
    const finished = [];
    const fractions = [];
    const report = await run(rows, {
      methods: ['balanced-forest', 'naive-bayes'],
      repeats: 2,
      onReport: (partial) => finished.push(partial.methods.filter(({ status }) => status === 'done').length),
      onProgress: ({ fraction }) => fractions.push(fraction),
    });
    expect(finished.slice(0, 3)).toEqual([0, 1, 2]);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(parseReportFile(JSON.stringify(report))).toEqual(report);
    for (const { confusion, metrics, splits, meanProbability } of report.methods) {
      expect([confusion.tp + confusion.fn, confusion.fp + confusion.tn]).toEqual([positives, 300 - positives]);
      expect(splits).toHaveLength(10);
      expect(metrics.gMean).toBeGreaterThan(0.72);
      expect(meanProbability / (positives / 300)).toBeCloseTo(1, 0.5);
    }
    expect(report.methods[0].projection.length).toBeGreaterThan(100);
    expect(headline(report).join(' ')).toMatch(/did best: it caught \d+ of the \d+ rows where class is “yes”/);
  });

  it('judges balancing only by a method and its own unbalanced learner', async () => {
    const balancingIn = async (methods) => (await run(rows, { methods })).comparison.balancing;
    expect(await balancingIn(['balanced-forest', 'logistic'])).toBeUndefined();
    expect(await balancingIn(['logistic', 'near-miss+knn', 'knn'])).toMatchObject({
      balanced: 'near-miss+knn',
      plain: 'knn',
    });
  });

  it('gives a method the same figures whichever others run', async () => {
    const alone = await run(rows, { methods: ['tree'] });
    const together = await run(rows, { methods: ['c45', 'knn', 'tree'] });
    expect(figures(together.methods[2])).toEqual(figures(alone.methods[0]));
  });

  it('shows why a method failed, and goes on with the others', async () => {
    vi.spyOn(
      methods.find(({ id }) => id === 'knn'),
      'fit',
    ).mockRejectedValue(new Error('No luck.'));
    const report = await run(rows, { methods: ['knn', 'logistic'] });
    expect(report.methods).toMatchObject([{ status: 'failed', error: 'No luck.' }, { status: 'done' }]);
  });

  it('points to the lines of the worst mistakes, and to the column that matters', async () => {
    const planted = rows.with(9, { signal: -4, noise: 0, class: 'yes' }).with(19, { signal: 7, noise: 0, class: 'no' });
    const [result] = (await run({ name: 'a.csv', text: csvOf(planted) }, { importance: true })).methods;
    expect([result.mistakes.misses[0].line, result.mistakes.falseAlarms[0].line]).toEqual([11, 21]);
    expect(result.importance).toMatchObject([{ name: 'signal' }, { name: 'noise', drop: expect.closeTo(0, 1) }]);
    expect(result.importance[0].drop).toBeGreaterThan(0.25);
  });

  it('scores EKR at each k as if that k had been set', async () => {
    const [swept] = (await run(rows, { methods: ['ekr'], scoreByK: true, set: { ekr: { maxK: 4 } } })).methods;
    const [fixed] = (await run(rows, { methods: ['ekr'], set: { ekr: { k: 4 } } })).methods;
    expect(swept.scoreByK).toMatchObject([{ k: 3 }, { k: 4, metrics: fixed.metrics }]);
  });

  it.each([{}, { holdout: 0.5 }, { repeats: 2 }])('tells a real lead from chance: %o', async (split) => {
    const ring = sampleRows(600).map(({ signal, noise }) => ({
      signal,
      noise,
      class: Math.abs(noise) > 1.5 ? 'yes' : 'no',
    }));
    const { comparison } = await run(ring, { ...split, include: ['noise'], methods: ['logistic', 'c45', 'tree'] });
    expect(comparison).toMatchObject({ against: [{ beaten: false }, { id: 'logistic', beaten: true }] });
  });
});

describe('figures cannot flatter', () => {
  it('learns no threshold and gives no score from a test fold’s labels', async () => {
    const folded = [...rows, ...rows.slice(0, 60)].map((row, i) => ({ ...row, fold: i % 7 < 3 ? 0 : 1 }));
    const flipped = folded.map((row, i) => (row.fold === 0 && i % 5 === 0 ? { ...row, class: 'yes' } : row));
    const firstFold = async (table) =>
      (await run(table, { foldColumn: 'fold', methods: ['random-forest', 'knn'] })).methods.map(
        ({ splits: [split] }) => ({
          threshold: split.threshold,
          probabilities: split.curve.thresholds,
          flagged: split.curve.tp.map((tp, i) => tp + split.curve.fp[i]),
        }),
      );
    expect(await firstFold(flipped)).toEqual(await firstFold(folded));
  });

  it('scores a table that was oversampled beforehand at chance when its labels are random', async () => {
    const noise = rows.map((row, i) => ({ ...row, class: i % 10 === 0 ? 'yes' : 'no' }));
    const oversampled = noise.flatMap((row) => Array(row.class === 'yes' ? 8 : 1).fill(row));
    const [{ metrics }] = (await run(oversampled, { methods: ['random-forest'] })).methods;
    expect(metrics.rocAuc).toBeLessThan(0.65);
  });

  describe('in a table of few categories, where rows repeat by themselves', () => {
    const tableOf = (count, chance) => {
      const random = new Random(4);
      return Array.from({ length: count }, () => {
        const [a, b, c] = [4, 4, 5].map((levels) => 'pqrst'[random.below(levels)]);
        return { a, b, c, class: random.uniform() < chance(a === 'p' && b === 'q') ? 'yes' : 'no' };
      });
    };
    const scored = async (table) =>
      (await run(table, { positive: 'yes', methods: ['random-forest'] })).methods[0].metrics;

    it('finds a noisy pattern and an exact one', async () => {
      expect((await scored(tableOf(1500, (hit) => (hit ? 0.7 : 0.01)))).rocAuc).toBeGreaterThan(0.85);
      expect(await scored(tableOf(1500, Number))).toMatchObject({ f1: 1 });
    });

    it('still gives oversampling no credit', async () => {
      const oversampled = tableOf(800, () => 0.04).flatMap((row) => Array(row.class === 'yes' ? 20 : 1).fill(row));
      expect((await scored(oversampled)).rocAuc).toBeLessThan(0.6);
    });
  });

  it('says when the leader does no better than guessing', async () => {
    const said = async (exclude) =>
      headline(await run(rows, { exclude }))
        .join(' ')
        .includes('not clearly better');
    expect([await said(['signal']), await said(['noise'])]).toEqual([true, false]);
  });

  it('gives null figures with a reason when no test row is rare', async () => {
    const timed = rows.map((row, day) => ({ ...row, day, class: day < 200 ? row.class : 'no' }));
    const report = await run(timed, { timeColumn: 'day', holdout: 0.25, importance: true, methods: ['tree', 'c45'] });
    expect(parseReportFile(JSON.stringify(report))).toEqual(report);
    expect(report.methods[0]).toMatchObject({
      metrics: { averagePrecision: null, recall: null },
      undefinedBecause: { recall: 'No test row is of the positive class.' },
    });
  });

  it('gives the score without a give-away column, as excluding it would', async () => {
    const leaky = rows.map((row) => ({ ...row, refund: row.class === 'yes' ? 'paid' : 'none' }));
    const report = await run(leaky);
    expect(report.methods[0].metrics).toMatchObject({ averagePrecision: 1, gMean: 1 });
    expect(report.withoutGiveAways.metrics).toEqual((await run(leaky, { exclude: ['refund'] })).methods[0].metrics);
    expect(headline(report)[0]).toMatch(/average precision of 1\.000 with refund, and 0\.\d{3} without it\.$/);
  });
});

it('evaluates a multi-class target as a whole, even where training lacks a class', async () => {
  const random = new Random(2);
  const table = Object.entries({ a: 120, b: 60, c: 20, d: 2 }).flatMap(([label, count], c) =>
    Array.from({ length: count }, () => ({
      x: 5 * (c % 2) + random.normal(),
      y: 5 * (c >> 1) + random.normal(),
      class: label,
      fold: label === 'd' ? 0 : random.below(4),
    })),
  );
  const report = await run(table, { methods: ['logistic', 'naive-bayes'], importance: true, foldColumn: 'fold' });
  const [{ matrix, metrics, classes }] = report.methods;
  expect(parseReportFile(JSON.stringify(report))).toEqual(report);
  expect(matrix.map((row) => row.reduce((a, b) => a + b))).toEqual(report.dataset.classes.map((entry) => entry.rows));
  expect(classes).toHaveLength(4);
  expect(metrics.accuracy).toBeGreaterThan(0.9);
});

it.each([
  [{ fold: 3 }, /no option "fold"/],
  [{ folds: 1 }, /folds cannot be 1. It must be at least 2/],
  [{ seed: 0.5 }, /seed cannot be 0.5/],
  [{ methods: [] }, /list of methods is empty/],
  [{ methods: ['forest'] }, /no method "forest"/],
  [{ set: { knn: { k: 3 } } }, /"knn", which is not in this run/],
  [{ folds: 3, holdout: 0.2 }, /cannot be split by both/],
  [{ optimize: 'auc' }, /Cannot optimize/],
  [{ methods: ['ekr'], set: { ekr: { minK: 9, maxK: 4 } } }, /minK/],
  [{ scoreByK: true }, /needs an EKR method/],
])('refuses %o', async (options, message) => {
  await expect(run(rows, options)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
});

it('stops when cancelled', async () => {
  const cancellation = new AbortController();
  const job = run(rows, { signal: cancellation.signal, onReport: () => cancellation.abort() });
  await expect(job).rejects.toMatchObject({ name: 'AbortError' });
});

it('names a path that is not in a list, and an empty output name', async () => {
  await expect(study('tables')).rejects.toThrow('as an array of paths');
  await expect(train(rows, { out: '' })).rejects.toThrow('The option out cannot be empty.');
});
