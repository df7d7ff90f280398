import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/diagnostics/diagnostic';
import { Random } from '../../src/engine/math/random';
import { balance, evaluate, predict, readRow, train } from '../../src/index';
import { checkUnpackedBytes } from '../../src/io/limits';
import { inspect } from '../../src/jobs/inspect';
import { rowsHaveLines } from '../../src/protocol/report/report';
import { here, scratch } from '../using/folder';
import { inEveryFormat, parquet, workbook, zip, type Value } from './table-files';
import { cellsOf, data, load, read, refusal, saved, table } from './tables';

const KINDS: Record<string, (random: Random) => Value> = {
  amount: (random) => random.normal() * 1000,
  count: (random) => random.below(9) - 2,
  town: (random) => ['Köln', 'a, "b"', 'R&D <1>', '=A1', '+49 30 1 x'][random.below(5)],
  flag: (random) => random.uniform() < 0.5,
  day: (random) => new Date(Date.UTC(2020, 0, 1 + random.below(900))),
  moment: (random) => new Date(Date.UTC(2020, 0, 1, 0, 0, random.below(1e8))),
};

const randomTables = fc.tuple(fc.subarray(Object.keys(KINDS), { minLength: 1 }), fc.nat()).map(([kinds, seed]) => {
  const random = new Random(seed);
  const rows = Array.from({ length: 40 }, (_, row) => [
    ...kinds.map((kind) => (random.uniform() < 0.1 ? null : KINDS[kind](random))),
    row % 4 === 0 ? 'gone' : 'stays',
  ]);
  return [[...kinds, 'class'], ...rows] as Value[][];
});
const asRead = (cell: Value) => (cell instanceof Date ? +cell : typeof cell === 'boolean' ? `${cell}` : cell);
const columnsOf = (rows: Value[][]) => rows[0].map((_, c) => rows.map((row) => asRead(row[c])));
const codesOf = ({ notes }) => notes.map(({ code }) => code);

describe('a random table', () => {
  it('gives its own cells and the same figures in every format', () =>
    fc.assert(
      fc.asyncProperty(randomTables, async (rows) => {
        const figures = [];
        for (const [name, bytes] of Object.entries(inEveryFormat(rows))) {
          expect(await read(bytes), name).toEqual(columnsOf(rows));
          const { methods } = await evaluate(saved(bytes, name), { methods: ['naive-bayes'], folds: 2, ...here });
          figures.push(methods[0].status === 'done' && methods[0].metrics);
        }
        for (const metrics of figures) expect(metrics).toEqual({ ...figures[0] });
      }),
      { seed: 1, numRuns: 12 },
    ));

  it('reads back from every output of every input', async () => {
    const folder = scratch();
    const names = fc.constantFrom('table.csv', 'table.xlsx', 'table.parquet');
    await fc.assert(
      fc.asyncProperty(randomTables, names, async (rows, name) => {
        const input = folder.write(name, inEveryFormat(rows)[name]);
        const model = await train(input, { method: 'naive-bayes', ...here });
        const probabilities = (await predict(model, input, here)).rows.map((row) => row.probability);
        const copies = [];
        for (const ending of ['csv', 'csv.gz', 'xlsx', 'parquet']) {
          const options = { out: folder.path(`out.${ending}`), force: true, ...here };
          const written = () => read(Buffer.from(folder.read(`out.${ending}`, 'latin1'), 'latin1'));
          await predict(model, input, options);
          expect((await written()).slice(0, -1), ending).toEqual([
            ...columnsOf(rows),
            ['probability', ...probabilities],
          ]);
          await balance(input, { ...options, sampler: 'smote' });
          copies.push((await written()).toSpliced(-2, 1));
          expect((await load(options.out)).summary.rows).toBe(40);
        }
        expect(copies[0][0]).toHaveLength(61);
        for (const copy of copies) expect(copy).toEqual(copies[0]);
      }),
      { seed: 2, numRuns: 12 },
    );
  });
});

