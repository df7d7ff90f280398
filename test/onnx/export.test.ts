// ONNX Runtime must give the engine's own probabilities.
import { env, InferenceSession, Tensor as RuntimeTensor } from 'onnxruntime-web';
import { expect, it } from 'vitest';
import { Random } from '../../src/engine/math/random';
import { methods } from '../../src/engine/methods/registry';
import { exportOnnx } from '../../src/jobs/export';
import { predict } from '../../src/jobs/predict';
import { train } from '../../src/jobs/train';

env.wasm.numThreads = 1;

const REFUSED = /svm|knn|naive-bayes|-nb/;

/** Numbers with blanks, ties and a wild cell, few and many categories, and a yes/no column. */
function rowsOf(seed, count, classes = ['no', 'yes']) {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, row) => {
    const [size, town, age] = [random.normal(), random.below(45), random.below(30)];
    const risk = size + (town % 3) - age / 20 + random.normal();
    return {
      size: row === 5 ? 1e9 : random.uniform() < (risk > 1.5 ? 0.3 : 0.05) ? null : size,
      t0: age,
      'größe (kg)': Math.exp(size + random.normal()),
      town: `town ${'abcdefghi'[town % 9]}${'vwxyz'[Math.floor(town / 9)]}`,
      plan: [null, 'monthly', 'yearly'][(town + random.below(2)) % 3],
      member: random.uniform() < 0.5 ? 'yes' : 'no',
      label: classes[risk > 1.5 ? 1 + (age % (classes.length - 1)) : 0],
    };
  });
}

/** New rows, with unseen categories, blanks, huge numbers and values that lie exactly on a split. */
const newRows = rowsOf(2, 300).map((row, i) => ({
  ...row,
  ...(i % 2 === 0 && { t0: row.t0 + 0.5 }),
  ...[{ town: 'elsewhere' }, { town: null, t0: null }, { size: -1e12 }, { member: null, plan: 'weekly' }][i % 9],
}));

async function expectSame(model) {
  const session = await InferenceSession.create(await exportOnnx(model));
  const feeds = model.columns.map(({ name, kind }) => {
    const cells = newRows.map((row) => row[name]);
    const shape = [cells.length, 1];
    return [
      name,
      kind === 'categorical'
        ? new RuntimeTensor(
            'string',
            cells.map((cell) => cell ?? ''),
            shape,
          )
        : new RuntimeTensor(
            'float64',
            cells.map((cell) => cell ?? NaN),
            shape,
          ),
    ];
  });
  const { probability, prediction } = await session.run(Object.fromEntries(feeds));
  await session.release();
  const { rows: ours } = await predict(model, newRows, { threads: 1 });
  const width = model.classifiers.length;
  expect(probability.dims).toEqual([newRows.length, width]);
  const errors = ours.map((row, i) => {
    const c = width > 1 ? model.classes.findIndex(({ label }) => label === row.prediction) : 0;
    return Math.abs(Number(probability.data[i * width + c]) - row.probability);
  });
  expect(Math.max(...errors)).toBeLessThan(1e-5);
  expect([...prediction.data]).toEqual(ours.map((row) => row.prediction));
}

const trained = (method, options = {}, rows = rowsOf(1, 500)) =>
  train(rows, { method, target: 'label', threads: 1, ...options });
const ids = methods.map(({ id }) => id);

it.each([...ids.filter((id) => !REFUSED.test(id)), 'smote+logistic'])('matches %s', async (method) =>
  expectSame(await trained(method)),
);

it.each(['majority', 'unanimous'])('matches EKR’s %s vote', async (vote) =>
  expectSame(await trained('ekr', { set: { ekr: { vote } } })),
);

it('matches on three classes, and with the common class as positive', async () => {
  await expectSame(await trained('auto', {}, rowsOf(1, 500, ['a', 'b', 'c'])));
  await expectSame(await trained('balanced-forest', { positive: 'no' }));
});

it.each(ids.filter((id) => REFUSED.test(id)))('refuses %s by name', async (method) => {
  await expect(exportOnnx(await trained(method))).rejects.toThrow(
    /uses (an SVM|k-NN|naive Bayes).*predict MODEL - --out -/,
  );
});

it('refuses free text by name', async () => {
  const random = new Random(3);
  const words = 'the parcel came late and my card was charged twice so please send a refund today'.split(' ');
  const sentence = () => Array.from({ length: 9 }, () => words[random.below(words.length)]).join(' ');
  const rows = rowsOf(1, 500).map((row) => ({ ...row, remark: sentence() }));
  await expect(exportOnnx(await trained('logistic', {}, rows))).rejects.toThrow(/text.*predict MODEL - --out -/);
});
