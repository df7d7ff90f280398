import { describe, expect, it } from 'vitest';
import { trainSetOf } from '../../src/engine/dataset/train-set';
import { inlineExecutor } from '../../src/engine/executor';
import { binnedTrainSet } from '../../src/engine/features/binner';
import { predictScores } from '../../src/engine/learners/model';
import { indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { autoMembers } from '../../src/engine/methods/auto-members';
import { growMembers } from '../../src/engine/methods/bagging';
import { pipelineFor } from '../../src/engine/methods/registry';
import { screenColumns } from '../../src/engine/methods/screening';
import { trainSetFrom } from '../sampling/tables';

const logOdds = (score: number) => Math.log(score / (1 - score));
const everyFifth = (length: number) => Array.from({ length }, (_, row) => Number(row % 5 === 0));
const noise = (labels: number[], count: number, random: Random) =>
  Array.from({ length: count }, () => ['continuous', labels.map(() => random.normal())]);

/** By its definition, over all pairs. */
function auc(scores: Float64Array, labels: number[]): number {
  const [negatives, positives] = [0, 1].map((y) => scores.filter((_, i) => labels[i] === y));
  const wins = positives.reduce((total, p) => total + negatives.filter((n) => p > n).length, 0);
  return wins / positives.length / negatives.length;
}

describe('additive', () => {
  const random = new Random(1);
  const [a, b] = [0, 1].map(() => Array.from({ length: 6000 }, () => 4 * random.uniform() - 2));
  const fitTo = async (truth: (a: number, b: number) => number) => {
    const labels = a.map((_, i) => Number(logOdds(random.uniform()) < truth(a[i], b[i])));
    const trainSet = trainSetFrom(labels, ['continuous', a], ['continuous', b]);
    const { model } = await pipelineFor('additive').fit(trainSet, inlineExecutor);
    return (x: number, y: number) => {
      const { columns } = trainSetFrom([0], ['continuous', [x]], ['continuous', [y]]).data;
      return logOdds(predictScores(model, columns, indices(1))[0]);
    };
  };

  it('recovers a bend in one column and a step in another', async () => {
    const at = await fitTo((x, y) => x * x + 2 * Number(y > 0) - 4);
    expect(at(1.5, 1) - at(0, 1)).toBeCloseTo(2.25, 0);
    expect(at(-1.5, 1) - at(0, 1)).toBeCloseTo(2.25, 0);
    expect(at(0, 1) - at(0, -1)).toBeCloseTo(2, 0);
  });

  it('gives a column the same effect whatever the other holds, even where they interact', async () => {
    const at = await fitTo((x, y) => (x > 0 && y > 0 ? 1 : -4));
    expect(at(1, 1) - at(-1, 1)).toBeGreaterThan(1);
    expect(at(1, 1) - at(-1, 1)).toBeCloseTo(at(1, -1) - at(-1, -1), 6);
  });
});

describe('screening', () => {
  const screen = async (trainSet) => screenColumns(trainSet, await binnedTrainSet(trainSet, inlineExecutor));
  const labels = everyFifth(500);

  it('finds a trend, a spread, a category and telling blanks among 200 idle columns', async () => {
    const random = new Random(2);
    const kept = await screen(
      trainSetFrom(
        labels,
        ['continuous', labels.map((y) => random.normal() + y)],
        ['continuous', labels.map((y) => random.normal() * (1 + 3 * y))],
        ['categorical', labels.map((y) => (y && random.uniform() < 0.5 ? 1 : random.below(4)))],
        ['continuous', labels.map((y) => (y && random.uniform() < 0.3 ? NaN : random.normal()))],
        ...noise(labels, 200, random),
      ),
    );
    expect(kept.slice(0, 4).sort()).toEqual([0, 1, 2, 3]);
    expect(kept.length).toBeLessThan(7);
  });

  it('keeps just one column when none matters', async () => {
    expect(await screen(trainSetFrom(labels, ...noise(labels, 200, new Random(3))))).toHaveLength(1);
  });

  it('does not flatter held-out scores by having chosen from 2,000 idle columns', async () => {
    const few = everyFifth(200);
    const [pipeline] = autoMembers.find(({ name }) => name === 'Screened logistic').sizes;
    const fit = await pipeline.fit(trainSetFrom(few, ...noise(few, 2000, new Random(4))), inlineExecutor);
    expect(auc(await fit.heldOut(), few)).toBeLessThan(0.6);
  });
});

it('auto comes near the best possible ranking when 3 of 300 columns matter', async () => {
  const random = new Random(5);
  const labels = everyFifth(1000);
  const telling = [0, 1, 2].map(() => labels.map((y) => random.normal() + y));
  const { data } = trainSetFrom(
    labels,
    ...telling.map((cells) => ['continuous', cells]),
    ...noise(labels, 297, random),
  );
  const { model } = await pipelineFor('auto').fit(trainSetOf(data, indices(250), 1), inlineExecutor);
  const test = indices(1000).subarray(250);
  // The sum of the three columns is the Bayes rule.
  const best = Float64Array.from(test, (row) => telling[0][row] + telling[1][row] + telling[2][row]);
  expect(auc(predictScores(model, data.columns, test), labels.slice(250))).toBeGreaterThan(
    auc(best, labels.slice(250)) - 0.03,
  );
});

describe('the sizes of auto’s members', () => {
  /** The trees that each forest grew, on a table where one step in one column decides the odds. */
  async function treesGrown(rows: number) {
    const random = new Random(3);
    const labels = everyFifth(rows);
    const step = ['integer', labels.map((y) => Number(random.uniform() < (y ? 0.8 : 0.1)))];
    const grown = {};
    const run = (task, ...args) => {
      if (task === growMembers) grown[args[0].id] = (grown[args[0].id] ?? 0) + args[1].end - args[1].start;
      return inlineExecutor.run(task, ...args);
    };
    await pipelineFor('auto').fit(trainSetFrom(labels, step, ...noise(labels, 2, random)), { ...inlineExecutor, run });
    return grown;
  }

  it('are full where few rare rows could judge a trial', async () => {
    expect(await treesGrown(500)).toEqual({
      'extra-trees': 200,
      thinned: 100,
      'random-trees': 100,
      'kde-ensemble': 100,
    });
  });

  it('stay at the trial’s for a member that adds nothing', async () => {
    expect(await treesGrown(2000)).toMatchObject({ 'random-trees': 25 });
  });
});