describe('a workbook', () => {
  const BODY = [
    ['north', 10, 'no'],
    ['south', 25, 'yes'],
    ['north', 7, 'no'],
  ];
  const ROWS = [['region', 'sales', 'lost'], ...BODY];

  it.each(
    Object.entries({
      'a labelled total': [['Total', 42, null]],
      'a sum with no label': [[null, 42, null]],
      'a total and a remark': [['Grand total:', 42, 1], [], ['Source: our books']],
    }),
  )('is read between its title and %s', async (_, footer) => {
    const bytes = workbook({ Data: [['Sales by region'], [], ...ROWS, ...footer].map((row) => [null, ...row]) });
    expect(await read(bytes)).toEqual(columnsOf(ROWS));
    const found = await table(bytes);
    expect([[...found.lines], codesOf(found)]).toEqual([
      [4, 5, 6],
      ['titles-skipped', 'footer-skipped'],
    ]);
  });

  it('keeps a last row whose category sounds like a total', async () => {
    const rows = [
      ['rating', 'n', 'lost'],
      ['Average', 1, 'no'],
      ['Good', 5, 'yes'],
      ['Average', 2, null],
    ];
    expect(await read(workbook({ Data: rows }))).toEqual(columnsOf(rows));
  });

  it('takes the sheet with the table, says so, and obeys `sheet`', async () => {
    const bytes = workbook({
      About: [
        ['column', 'meaning'],
        ['sales', 'in euros'],
      ],
      Empty: [],
      Data: ROWS,
    });
    expect((await table(bytes)).notes).toMatchObject([
      { code: 'sheet-chosen', params: { name: 'Data', names: ['About'] } },
    ]);
    expect((await read(bytes, { sheet: 'about' }))[0]).toEqual(['column', 'sales']);
    expect((await refusal(table(bytes, { sheet: 'Sales' }))).message).toMatch(/one of "About", "Data"/);
    expect(await inspect(saved(bytes))).toMatchObject({
      reading: { sheet: 'Data' },
      sheets: [
        { name: 'About', rows: 2, columns: 2 },
        { name: 'Data', rows: 4, columns: 3 },
      ],
    });
  });

  it.each([
    ['', '2000-01-01T12:00Z'],
    ['date1904="1"', '2004-01-02T12:00Z'],
    ['date1904="true"', '2004-01-02T12:00Z'],
  ])('gives stored values of formulas, and dates with %j', async (properties, date) => {
    const row = [{ xml: 's="1"><v>36526.5</v>' }, { xml: '><f>1+1</f><v>2</v>' }, { xml: 't="e"><v>#DIV/0!</v>' }];
    expect(await read(workbook({ Data: [['at', 'two', 'ratio'], row, [null, 3, 4]] }, properties))).toEqual([
      ['at', Date.parse(date), null],
      ['two', 2, 3],
      ['ratio', null, 4],
    ]);
  });

  const OLD = Buffer.from('d0cf11e0a1b11ae1', 'hex');
  it.each([
    [OLD, /old .xls format/],
    [Buffer.concat([OLD, Buffer.from('EncryptedPackage', 'utf16le')]), /password/],
    [workbook({ Data: [] }), /is empty/],
    [workbook({ Data: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' }), /limit for a workbook/],
    [workbook({ Data: '<row r="99999999999"></row>' }), /limit for a workbook/],
  ])('is refused for fault %#', async (bytes, message) =>
    expect((await refusal(table(bytes))).message).toMatch(message),
  );
});

describe('Parquet', () => {
  const ID = 2n ** 62n + 1n;
  const bytes = parquet({
    columnData: [
      { name: 'id', data: [ID, ID + 1n, null] },
      { name: 'account', data: [10n ** 30n + 1n, -5n, 7n] },
      { name: 'price', data: [1.25, -0.1, null] },
      { name: 'tags', data: [[1], [], [2, 3]] },
      { name: 'class', data: ['a', 'b', 'a'] },
      { name: '__index_level_0__', data: [70, 3, 41] },
    ],
    schema: [
      { name: 'root', num_children: 6 },
      ...[
        { name: 'id', type: 'INT64' },
        {
          name: 'account',
          type: 'FIXED_LEN_BYTE_ARRAY',
          type_length: 16,
          converted_type: 'DECIMAL',
          precision: 38,
          scale: 0,
        },
        { name: 'price', type: 'INT64', converted_type: 'DECIMAL', precision: 12, scale: 2 },
        { name: 'tags', converted_type: 'LIST', num_children: 1 },
        { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
        { name: 'element', type: 'INT32' },
        { name: 'class', type: 'BYTE_ARRAY', converted_type: 'UTF8' },
        { name: '__index_level_0__', type: 'INT32' },
      ].map((element) => ({ repetition_type: 'OPTIONAL', ...element })),
    ],
  });

  it('leaves out nested columns and a stored index', async () => {
    const { summary, diagnostics } = await data(bytes);
    expect(summary).toMatchObject({
      target: 'class',
      excluded: expect.arrayContaining([expect.objectContaining({ name: '__index_level_0__', reason: 'row number' })]),
    });
    expect(diagnostics[0]).toMatchObject({ code: 'nested-columns', params: { columns: ['tags'] } });
  });

  it.each(['csv', 'xlsx', 'parquet'])('keeps every digit on the way to %s', async (ending) => {
    const out = scratch().path(`out.${ending}`);
    await balance(saved(bytes), { sampler: 'random-over', out, ...here });
    const cells = await readRow(out, ending === 'parquet' ? 1 : 2);
    expect(cells.slice(0, 3).map(({ cell }) => cell)).toEqual([`${ID}`, `${10n ** 30n + 1n}`, '1.25']);
  });
});

describe('an archive', () => {
  const TEXT = 'a,b\n1,x\n2,y\n';

  it('gives its one table, stored or deflated, whatever describes it', async () => {
    for (const level of [0, 6] as const) {
      const bytes = zip({ 'd/': '', 'd/README.md': 'Hello', 'd/t.csv': TEXT, '__MACOSX/d/._t.csv': '?' }, level);
      expect(await read(bytes)).toEqual(await read(TEXT));
    }
  });

  it('is refused with several tables, a wrong checksum or a lost end', async () => {
    expect((await refusal(table(zip({ 'a.csv': TEXT, 'b.csv': TEXT })))).message).toMatch(/"a.csv", "b.csv"/);
    const altered = zip({ 'a.csv': TEXT });
    altered[altered.indexOf('PK\x01\x02') + 16] ^= 1;
    for (const bytes of [altered, gzipSync(TEXT).subarray(0, -4)])
      expect((await refusal(table(bytes))).diagnostic.code).toBe('file-damaged');
  });

  it('is refused when it would unpack past the limit', async () => {
    const member = gzipSync('1,2\n'.repeat(2 ** 22));
    const bomb = Buffer.concat(new Array(1000).fill(member));
    expect((await refusal(table(bomb))).diagnostic.code).toBe('unpacks-too-large');
    expect(() => checkUnpackedBytes('dense at first', 2 ** 20, 2 ** 40)).not.toThrow();
  });
});

describe('columns in memory', () => {
  it('may be typed arrays', async () => {
    const columns = {
      a: Float32Array.of(0.5, NaN),
      b: BigInt64Array.of(3n, -4n),
      c: ['x', undefined],
      d: Uint8Array.of(0, 1),
    };
    const { data: found, summary } = await load({ columns }, { target: 'd', include: ['a', 'b', 'c'] });
    expect(found.columns.map(cellsOf)).toEqual([
      [0.5, null],
      [3, -4],
      ['x', null],
    ]);
    expect(summary.positiveLabel).toBe('1');
  });

  it.each([
    [{ a: [1, 2], b: [1] }, 'columns-differ-in-length'],
    [{ a: 'text' }, 'column-not-an-array'],
  ])('are refused as %j', async (columns, code) =>
    expect((await refusal(load({ columns }))).diagnostic.code).toBe(code),
  );
});

describe.each(Object.entries(inEveryFormat(fc.sample(randomTables, { seed: 3, numRuns: 1 })[0])))(
  '%s',
  (name, bytes) => {
    it('gives a mistaken row on demand, unless the file has changed', async () => {
      const path = saved(bytes, name);
      const report = await evaluate(path, { methods: ['naive-bayes'], folds: 2, ...here });
      expect(rowsHaveLines(report)).toBe(name === 'table.csv');
      const line = name === 'table.parquet' ? 37 : 38;
      expect((await readRow(path, line, report.options, report.source)).at(-1)).toEqual({
        column: 'class',
        cell: 'gone',
      });
      expect((await refusal(readRow(path, 99))).diagnostic.code).toBe('no-such-row');
      expect((await refusal(readRow(path, line, {}, { sha256: 'other' }))).diagnostic.code).toBe('changed-since-run');
    });

    it('gives a result or a clear error when it is damaged', () =>
      fc.assert(
        fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), fc.boolean(), async (at, byte, cut) => {
          const damaged = cut ? bytes.subarray(0, at) : Buffer.from(bytes).fill(byte, at, at + 1);
          await table(damaged).catch((error) => expect(error).toBeInstanceOf(InputError));
        }),
        { seed: 4, numRuns: 150 },
      ));
  },
);
