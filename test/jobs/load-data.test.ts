import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { columnSpecSchema } from '../../src/engine/dataset/table';
import { Random } from '../../src/engine/math/random';
import { decimalMarkOf } from '../../src/io/csv/sink';
import { batchesOf, openSource } from '../../src/io/formats';
import { SpecReader } from '../../src/io/table/spec-reader';
import { evaluate } from '../../src/jobs/evaluate';
import { inspect } from '../../src/jobs/inspect';
import { datasetSummarySchema } from '../../src/protocol/report/report';
import { cellsOf, csv, data, refusal, saved } from './tables';

const noise = (row, stream = 0) => new Random(1, stream, row).uniform();
const x = (row) => noise(row).toFixed(4);
const rare = (row) => Number(row % 10 === 3);
const summary = async (count, columns, options = {}) => (await data(csv(count, columns), options)).summary;

describe('the target', () => {
  it.each([
    [{ x, flag: rare, last: (i) => i % 2 }, 'last'],
    [{ 'Machine failure': rare, x, RNF: (i) => i % 2 }, 'Machine failure'],
    [{ default: rare, x, deposit: (i) => i % 2 }, 'deposit'],
    [{ label: (i) => i % 3, x, member: rare }, 'label'],
    [{ x, y: (i) => noise(i, 1), hit: rare }, 'hit'],
    [{ edible: rare, x }, 'edible'],
  ])('is guessed in table %#', async (columns, target) => expect((await summary(100, columns)).target).toBe(target));

  it.each([
    [{ x, sex: (i) => i % 2, class: () => 'no' }, {}, /"class" has only one class/],
    [{ x, sex: (i) => i % 2, last: () => 'no' }, {}, /"last", has only one class.*`target`.*"sex"/],
    [{ x, sex: (i) => i % 2, price: x }, {}, /"price", is continuous.*`target`.*"sex"/],
    [{ x, price: x }, { target: 'price' }, /"price" is continuous/],
    [{ x, y: (i) => `c${i % 25}` }, {}, /more than 20 classes/],
    [{ x, y: () => '' }, { target: 'y' }, /no label in "y"/],
    [{ x, y: rare }, { target: 'z' }, /no column "z" for `target`.*"x", "y"/],
    [{ x, y: rare }, { positive: 'maybe' }, /no class "maybe".*"0", "1"/],
    [{ x, y: rare }, { target: 'y', exclude: ['y'] }, /both `target` and `exclude`/],
    [{ id: (i) => i, y: rare }, {}, /No column is left.*"id" \(row number\)/],
  ])('is refused in table %#', async (columns, options, message) => {
    expect((await refusal(summary(100, columns, options))).message).toMatch(message);
  });

  it('takes the rarer class as positive, whatever its spelling', async () => {
    const prepared = await data(csv(20, { x, y: (i) => (rare(i) ? '0' : ['1', '1.0'][i % 2]) }));
    expect(prepared.classes).toEqual(['1', '0']);
    expect([...prepared.data.labels]).toEqual(Array.from({ length: 20 }, (_, i) => rare(i)));
    expect((await summary(20, { x, y: (i) => ['yes', 'no'][i % 2] })).positiveLabel).toBe('yes');
  });

  it('keeps a word among numbered labels as a class', async () => {
    expect(await summary(100, { x, y: (i) => (i % 50 ? 0 : 'fraud') })).toMatchObject({
      positiveLabel: 'fraud',
      positives: 2,
    });
  });

  it('keeps several classes, or sets one against the rest', async () => {
    const columns = { x, y: (i) => [10, 10, 10, 2, 2, 7][i % 6] };
    const classes = [
      { label: '2', rows: 20 },
      { label: '7', rows: 10 },
      { label: '10', rows: 30 },
    ];
    expect(await summary(60, columns)).toMatchObject({ classes, positiveLabel: '7', positives: 10 });
    expect((await summary(60, columns, { positive: '2.0' })).classes).toEqual([
      { label: 'not 2', rows: 40 },
      { label: '2', rows: 20 },
    ]);
  });

  it('leaves out and counts rows with no label, or one that stands alone', async () => {
    const prepared = await data(csv(20, { x, y: (i) => ['', '?', 'yse'][i] ?? (rare(i) ? 'yes' : 'no') }));
    expect(prepared.summary).toMatchObject({
      rows: 17,
      rowsLeftOut: [{ rows: 2 }, { rows: 1, reason: expect.stringContaining('"yse"') }],
    });
    expect([prepared.lines[0], prepared.tableRows[0], prepared.data.columns[0].values[0]]).toEqual([
      5,
      3,
      Number(x(3)),
    ]);
  });
});

