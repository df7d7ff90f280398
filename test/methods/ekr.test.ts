import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { note } from '../../src/diagnostics/diagnostic';
import { kMeans } from '../../src/engine/clustering/k-means';
import { trainSetOf } from '../../src/engine/dataset/train-set';
import { defaultBudget, inlineExecutor } from '../../src/engine/executor';
import { modelSchema, predictScores } from '../../src/engine/learners/model';
import { countVotes } from '../../src/engine/learners/vote';
import { indices } from '../../src/engine/math/arrays';
import { pipelineFor } from '../../src/engine/methods/registry';
import { fitDetailsSchema } from '../../src/engine/validation/estimator';
import { thinnedScores } from '../../src/engine/validation/inner-validation';
import { blobs, categories, datasetOf, numbers, squaredDistance } from '../support/points';

const family = ['ekr', 'ekr-svm', 'ekr-nb', 'ekr-knn'];
const centres = [0, 1, 2, 3].map((corner) => [corner & 1, corner >> 1]);
/** Three majority clusters of 60, 20 and 8 rows, then 20 minority rows. */
const table = blobs(centres, [60, 20, 8, 20], 0.03);
const corners = datasetOf(
  table,
  table.map((_, row) => +(row >= 88)),
);

const whole = (data) => trainSetOf(data, indices(data.labels.length), 1);
const fit = (id, data, settings = {}) => pipelineFor(id, { [id]: settings }).fit(whole(data), inlineExecutor);
const scoresOf = (model, data) => [...predictScores(model, data.columns, indices(data.labels.length))];

test("each cluster is cut to its innermost rows, kept or grown to the minority's size", async () => {
  const { details, example, balance } = await fit('ekr', corners);
  expect(details.chosenK).toBe(3);
  expect(details.clusters.toSorted((a, b) => b.size - a.size)).toEqual([
    { size: 60, resampledTo: 20, action: 'cut' },
    { size: 20, resampledTo: 20, action: 'kept' },
    { size: 8, resampledTo: 20, action: 'grown' },
  ]);
  expect(balance).toMatchObject({ positives: 20, negatives: 20 });

  const { rows, synthetic, clusters } = await example();
  const ranges = corners.columns.map(({ values }) => Math.max(...values) - Math.min(...values));
  const large = table.slice(0, 60).map((row) => row.map((value, d) => value / ranges[d]));
  const centre = [0, 1].map((d) => large.reduce((sum, row) => sum + row[d], 0) / 60);
  const inward = indices(60).sort((a, b) => squaredDistance(large[a], centre) - squaredDistance(large[b], centre));
  expect([...rows.toSorted()]).toEqual([...inward.slice(0, 20).sort(), ...indices(108).slice(60)]);
  expect(synthetic.label).toBe(0);
  expect([...synthetic.sources].filter((row) => row >= 80 && row < 88)).toHaveLength(12);
  expect(clusters.rows.toSorted()).toEqual(indices(88));
});

test.each(family)('%s separates the classes, on held-out rows too', async (id) => {
  const { model, heldOut, threshold } = await fit(id, corners);
  expect(threshold).toBeUndefined();
  for (const scores of [scoresOf(model, corners), [...(await heldOut())]]) {
    expect(Math.min(...scores.slice(88))).toBeGreaterThan(Math.max(0.5, ...scores.slice(0, 88)));
  }
});

test('held-out scores do not remember the labels', async () => {
  const rows = blobs([Array(8).fill(0)], [600], 1);
  const noise = datasetOf(
    rows,
    rows.map((_, row) => +(row < 150)),
  );
  const { model, heldOut } = await fit('ekr-knn', noise, { neighbours: 1 });
  const caught = (scores) => scores.slice(0, 150).filter((score) => score >= 0.5).length / 150;
  expect(caught(scoresOf(model, noise))).toBe(1);
  expect(caught(await heldOut())).toBeLessThan(0.6);
});

test('the final model gives the held-out score only of rows whose group it never saw', async () => {
  // Each of the large cluster's first 30 rows is in a group with the row 30 further on.
  const groups = indices(108).map((row) => (row < 60 ? row % 30 : row));
  const { model, heldOut, example } = await pipelineFor('ekr-svm').fit(
    trainSetOf(corners, indices(108), 1, groups),
    inlineExecutor,
  );
  const seen = new Set(Array.from((await example()).rows, (row) => groups[row]));
  const final = scoresOf(model, corners);
  expect(Array.from(await heldOut(), (score, row) => score === final[row])).toEqual(
    Array.from(groups, (group) => !seen.has(group)),
  );
});

