// Each check's false alarms and power, on seeded tables.
import { describe, expect, it } from 'vitest';
import { findDominantColumn } from '../../src/engine/checks/dominance';
import { inlineExecutor } from '../../src/engine/executor';
import { pipelineFor } from '../../src/engine/methods/registry';
import { compareMethods } from '../../src/jobs/evaluation/comparison';
import { resultOf } from '../../src/jobs/evaluation/results';
import { setUpRun, validate } from '../../src/jobs/evaluation/run';
import { checkEvaluateOptions } from '../../src/jobs/options';
import { rankedResults } from '../../src/protocol/report/headline';
import { data } from '../jobs/tables';
import { dayOf, driftingRows, entityRows, honestRows, shareOf, withSmote } from './simulation';

const load = (rows, options = {}) => data(rows, { target: 'label', ...options });
const codesOf = async (rows, options = {}) => (await load(rows, options)).checks.map(({ code }) => code);

describe('the choice of split', () => {
  const speaks = async (rows, options = {}) =>
    (await codesOf(rows, options)).some((code) => code === 'split-switched' || code === 'split-offered');

  // A date that is learned from does flatter shuffled folds if the rare share drifts, so in that case it is left out.
  it.each([
    [0, []],
    [150, ['date']],
  ])('leaves harmless dates and entities alone, with rare rows %i days later', async (delay, exclude) => {
    const harmless = (random) =>
      honestRows(random, (rare, row) => ({
        date: dayOf(random.below(300) + (rare && row % 2 ? delay : 0)),
        customer_id: `C${random.below(150)}`,
      }));
    expect(await shareOf((random) => speaks(harmless(random), { exclude }), 60)).toBeLessThanOrEqual(0.05);
  });

  it.each([driftingRows, entityRows])('finds the leak in %o', async (make) => {
    expect(await shareOf((random) => speaks(make(random)))).toBeGreaterThanOrEqual(0.9);
  });
});

describe('leaks', () => {
  const named = async (rows) => (await load(rows)).summary.giveAways.length > 0;

  it('are not seen in noise or in an honest strong column', async () => {
    const harmless = (random) =>
      honestRows(random, (rare) => ({
        strong: random.normal() + (rare ? 2.5 : 0),
        town: `t${random.below(40)}`,
        plan: random.uniform() < (rare ? 0.6 : 0.1) ? 'monthly' : 'yearly',
        sparse: random.uniform() < 0.03 ? random.normal() : null,
      }));
    expect(await shareOf((random) => named(harmless(random)), 100)).toBeLessThanOrEqual(0.05);
  });

  it.each([
    ['a cut-off', (rare, random) => (rare ? 91 : 0) + 90 * random.uniform()],
    ['one category', (rare, random) => (rare && random.uniform() < 0.4 ? 'closed' : 'abc'[random.below(3)])],
    ['zero', (rare, random) => (rare ? 0 : random.normal())],
    ['being blank', (rare, random) => (rare ? null : random.normal())],
    ['a date', (rare, random) => (rare ? dayOf(random.below(300)) : null)],
  ])('are found in %s', async (_, cell) => {
    expect(
      await shareOf((random) => named(honestRows(random, (rare) => ({ leak: cell(rare, random) })))),
    ).toBeGreaterThanOrEqual(0.9);
  });
});

describe('another tool’s SMOTE', () => {
  it('is not seen in a balanced table, even a rounded or correlated one', async () => {
    const balanced = (random) =>
      honestRows(random, (_, row) => {
        const shared = random.normal();
        const near = () => Number((shared + 0.2 * random.normal()).toFixed(2));
        return { a: near(), b: near(), c: near(), label: row % 2 };
      });
    expect(
      await shareOf(async (random) => (await codesOf(balanced(random))).includes('oversampled')),
    ).toBeLessThanOrEqual(0.05);
  });

  it.each([4, 12])('is picked out at %i decimals, leaving the real rows', async (decimals) => {
    const repaired = async (random) => {
      const real = honestRows(random, undefined, 300);
      const { lines } = await load(withSmote(random, real, decimals));
      return Math.abs(lines.length - real.length) <= 1;
    };
    expect(await shareOf(repaired, 20)).toBeGreaterThanOrEqual(0.9);
  });
});

describe('a dominant column', () => {
  const found = async (rows) => (await findDominantColumn((await load(rows)).data, 1)) !== undefined;

  it('is not seen among equals', async () => {
    expect(await shareOf((random) => found(honestRows(random)))).toBeLessThanOrEqual(0.05);
  });

  it('is found', async () => {
    const rows = (random) => honestRows(random, (rare) => ({ duration: random.normal() + (rare ? 3 : 0) }));
    expect(await shareOf((random) => found(rows(random)))).toBeGreaterThanOrEqual(0.9);
  });
});

describe('wild values', () => {
  const found = async (rows) =>
    (await load(rows)).diagnostics.some(({ code }) => code === 'sentinel-value' || code === 'wild-values');

  it('are not seen in a long tail', async () => {
    expect(
      await shareOf((random) => found(honestRows(random, () => ({ income: Math.exp(random.normal()) })))),
    ).toBeLessThanOrEqual(0.05);
  });

  it('are found', async () => {
    expect(
      await shareOf((random) => found(honestRows(random, (_, row) => (row % 100 === 7 ? { a: -999 } : {})))),
    ).toBeGreaterThanOrEqual(0.9);
  });
});

describe('a lead', () => {
  /** Two methods see different columns of one table. They are equal when the columns are equally strong. */
  async function claimed(random, { rows, gap, members = 0 }) {
    const table = honestRows(
      random,
      (rare) => ({ a: random.normal() + (rare ? 1 + gap : 0), d: random.normal() + (rare ? 1 : 0) }),
      rows,
    );
    const options = checkEvaluateOptions({ target: 'label', methods: [members ? 'random-forest' : 'logistic'] });
    const run = await setUpRun(await load(table), options, inlineExecutor);
    const pipeline = pipelineFor(options.methods[0], members ? { 'random-forest': { members } } : {});
    const validated = await Promise.all(
      ['a', 'd'].map(async (unseen) => {
        const columns = run.data.columns.filter(({ name }) => name !== unseen);
        return (await validate({ ...run, data: { ...run.data, columns } }, [{ ...pipeline, id: unseen }], {}))[0];
      }),
    );
    const ranked = rankedResults({ methods: validated.map((one) => resultOf(one, run)) });
    const { against } = await compareMethods(ranked, ({ id }) => validated[Number(id === 'd')], run);
    return against[0].beaten;
  }

  it.each([{ rows: 150 }, { rows: 800 }, { rows: 300, members: 15 }])(
    'is seldom claimed between equal methods: %o',
    async (size) => {
      expect(await shareOf((random) => claimed(random, { ...size, gap: 0 }), 150)).toBeLessThanOrEqual(0.07);
    },
  );

  it('is found', async () => {
    expect(await shareOf((random) => claimed(random, { rows: 800, gap: 0.8 }))).toBeGreaterThanOrEqual(0.8);
  });
});