describe('the columns', () => {
  const columns = {
    n: (i) => i + 1,
    shuffled: (i) => 1000 + ((i * 37) % 200),
    customerID: (i) => 5000 + i * i,
    code: (i) => `X-${i}`,
    patient_id: (i) => i >> 2,
    same: () => 7,
    nothing: () => '',
    remark: (i) => `the caller said that ${i % 150} was wrong`,
    income: (i) => 20_000 + ((i * 7919) % 90_001),
    weight: (i) => i + noise(i) / 2,
    seen: (i) => 1_700_000_000_000 + i,
    store_id: (i) => i % 4,
    town: (i) => `t${i % 70}`,
    ticked: (i) => (i % 7 ? '' : 'x'),
    y: rare,
  };

  it('leaves out identifiers, row numbers, constants and an event’s time, but no measurement', async () => {
    const found = await summary(200, columns);
    expect(v.is(datasetSummarySchema, found)).toBe(true);
    expect(found.excluded.map(({ name, reason }) => `${name}: ${reason}`)).toEqual([
      'n: row number',
      'shuffled: row number',
      'customerID: identifier',
      'code: identifier',
      'patient_id: identifier',
      'same: constant',
      'nothing: empty',
      'seen: time of the event, used only to derive columns',
    ]);
    expect(found.suggestions).toMatchObject([
      { name: 'patient_id', role: 'group' },
      { name: 'seen', role: 'time' },
      { name: 'town', role: 'group' },
    ]);
  });

  it('decides the same for any labels', async () => {
    expect((await summary(200, { ...columns, y: (i) => Number(i >= 180) })).excluded).toEqual(
      (await summary(200, columns)).excluded,
    );
  });

  it('obeys the options, and never learns from a column that it splits by', async () => {
    const options = {
      include: ['N'],
      exclude: ['income'],
      categorical: ['store_id'],
      groupColumn: 'patient_id',
      timeColumn: 'seen',
      foldColumn: 'town',
    };
    const prepared = await data(csv(200, columns), options);
    expect(prepared.data.columns.map(({ name, kind }) => `${name}: ${kind}`)).toEqual([
      'n: integer',
      'weight: continuous',
      'store_id: categorical',
      'ticked: categorical',
      'remark: continuous',
      'length of remark: integer',
    ]);
    expect([new Set(prepared.data.groups).size, prepared.data.times[5], cellsOf(prepared.givenFolds)[71]]).toEqual([
      50,
      1_700_000_000_005,
      't1',
    ]);
  });

  it('counts every cell once in the distributions', async () => {
    const { features } = await summary(200, columns);
    for (const { distribution, missing } of features) {
      expect(distribution.length).toBeLessThanOrEqual(12);
      expect(distribution.flatMap(({ counts }) => counts).reduce((a, b) => a + b)).toBe(200 - missing);
    }
    expect(features.find(({ name }) => name === 'store_id').distribution).toEqual(
      [
        [50, 0],
        [40, 10],
        [50, 0],
        [40, 10],
      ].map((counts, label) => ({ label: String(label), counts })),
    );
  });

  it('names the columns that give the target away and keeps them, but spares honest ones', async () => {
    const leaks = {
      copy: (i) => (rare(i) ? 'gone' : 'here'),
      nearCopy: (i) => (i % 67 ? rare(i) : 1 - rare(i)),
      noisyCopy: (i) => rare(i) + 0.1 * noise(i, 2),
      failureMode: (i) => Number(i % 70 === 3),
      refund: (i) => rare(i) * (1 + noise(i, 3)),
      leftOn: (i) => (rare(i) ? `2024-01-${10 + (i % 19)}` : ''),
      reason: (i) => (rare(i) ? ['price', 'moved', 'service'][i % 3] : 'none'),
    };
    const honest = {
      strong: (i) => rare(i) + 1.2 * noise(i, 4),
      flag: (i) => Number(noise(i, 5) < (rare(i) ? 0.7 : 0.03)),
      levels: (i) => `k${Math.floor(600 * noise(i, 6))}`,
    };
    const { giveAways, features } = await summary(1000, { ...leaks, ...honest, y: rare });
    expect(giveAways.map(({ name }) => name)).toEqual(Object.keys(leaks));
    expect(features.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys({ ...leaks, ...honest })));
  });

  it('leaves out the synthetic rows of a balanced copy before it picks the rare class', async () => {
    const copy = { x, sold: (i) => (i >= 50 ? 1 : rare(i)), synthetic: (i) => i >= 50, source_row: (i) => i % 50 };
    expect(await summary(120, copy)).toMatchObject({
      rows: 50,
      positives: 5,
      target: 'sold',
      features: [{ name: 'x' }],
      rowsLeftOut: [{ rows: 70, reason: expect.stringMatching(/synthetic.*tested on/) }],
    });
  });
});