test('k-NN members score the same together as apart', async () => {
  const { model } = await fit('ekr-knn', corners, { maxRows: 30 });
  const apart = model.members.map((member) => Float64Array.from(scoresOf(member.model, corners)));
  const sizes = model.members.map(({ clusterSize }) => clusterSize);
  expect(scoresOf(model, corners)).toEqual([...countVotes('soft', apart, sizes)]);
});

test('the four methods cluster a TrainSet once', async () => {
  const trainSet = whole(corners);
  const ran = [];
  const run = { ...inlineExecutor, run: (task, ...args) => (ran.push(task), inlineExecutor.run(task, ...args)) };
  await Promise.all(family.map(async (id) => (await pipelineFor(id).fit(trainSet, run)).heldOut()));
  expect(ran.filter((task) => task === kMeans)).toHaveLength(8);
});

test('k can be fixed or bounded, and a hard vote fixes the threshold', async () => {
  const fixed = await fit('ekr', corners, { k: 5, vote: 'unanimous' });
  expect([fixed.model.members.length, fixed.threshold]).toEqual([5, 0.5]);
  expect((await fit('ekr', corners, { minK: 4, maxK: 6 })).details.sweep.map(({ k }) => k)).toEqual([4, 5, 6]);
  await expect(fit('ekr', corners, { minK: 7, maxK: 6 })).rejects.toThrow(/minK \(7\) is above/);
});

test("the soft vote is Bayes' rule for a negative class that is a mixture of the clusters", () => {
  const [positive, small, large] = [0.3, 0.9, 0.1];
  const members = [small, large].map((density) => Float64Array.of(positive / (positive + density)));
  expect(countVotes('soft', members, [25, 75])[0]).toBeCloseTo(positive / (positive + 0.25 * small + 0.75 * large), 9);
});

test('hard votes reach one half exactly when they pass', () => {
  // Four members, of which 2, 3 and 4 vote for the three rows.
  const members = [
    [0.9, 0.9, 0.9],
    [0.1, 0.6, 0.6],
    [0.8, 0.1, 0.8],
    [0.2, 0.7, 0.7],
  ].map((scores) => Float64Array.from(scores));
  expect([...countVotes('majority', members, [9, 1, 1, 1])]).toEqual([0.2, 0.6, 0.7]);
  expect([...countVotes('unanimous', members, [9, 1, 1, 1])]).toEqual([0.1, 0.1, 0.6]);
});

test('thinned scores are exact for positives, and distributed as the real ones for negatives', async () => {
  const rows = blobs([[0], [1]], [3 * defaultBudget.scoredNegatives, 50], 1);
  const data = datasetOf(
    rows,
    rows.map((_, row) => +(row >= rows.length - 50)),
  );
  const { model } = await fit('naive-bayes', data);
  const exact = scoresOf(model, data);
  const thinned = [
    ...(await thinnedScores(data.labels, indices(rows.length), defaultBudget, async (some) =>
      predictScores(model, data.columns, some),
    )),
  ];
  expect(thinned.slice(-50)).toEqual(exact.slice(-50));
  expect(new Set(thinned).size).toBe(defaultBudget.scoredNegatives + 50);
  const tenth = exact.toSorted((a, b) => b - a)[Math.floor(rows.length / 10)];
  expect(thinned.filter((score) => score > tenth).length / rows.length).toBeCloseTo(0.1, 1.7);
});

test('CBU keeps the row nearest each centre, and the next nearest when k is capped', async () => {
  const values = [0, 1, 3, 100, 101, 103, 50, 51];
  const data = { columns: [numbers([...values, 52, 53])], labels: Uint8Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1) };
  const kept = async ({ example }) => [...(await example()).rows.toSorted()];
  const fewer = { columns: [numbers(values)], labels: data.labels.slice(0, 8) };
  expect(await kept(await fit('cbu', fewer))).toEqual([1, 4, 6, 7]);
  const capped = await fit('cbu', data, { maxK: 2 });
  expect(await kept(capped)).toEqual([0, 1, 3, 4, 6, 7, 8, 9]);
  expect(capped.notes).toEqual([note('cbu-k-capped', { limit: 2 })]);
});

