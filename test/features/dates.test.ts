import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { expect, it } from 'vitest';
import { Random } from '../../src/engine/math/random';
import { balance } from '../../src/jobs/balance';
import { exportOnnx } from '../../src/jobs/export';
import { predict } from '../../src/jobs/predict';
import { train } from '../../src/jobs/train';
import { cellsOf, load } from '../jobs/tables';
import { here } from '../using/folder';
import { DAY, START } from './tables';

/** Orders at night, at weekends and from new customers are returned more often. */
function orders(days: number, start = START) {
  const random = new Random(1);
  return Array.from({ length: 500 }, () => {
    const ordered = new Date(start + 1000 * random.below((days * DAY) / 1000));
    const tenure = random.below(400);
    const risk = Number(ordered.getUTCHours() < 6) + Number(ordered.getUTCDay() % 6 === 0) + Number(tenure < 60);
    const returned = random.uniform() < 0.05 + 0.2 * risk ? 'yes' : 'no';
    return { ordered, signup: new Date(+ordered - tenure * DAY), price: random.uniform(), returned };
  });
}

it('derives what Intl and subtraction give', async () => {
  const rows = orders(3000, Date.UTC(1965, 0, 1));
  const { columns } = (await load(rows)).data;
  const cells = (name: string) => cellsOf(columns.find((column) => column.name === name));
  const shown = (format: Intl.DateTimeFormatOptions) => {
    const formatter = new Intl.DateTimeFormat('en-GB', { ...format, timeZone: 'UTC' });
    return rows.map(({ ordered }) => formatter.format(ordered));
  };
  expect(cells('hour of ordered')).toEqual(shown({ hour: 'numeric' }).map(Number));
  expect(cells('weekday of ordered')).toEqual(shown({ weekday: 'long' }));
  expect(cells('month of ordered')).toEqual(shown({ month: 'long' }));
  expect(cells('days from signup to ordered')).toEqual(rows.map(({ ordered, signup }) => (+ordered - +signup) / DAY));
});

it('derives only the parts that come round twice, from dates or Unix times', async () => {
  const names = async (days: number, options = {}, write: (date: Date) => Date | number = (date) => date) => {
    const rows = orders(days).map(({ ordered, price, returned }) => ({ at: write(ordered), price, returned }));
    return (await load(rows, options)).data.columns.map(({ name }) => name);
  };
  expect(await names(1)).toEqual(['price']);
  expect(await names(10)).toEqual(['price', 'hour of at']);
  expect(await names(400, { timeColumn: 'at' }, (date) => +date / 1000)).toEqual([
    'price',
    'hour of at',
    'weekday of at',
  ]);
  expect(await names(400, { derive: false })).toEqual(['at', 'price']);
});

it('gives the same answers when the calendar repeats 28 years on', async () => {
  const model = await train(orders(900), { method: 'random-forest', ...here });
  const answers = async (start: number) =>
    (await predict(model, orders(900, start), here)).rows.map((row) => row.probability);
  expect(await answers(Date.UTC(2052, 0, 1))).toEqual(await answers(START));
});

it('exports them to ONNX', async () => {
  env.wasm.numThreads = 1;
  const model = await train(orders(900), { method: 'logistic', ...here });
  const rows = orders(60_000, Date.UTC(1946, 0, 1)).map((row, i) => (i % 9 ? row : { ...row, signup: null }));
  const session = await InferenceSession.create(await exportOnnx(model));
  const feeds = model.columns.map(({ name }) => [
    name,
    new Tensor(
      'float64',
      rows.map((row) => Number(row[name] ?? NaN)),
      [rows.length, 1],
    ),
  ]);
  const { probability } = await session.run(Object.fromEntries(feeds));
  await session.release();
  (await predict(model, rows, here)).rows.forEach((row, i) =>
    expect(probability.data[i]).toBeCloseTo(row.probability, 6),
  );
});

it('leaves a balanced copy with the table’s own columns', async () => {
  const { rows } = await balance(orders(900), here);
  expect(Object.keys(rows.at(-1))).toEqual(['ordered', 'signup', 'price', 'returned', 'synthetic', 'source_row']);
});
