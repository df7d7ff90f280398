import { describe, expect, it } from 'vitest';
import { inlineExecutor } from '../../src/engine/executor';
import {
  eventsOf,
  positiveSpell,
  rollingCount,
  rollingMean,
  timelineOf,
  timeSinceLast,
} from '../../src/engine/features/history';
import { Random } from '../../src/engine/math/random';
import { pipelineFor } from '../../src/engine/methods/registry';
import { sidesOf } from '../../src/engine/validation/splitters';
import { loadModel } from '../../src/io/model/model-file';
import { evaluate } from '../../src/jobs/evaluate';
import { setUpRun, validate } from '../../src/jobs/evaluation/run';
import { exportOnnx } from '../../src/jobs/export';
import { predict } from '../../src/jobs/predict';
import { train } from '../../src/jobs/train';
import { load, refusal } from '../jobs/tables';
import { asCsv, here, scratch } from '../using/folder';
import { DAY, payments } from './tables';

const history = { target: 'fraud', timeColumn: 'time', history: ['card_id'] };
const delayed = { ...history, labelDelay: '7d' };
const rows = payments(2400);
const [earlier, later] = [rows.slice(0, 2000), rows.slice(2000)];
const csvOf = (some) => asCsv(some.map((row) => ({ ...row, time: row.time.toISOString() })));

it.each([1, 2, 3])('matches a search of every earlier row, with ties, gaps and no order (%i)', (seed) => {
  const random = new Random(seed);
  const column = (values: number) =>
    Float64Array.from({ length: 400 }, () => (random.below(20) ? random.below(values) : NaN));
  const [times, keys, amounts, labels] = [column(100), column(6), column(4), column(2)];
  const events = eventsOf(timelineOf(times), keys, times);
  const search = (window: number, delay: number, summarise: (found: number[], row: number) => number) =>
    times.map((time, row) => {
      const age = (other: number) => time - times[other];
      const found = [...times.keys()].filter(
        (other) => keys[other] === keys[row] && age(other) > 0 && age(other) >= delay && age(other) <= delay + window,
      );
      return Number.isNaN(time + keys[row]) ? NaN : summarise(found, row);
    });
  const meanOf = (values: Float64Array) => (found: number[]) => {
    const known = found.filter((row) => !Number.isNaN(values[row]));
    return known.reduce((total, row) => total + values[row], 0) / known.length;
  };
  const latest = (found: number[]) => Math.max(...found.map((row) => times[row]));
  expect(rollingCount(events, 10)).toEqual(search(10, 0, (found) => found.length));
  expect(rollingMean(events, amounts, 10)).toEqual(search(10, 0, meanOf(amounts)));
  expect(rollingMean(events, labels, 10, 7)).toEqual(search(10, 7, meanOf(labels)));
  expect(timeSinceLast(events, 3)).toEqual(
    search(3, 0, (found, row) => (found.length ? times[row] - latest(found) : NaN)),
  );
  expect(positiveSpell(events, labels, 4, 7)).toEqual(
    search(4, 7, (found, row) => {
      const broken = latest(found.filter((other) => labels[other] === 0));
      const run = found.filter((other) => labels[other] === 1 && times[other] > broken);
      return Math.max(0, ...run.map((other) => times[row] - times[other]));
    }),
  );
});