describe.each([...family, 'cbu'])('%s copes with', (id) => {
  const twelve = (cell) => Array.from(indices(12), cell);
  test.each([
    ['identical rows', [numbers(twelve(() => 1))], 3],
    ['fewer distinct rows than k', [numbers(twelve((i) => i % 2))], 3],
    ['two minority rows', [numbers(twelve((i) => i))], 2],
    ['one majority row', [numbers(twelve((i) => i))], 11],
    ['one-row clusters', [numbers(twelve((i) => 10 ** i))], 8],
    [
      'categories alone',
      [2, 3].map((levels) =>
        categories(
          twelve((i) => i % levels),
          levels,
        ),
      ),
      3,
    ],
    [
      'missing cells',
      [
        numbers(twelve((i) => (i % 3 ? NaN : i))),
        categories(
          twelve((i) => i % 2 || NaN),
          2,
        ),
      ],
      4,
    ],
  ])('%s', async (_, columns, positives) => {
    const data = { columns, labels: Uint8Array.from(twelve((i) => +(i < positives))) };
    const { model, details, heldOut, example } = await fit(id, data);
    expect(scoresOf(v.parse(modelSchema, model), data).every((score) => score > 0 && score < 1)).toBe(true);
    expect((await example()).rows.length).toBeGreaterThan(Math.min(positives, 12 - positives));
    if (id === 'cbu') return;
    v.parse(fitDetailsSchema, details);
    expect((await heldOut()).some((score) => score < 0 || score > 1)).toBe(false);
  });
});

describe('with another method as its learner', () => {
  test.each(['logistic', 'boosting', 'balanced-forest', 'auto'])('%s learns each cluster', async (learner) => {
    const { model } = await fit('ekr', corners, { learner });
    const alone = await fit(learner, corners);
    expect(model.members.map((member) => member.clusterSize).sort((a, b) => a - b)).toEqual([8, 20, 60]);
    expect(model.members.map((member) => (member.model.model ?? member.model).kind)).toEqual(
      Array(3).fill(alone.model.kind),
    );
    const scores = scoresOf(v.parse(modelSchema, model), corners);
    expect(Math.min(...scores.slice(88))).toBeGreaterThan(Math.max(...scores.slice(0, 88)));
  });

  test('an unknown learner, or EKR itself, is refused', () => {
    for (const learner of ['nothing', 'ekr']) expect(() => pipelineFor('ekr', { ekr: { learner } })).toThrow(/learner/);
  });

  test('ekr-forest reports its clusters as kept whole, with no synthetic rows', async () => {
    const { details, example } = await fit('ekr-forest', corners);
    expect(details.clusters.map(({ action }) => action)).toEqual(['kept', 'kept', 'kept']);
    const { rows, synthetic } = await example();
    expect([rows.toSorted(), synthetic]).toEqual([indices(108), undefined]);
  });

  test('ekr-forest learns the edges of a cluster, which ekr never sees', async () => {
    // One cluster spans 0 to 199, and the positives lie beyond it from 200 to 209.
    const line = datasetOf(
      Array.from(indices(210), (row) => [row]),
      Array.from(indices(210), (row) => +(row >= 200)),
    );
    const atEdge = async (id) => scoresOf((await fit(id, line, { k: 1 })).model, line)[170];
    expect(await atEdge('ekr')).toBeGreaterThan(0.5);
    expect(await atEdge('ekr-forest')).toBeLessThan(0.4);
  });
});

test('a huge cluster is sampled before it is cut, so that its learner sees more than the centre', async () => {
  const rows = blobs([centres[0], centres[3]], [3000, 20], 0.03);
  const data = datasetOf(
    rows,
    rows.map((_, row) => +(row >= 3000)),
  );
  const reach = async (clusterRows) => {
    const executor = { ...inlineExecutor, budget: { ...defaultBudget, clusterRows } };
    const { example, notes } = await pipelineFor('ekr', { ekr: { k: 1 } }).fit(whole(data), executor);
    const kept = [...(await example()).rows].filter((row) => row < 3000);
    expect(kept).toHaveLength(20);
    expect(notes.some(({ code }) => code === 'ekr-clusters-capped')).toBe(clusterRows < 3000);
    return Math.max(...kept.map((row) => squaredDistance(rows[row], centres[0])));
  };
  // They are the nearest fifth of 100 rows in place of the nearest 150th of all.
  expect(await reach(400)).toBeGreaterThan(5 * (await reach(4000)));
});
