import { expect, it } from 'vitest';
import { trainSetOf } from '../../src/engine/dataset/train-set';
import { corpusOf } from '../../src/engine/features/text/corpus';
import { fitLinearSvm } from '../../src/engine/features/text/linear-svm';
import { crossFitText } from '../../src/engine/features/text/text-scores';
import { fitVocabulary, vectorise } from '../../src/engine/features/text/tf-idf';
import { indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { evaluate } from '../../src/jobs/evaluate';
import { predict } from '../../src/jobs/predict';
import { train } from '../../src/jobs/train';
import { load, refusal } from '../jobs/tables';
import { asCsv, here, scratch } from '../using/folder';
import { messages } from './tables';

const precisionOn = async (rows, options = {}) => {
  const { methods } = await evaluate(rows, { methods: ['smote+logistic'], ...options, ...here });
  return methods[0].status === 'done' && methods[0].metrics.averagePrecision;
};

const wordsOf = async (rows, options = {}) =>
  (await evaluate(rows, { methods: ['naive-bayes'], ...options, ...here })).topWords!;

it('weighs terms by smoothed IDF, and drops those of one row', () => {
  const [corpus, texts] = [corpusOf(['a b', 'b a', 'a', 'c']), Float64Array.of(0, 1, 2, 3)];
  const { starts, values } = vectorise(fitVocabulary(corpus, texts), corpus, texts);
  const [a, b] = [1 + Math.log(5 / 4), 1 + Math.log(5 / 3)];
  expect([...starts]).toEqual([0, 2, 4, 5, 5]);
  [a, b, b, a].forEach((idf, i) => expect(values[i]).toBeCloseTo(idf / Math.hypot(a, b), 6));
});

it('finds the SVM’s known optimum', () => {
  // For the points 1 and −1, w² / 2 + 2C (1 − w)² is least at 4C / (1 + 4C).
  const points = {
    starts: Int32Array.of(0, 1, 2),
    columns: Int32Array.of(0, 0),
    values: Float32Array.of(1, -1),
    width: 1,
  };
  const { weights, bias } = fitLinearSvm(points, Uint8Array.of(1, 0), indices(2), 0.25, new Random(1));
  expect(weights[0]).toBeCloseTo(0.5, 5);
  expect(bias).toBeCloseTo(0, 5);
});

it('learns nothing from the texts or labels of other rows', async () => {
  const fitOn = async (rows) =>
    crossFitText(
      trainSetOf(
        (await load(rows)).data,
        indices(300).map((row) => row + 200),
        1,
      ),
    ).state;
  const rows = messages(500);
  const changed = messages(200, ['lunch'], ['prize', 'unheard', 'of', 'words']).reverse();
  expect(await fitOn([...changed, ...rows.slice(200)])).toEqual(await fitOn(rows));
});

it('gives training rows scores that have not seen their labels', async () => {
  const random = new Random(1);
  const vocabulary = Array.from({ length: 500 }, () => random.below(1e9).toString(36).replace(/\d/g, 'x'));
  const { data } = await load(messages(600, vocabulary, vocabulary));
  const [{ values }] = crossFitText(trainSetOf(data, indices(600), 1)).transformed.data.columns;
  const top = [...indices(600)].sort((a, b) => values[b] - values[a]).slice(0, 100);
  expect(top.filter((row) => data.labels[row]).length).toBeLessThan(30);
});

it.each([
  ['English', messages(400), ['prize', 'winner']],
  [
    'Chinese',
    messages(400, ['中奖', '免费'], '今天 我们 回家 吃饭 明天 学校 朋友 晚上'.split(' '), ''),
    ['中奖', '免费'],
  ],
])('learns from a table of nothing but %s text, and names its words', async (_, rows, signs) => {
  expect(await precisionOn(rows)).toBeGreaterThan(0.99);
  const [words] = await wordsOf(rows);
  expect(
    words.for
      .slice(0, 2)
      .map(({ word }) => word)
      .sort(),
  ).toEqual(signs.sort());
});

it('shows no word that stands in under ten rows', async () => {
  const rows = messages(400).map((row, i) => (i % 48 === 0 ? { ...row, message: 'ask for zebedee' } : row));
  expect(JSON.stringify(await wordsOf(rows))).not.toContain('zebedee');
});

it('takes no word from a test file', async () => {
  const test = scratch().write('unseen.csv', asCsv(messages(200, ['zebedee'])));
  expect(await wordsOf(messages(400), { test })).toEqual(await wordsOf(messages(400)));
});

it('leaves out names and addresses unless asked, and all text when told to', async () => {
  const rows = messages(200).map((row, i) => ({
    who: `Mrs. Ann Lee${i}`,
    where: `${i} Mill Lane, Leeds`,
    address: `flat ${i} mill lane`,
    ...row,
  }));
  const names = async (options) => (await load(rows, options)).data.columns.map(({ name }) => name);
  expect(await names({})).toEqual(['message', 'length of message']);
  expect(await names({ include: ['who'], exclude: ['message'] })).toEqual(['who', 'length of who']);
  expect((await refusal(names({ derive: false }))).message).toMatch(/"message" \(free text\)/);
});

it('names a text that is written only for one class as a leak', async () => {
  const rows = messages(600).map((row, i) => ({ x: i % 7, ...row, message: row.spam === 'yes' ? row.message : '' }));
  const report = await evaluate(rows, { methods: ['logistic'], ...here });
  expect(report.dataset.giveAways.map(({ name }) => name)).toEqual(['message']);
  expect(report.withoutGiveAways.metrics.averagePrecision).toBeLessThan(0.3);
});

it('scores new texts from a saved model and in a test file, and saves no text', async () => {
  const { path, read, write } = scratch();
  await train(messages(400), { method: 'random-forest', out: path('model.json'), ...here });
  expect(read('model.json')).not.toMatch(/prize|lunch/);
  const texts = ['a PRIZE for you at home today, see you soon', 'see you for lunch at home later today', ''];
  const { rows, unseen } = await predict(
    path('model.json'),
    texts.map((message) => ({ message })),
    here,
  );
  expect([rows.map(({ prediction }) => prediction), unseen]).toEqual([['yes', 'no', 'no'], []]);
  expect(await precisionOn(messages(400), { test: write('test.csv', asCsv(messages(120))) })).toBeGreaterThan(0.99);
});