describe('evaluate', () => {
  async function runOn(table, options = {}) {
    const all = { ...delayed, holdout: 0.3, methods: [], seed: 1, ...options };
    return setUpRun(await load(table, all), all, inlineExecutor);
  }
  async function scoresOn(table) {
    const [{ folds }] = await validate(await runOn(table), [pipelineFor('boosting')], {});
    const { rows: tested, scores } = folds[0].classes[0].outOfFold;
    return new Map([...tested].map((row, i) => [row, scores[i]]));
  }

  it.each([1700, 1950, 2200])('gives row %i the same score whatever later rows and younger labels are', async (row) => {
    const [others, now] = [payments(rows.length, row), +rows[row].time];
    const changed = rows.map((own, i) => {
      if (+own.time > now) return { ...others[i], amount: others[i].amount - 5 };
      return +own.time > now - 7 * DAY ? { ...own, fraud: own.fraud === 'no' && i % 3 === 0 ? 'yes' : 'no' } : own;
    });
    const [before, after] = [await scoresOn(rows), await scoresOn(changed)];
    const upTo = (scores: Map<number, number>) => [...scores].filter(([other]) => other <= row);
    expect(upTo(after).length).toBeGreaterThan(10);
    expect(upTo(after)).toEqual(upTo(before));
    expect(after).not.toEqual(before);
  });

  it('stops training a delay before the test rows, and gives a test file the same history', async () => {
    const test = scratch().write('test.csv', csvOf(later));
    const runs = [await runOn(rows, { holdout: undefined }), await runOn(earlier, { holdout: undefined, test })];
    for (const split of runs.flatMap(({ plan }) => plan.splits)) {
      const { train: past, test: next } = sidesOf(split);
      expect(+rows[next[0]].time - +rows[past.at(-1)].time).toBe(7 * DAY);
    }
    expect(runs[1].data.columns).toEqual(runs[0].data.columns);
  });

  it('names its columns, and leaves out one on request', async () => {
    const name = "amount against this card_id's last 30 days";
    const names = async (options) => (await load(rows, options)).summary.features.map((feature) => feature.name);
    const all = await names({ target: 'fraud', history: ['card_id'] });
    expect(all).toEqual(expect.arrayContaining([name, "rows in this card_id's last day", 'weekday of time']));
    expect(await names({ ...history, exclude: [name] })).toEqual(all.filter((other) => other !== name));
  });

  it('offers history where it helps, and only there', async () => {
    const offers = async (table) =>
      (await load(table, { target: 'fraud' })).checks.filter(({ code }) => code === 'history-offered');
    expect(await offers(rows)).toMatchObject([{ params: { column: 'time', columns: ['card_id'] } }]);
    for (const seed of [2, 3, 4, 5]) {
      const others = payments(rows.length, seed);
      expect(await offers(rows.map((row, i) => ({ ...row, card_id: others[i].card_id })))).toEqual([]);
    }
  });

  it('takes a plain number as the delay of a numeric time', async () => {
    const steps = rows.map((row, i) => ({ ...row, time: i }));
    expect((await load(steps, { ...history, labelDelay: '50' })).data.labelDelay).toBe(50);
    expect((await refusal(load(steps, delayed))).message).toMatch(/plain number/);
  });

  it.each([
    [{ labelDelay: '7d' }, /only to history/],
    [{ ...history, labelDelay: '7' }, /number and a unit/],
    [{ ...history, labelDelay: '20w' }, /No label would be known/],
    [{ history: ['card_id'], shuffle: true }, /Name the `timeColumn`/],
    [{ ...history, history: ['fraud'] }, /both/],
    [{ ...history, exclude: ['amount against nothing'] }, /no column/],
  ])('refuses %j', async (options, message) => {
    expect((await refusal(evaluate(rows, { target: 'fraud', ...options, ...here }))).message).toMatch(message);
  });
});

describe('predict', () => {
  const trained = (options = {}) => train(earlier, { ...delayed, method: 'logistic', ...options, ...here });
  const probabilities = async (model, table, past?) =>
    (await predict(model, table, { past, ...here })).rows.map((row) => row.probability);

  it('takes the same history from the past, an overlapping past or the file itself, and stores none', async () => {
    const { path, read, write } = scratch();
    await trained({ out: path('model.json') });
    expect(read('model.json')).not.toMatch(/"c\d+"/);
    const model = await loadModel(path('model.json'));
    const cut = rows.findIndex(({ time }) => time > later[0].time);
    const whole = (await probabilities(model, rows)).slice(cut);
    expect(await probabilities(model, rows.slice(cut), write('past.csv', csvOf(rows.slice(0, cut))))).toEqual(whole);
    expect(await probabilities(model, rows.slice(cut), rows)).toEqual(whole);
    const caught = rows.slice(cut).filter(({ fraud }, i) => (fraud === 'yes') === whole[i] > 0.5);
    expect(caught.length / whole.length).toBeGreaterThan(0.95);
  });

  it('lists the best new rows, with reasons from their own history', async () => {
    const model = await trained();
    const options = { past: earlier, reasons: 2, ...here };
    const all = (await predict(model, later, options)).rows;
    const listed = (await predict(model, later, { ...options, top: 10 })).rows;
    expect(listed).toEqual(all.sort((a, b) => b.probability - a.probability).slice(0, 10));
    const derived = model.recipe.steps.filter((step) => 'entity' in step).map(({ name }) => name);
    expect(listed.filter((row) => derived.some((name) => row.reason_1.startsWith(name))).length).toBeGreaterThan(5);
  });

  it('refuses to score as if there were no past, and warns of a short one', async () => {
    const model = await trained();
    const unlabelled = rows.map((row) => ({ ...row, fraud: null }));
    expect((await refusal(predict(model, later, here))).message).toMatch(/looks back 37 days.*`past`/);
    expect((await refusal(predict(model, unlabelled, here))).message).toMatch(/labels of earlier rows/);
    const misspelt = earlier.map((row) => ({ ...row, fraud: 'perhaps' }));
    expect((await refusal(predict(model, later, { past: misspelt, ...here }))).message).toMatch(
      /earlier rows.*"perhaps"/,
    );
    expect((await predict(model, later, { past: earlier.slice(-300), ...here })).notes.join()).toMatch(/incomplete/);
    const plain = await trained({ history: undefined, labelDelay: undefined });
    expect((await refusal(predict(plain, later, { past: earlier, ...here }))).message).toMatch(/without history/);
    expect((await refusal(exportOnnx(model))).message).toMatch(/uses history/);
  });
});
