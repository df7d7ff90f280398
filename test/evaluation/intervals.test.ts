import { describe, expect, it } from 'vitest';
import { gather, indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { calibrationLine } from '../../src/engine/metrics/calibration-line';
import { confusionMetrics } from '../../src/engine/metrics/confusion';
import { confusionAt, exactCurve, rankingMetrics } from '../../src/engine/metrics/curve';
import { gainCurve } from '../../src/engine/metrics/gain';
import { estimateMetrics, intervalMetricIds } from '../../src/engine/metrics/intervals';
import { compareSubgroups } from '../../src/engine/metrics/subgroups';
import { classify } from '../../src/engine/validation/classifier';
import { evaluate } from '../../src/jobs/evaluate';
import { train } from '../../src/jobs/train';
import { rankedResults } from '../../src/protocol/report/headline';
import { shareOf } from '../checks/simulation';

const sigmoid = (x: number) => 1 / (1 + Math.exp(-x));

/** Labels that follow their probabilities, unless `slope` and `shift` distort them. */
function forecasts(random: Random, rows: number, slope = 1, shift = 0) {
  const logOdds = Float64Array.from({ length: rows }, () => 1.5 * random.normal() - 2.5);
  const probabilities = logOdds.map(sigmoid);
  const labels = Uint8Array.from(logOdds, (x) => Number(random.uniform() < sigmoid(slope * x + shift)));
  return { labels, probabilities, flagged: Uint8Array.from(probabilities, (p) => Number(p >= 0.25)) };
}

function metricsOf(probabilities: Float64Array, labels: Uint8Array, threshold: number) {
  const curve = exactCurve(probabilities, labels);
  return { ...rankingMetrics(curve), ...confusionMetrics(confusionAt(curve, threshold)) };
}

it('gives the variance of a jackknife that really leaves each row out', () => {
  const rows = forecasts(new Random(1), 120);
  const estimates = estimateMetrics([rows], indices(120));
  const without = [...indices(120)].map((out) =>
    metricsOf(
      rows.probabilities.filter((_, i) => i !== out),
      rows.labels.filter((_, i) => i !== out),
      0.25,
    ),
  );
  for (const id of intervalMetricIds) {
    const mean = without.reduce((total, metrics) => total + metrics[id]!, 0) / 120;
    const squares = without.reduce((total, metrics) => total + (metrics[id]! - mean) ** 2, 0);
    expect(estimates[id]!.variance, id).toBeCloseTo((squares * 120) / 119, 10);
  }
});

describe('95% intervals cover the truth at least 90% of the time', () => {
  const RUNS = 150;
  /** A patient has one label, and most of their signal is shared by all their visits. */
  function patients(random: Random, count: number, visits: number, share: number) {
    return Array.from({ length: count }, (_, patient) => {
      const [label, own] = [Number(random.uniform() < share), random.normal()];
      return Array.from({ length: visits }, () => ({
        x: 1.4 * label + 0.9 * own + 0.44 * random.normal(),
        noise: random.normal(),
        ...(visits > 1 && { patient: `P${patient}` }),
        label,
      }));
    }).flat();
  }

  it.each([
    ['independent rows', 600, 1, 0.15],
    ['few positives', 500, 1, 0.05],
    ['groups', 200, 5, 0.2],
  ])('with %s', { timeout: 120_000 }, async (_, count, visits, share) => {
    const covered = Object.fromEntries(intervalMetricIds.map((id) => [id, 0]));
    const population = patients(new Random(0), 40_000, 1, share);
    const labels = Uint8Array.from(population, ({ label }) => label);
    const split = visits > 1 ? { groupColumn: 'patient' } : { shuffle: true };
    // The truth is what a model trained on the same table scores on a large new one.
    const columns = { x: population.map(({ x }) => x), noise: population.map(({ noise }) => noise) };
    for (let seed = 1; seed <= RUNS; seed++) {
      const rows = patients(new Random(seed, 'coverage'), count, visits, share);
      const options = { target: 'label', positive: '1', threads: 1, ...split };
      const [result] = rankedResults(await evaluate(rows, { ...options, methods: ['logistic'] }));
      const { classifiers } = await train(rows, { ...options, method: 'logistic' });
      const { probabilities } = classify(
        classifiers,
        Object.entries(columns).map(([name, values]) => ({
          name,
          kind: 'continuous',
          levels: [],
          values: Float64Array.from(values),
        })),
      );
      const truth = metricsOf(probabilities, labels, classifiers[0].threshold);
      for (const id of intervalMetricIds) {
        const [low, high] = result.intervals![id] ?? [0, 1];
        covered[id] += Number(low <= truth[id]! && truth[id]! <= high) / RUNS;
      }
    }
    for (const id of intervalMetricIds) expect(covered[id], id).toBeGreaterThanOrEqual(0.9);
  });

  it.each([1, 4])('for the gain, with skewed values and groups of %i', async (size) => {
    const table = (random: Random, rows: number) => {
      const { labels, probabilities } = forecasts(random, rows / size);
      const groupOf = indices(rows).map((row) => row / size);
      const values = Float64Array.from(groupOf, () => Math.exp(random.normal()));
      return gainCurve(
        { labels: gather(labels, groupOf), probabilities: gather(probabilities, groupOf) },
        groupOf,
        values,
        rows / 10,
      ).find((point) => point.rows === rows / 10)!;
    };
    const truth = table(new Random(0), 400_000).value / 200;
    const share = await shareOf((random) => {
      const [low, high] = table(random, 2000).interval;
      return low <= truth && truth <= high;
    }, 200);
    expect(share).toBeGreaterThanOrEqual(0.9);
  });

  it('for the gain at so many rows a day', async () => {
    const daily = (random: Random, dayCount: number) => {
      const rows = indices(50 * dayCount);
      const values = Float64Array.from(rows, () => Math.exp(random.normal()));
      const days = Float64Array.from(rows, (row) => row % dayCount);
      return gainCurve(forecasts(random, rows.length), rows, values, 5, days).find(({ perDay }) => perDay === 5)!;
    };
    const truth = daily(new Random(0), 8000).value / 200;
    const share = await shareOf((random) => {
      const [low, high] = daily(random, 40).interval;
      return low <= truth && truth <= high;
    }, 200);
    expect(share).toBeGreaterThanOrEqual(0.9);
  });
});

it('recovers a known calibration slope and intercept, and gives none for separated classes', () => {
  expect(calibrationLine(forecasts(new Random(1), 100_000, 0.6))!.slope).toBeCloseTo(0.6, 1);
  expect(calibrationLine(forecasts(new Random(1), 100_000, 1, 0.7))!.intercept).toBeCloseTo(0.7, 1);
  expect(
    calibrationLine({ labels: Uint8Array.of(0, 0, 1), probabilities: Float64Array.of(0, 0.2, 1) }),
  ).toBeUndefined();
});

it('points out a real gap between subgroups, and seldom one that is chance', async () => {
  const gapsIn = (broken: boolean) => (random: Random) => {
    const rows = forecasts(random, 2000);
    const columns = [2, 8].map((count) => Uint8Array.from(rows.labels, () => random.below(count)));
    const labels = rows.labels.map((label, row) =>
      broken && columns[0][row] ? Number(random.uniform() < 0.14) : label,
    );
    return compareSubgroups({ ...rows, labels }, indices(2000), columns)
      .flat()
      .some(({ gaps }) => gaps.length > 0);
  };
  const [falseAlarms, found] = [await shareOf(gapsIn(false), 100), await shareOf(gapsIn(true))];
  expect(falseAlarms).toBeLessThanOrEqual(0.05);
  expect(found).toBe(1);
});