describe('another file', () => {
  const training = 'size,town,day,y\n1.5,Ulm,13/01/2024,no\n2,Bonn,14/01/2024,yes\n1.5,Ulm,13/01/2024,no\n';
  const include = ['day'];

  it('is appended as test rows, in its own dialect and order, and changes no decision', async () => {
    const test = saved(
      'Y;DAY;Town;Size\nYES;01/02/2024;ulm;1.234,5\n;01/02/2024;Ulm;1\nyes.;02/02/2024;Jena;1.500\n',
      'test.csv',
    );
    const prepared = await data(training, { test, include });
    expect(prepared).toMatchObject({
      testFrom: 3,
      classes: ['no', 'yes'],
      specs: (await data(training, { include })).specs,
    });
    expect([...prepared.data.labels]).toEqual([0, 1, 0, 1, 1]);
    expect(prepared.data.columns.map(({ values }) => [...values.subarray(3)])).toEqual([
      [1234.5, 1500],
      [1, 2],
      [Date.UTC(2024, 1, 1), Date.UTC(2024, 1, 2)],
    ]);
    expect(prepared.summary.rowsLeftOut).toMatchObject([{ rows: 1 }]);
  });

  it.each([
    ['size,day,y\n1,13/01/2024,no', /test file.*lacks the column "town"/],
    ['size,town,day,y\n1,Ulm,13/01/2024,maybe', /Line 2 has the label "maybe"/],
    ['size,town,day,y\n1,Ulm,45300,no\n1,Ulm,45301,no', /"day" held dates.*"45300"/],
  ])('is refused as a test file in case %#', async (text, message) => {
    expect((await refusal(data(training, { test: saved(text, 'test.csv'), include }))).message).toMatch(message);
  });

  it('is refused if 1.234 may be thousands in a column of whole numbers', async () => {
    const test = saved('n;y\n1.234;no\n', 'test.csv');
    expect((await refusal(data('n,y\n900,no\n2000,yes\n900,no', { test }))).message).toMatch(/"1.234".*`decimal/);
  });

  it('has its groups compared with those of the training rows', async () => {
    const rows = (patient) => csv(40, { patient, x: (i) => ((i * 7) % 40) + 0.5, y: (i) => Number(i % 5 === 0) });
    const source = { name: 'train.csv', text: rows((i) => `p${i % 8}`) };
    const warningsWith = async (patient) => {
      const options = { test: saved(rows(patient), 'test.csv'), groupColumn: 'patient', methods: ['c45'], threads: 1 };
      return (await evaluate(source, options)).warnings.join(' ');
    };
    expect(await warningsWith((i) => (i < 12 ? `P${i % 8}` : `q${i % 8}`))).toContain(
      '12 rows on the other side from a row of the same group',
    );
    expect(await warningsWith((i) => `q${i % 8}`)).not.toContain('same group');
  });

  it('does not let one column stand in for two', async () => {
    const test = saved('X,y\n1,no\n', 'test.csv');
    expect((await refusal(data('x,X,y\n1,5,no\n2,3,yes\n1,5,no', { test }))).message).toMatch(/lacks the column "x"/);
  });

  it('is streamed with its dialect and read by saved specs', async () => {
    const specs = v.parse(
      v.array(columnSpecSchema),
      JSON.parse(JSON.stringify((await data(training, { include })).specs)),
    );
    const input = await openSource(saved('\ufeffday; town;size\r\n\r\n2024-01-05;Jena;2,5\r\n'), {});
    expect(input.dialect).toMatchObject({ encoding: 'UTF-8', bom: true, lineEnd: '\r\n', separator: ';' });
    expect(input.columns.map(({ written }) => written)).toEqual(['day', ' town', 'size']);
    expect(decimalMarkOf(input)).toBe(',');
    const reader = new SpecReader(specs, input);
    const { value: batch } = await batchesOf(input).next();
    expect([batch.rows(), batch.lines]).toEqual([[['2024-01-05', 'Jena', '2,5']], [3]]);
    expect(reader.read(batch).map(({ values }) => values[0])).toEqual([2.5, 2, Date.UTC(2024, 0, 5)]);
    expect(reader.unseen()).toEqual([{ name: 'town', cells: 1 }]);
  });
});

describe('inspect', () => {
  it('offers targets with their counts, the best first', async () => {
    const found = await inspect(saved(csv(100, { id: (i) => i, churn: rare, x, plan: (i) => 'abc'[i % 3] })));
    expect(found).toMatchObject({
      rows: 100,
      sampled: false,
      targets: [
        {
          name: 'churn',
          classes: [
            { label: '0', rows: 90 },
            { label: '1', rows: 10 },
          ],
        },
        { name: 'plan' },
      ],
    });
    expect(found.columns.map(({ kind, leftOut }) => leftOut ?? kind)).toEqual([
      'row number',
      'integer',
      'continuous',
      'categorical',
    ]);
  });

  it('puts a target with one class first, so that no other column is taken for it', async () => {
    const { targets } = await inspect(saved(csv(20, { sex: (i) => i % 2, class: () => 'no' })));
    expect(targets[0]).toEqual({ name: 'class', classes: [{ label: 'no', rows: 20 }] });
  });

  it('samples a large file, and still offers a target whose rare rows come last', async () => {
    const found = await inspect(saved(`a,b,c,class\n${'1,2,3,0\n4,5,6,0\n'.repeat(150_000)}1,2,3,1\n`));
    expect([found.sampled, found.rows < 300_000, found.targets[0].name]).toEqual([true, true, 'class']);
  });
});
