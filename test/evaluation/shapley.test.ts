import { expect, it } from 'vitest';
import type { Column } from '../../src/engine/dataset/dataset';
import { inlineExecutor } from '../../src/engine/executor';
import { typicalRows } from '../../src/engine/explain/background';
import {
  BACKGROUND_ROWS,
  columnsAt,
  explainRows,
  shapleyValues,
  type ShapleyRequest,
} from '../../src/engine/explain/shapley';
import { predictScores } from '../../src/engine/learners/model';
import { indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { meanOf, sum } from '../../src/engine/math/statistics';
import { pipelineFor } from '../../src/engine/methods/registry';
import { calibrate } from '../../src/engine/metrics/calibration';
import { train } from '../../src/jobs/train';
import { trainSetFrom } from '../sampling/tables';

async function setUp(method: string, width: number) {
  const random = new Random(width);
  const cells = Array.from({ length: width }, () => Float64Array.from({ length: 300 }, () => random.normal()));
  const label = Array.from(cells[0], (a, row) => Number(a * cells[1][row] + cells[2][row] > 1.2));
  const columns: Column[] = cells.map((values, c) => ({ name: `x${c}`, kind: 'continuous', levels: [], values }));
  const table = { columns: { ...Object.fromEntries(columns.map(({ name, values }) => [name, values])), label } };
  const [{ model, calibration }] = (await train(table, { method, target: 'label', threads: 1 })).classifiers;
  const rows = indices(300)
    .filter((row) => label[row])
    .subarray(0, 3);
  return {
    model,
    calibration,
    columns: columnsAt(columns, rows),
    background: columnsAt(columns, indices(BACKGROUND_ROWS)),
    seed: 1,
  };
}

/** Shapley's formula, over every subset of the columns. */
function enumerated({ model, calibration, columns, background }: ShapleyRequest, row: number) {
  const worth = Array.from({ length: 2 ** columns.length }, (_, subset) => {
    const mixed = background.map((column, c) => ({
      ...column,
      values: column.values.map((cell) => ((subset >> c) & 1 ? columns[c].values[row] : cell)),
    }));
    return meanOf([...calibrate(calibration, predictScores(model, mixed, indices(BACKGROUND_ROWS)))])!;
  });
  const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));
  const values = columns.map((_, c) =>
    sum(
      worth.map((without, subset) => {
        if ((subset >> c) & 1) return 0;
        const size = subset.toString(2).replaceAll('0', '').length;
        return (
          ((worth[subset | (1 << c)] - without) * factorial(size) * factorial(columns.length - size - 1)) /
          factorial(columns.length)
        );
      }),
    ),
  );
  return { values, baseline: worth[0], probability: worth.at(-1)! };
}

it.each(['auto', 'ekr', 'logistic', 'knn', 'smote+svm'])(
  '%s: four columns give the exact Shapley values',
  async (method) => {
    const request = await setUp(method, 4);
    const { baseline, values } = await explainRows(request, inlineExecutor);
    values.forEach((shares, row) => {
      const exact = enumerated(request, row);
      expect(baseline).toBeCloseTo(exact.baseline, 9);
      expect([...shares]).toEqual(exact.values.map((value) => expect.closeTo(value, 9)));
    });
  },
);

it('eight columns give values that are close to the exact ones, and add up exactly', async () => {
  const request = await setUp('random-forest', 8);
  const { baseline, values } = shapleyValues(request);
  values.forEach((shares, row) => {
    const exact = enumerated(request, row);
    expect(baseline + sum([...shares])).toBeCloseTo(exact.probability, 9);
    shares.forEach((share, c) => expect(Math.abs(share - exact.values[c])).toBeLessThan(0.02));
  });
});

it('typical rows stand at evenly spaced ranks of the score, and leave out its extremes', async () => {
  const cells = [...indices(200)];
  const trainSet = trainSetFrom(
    cells.map((x) => Number(x > 150 && x % 2 === 0)),
    ['continuous', cells],
  );
  const { model } = await pipelineFor('logistic').fit(trainSet, inlineExecutor);
  const table = { columns: trainSet.data.columns, rows: indices(200) };
  const typical = await typicalRows(model, table, 10, new Random(1), inlineExecutor);
  expect([...typical]).toEqual([10, 30, 50, 70, 90, 110, 130, 150, 170, 190]);
});
